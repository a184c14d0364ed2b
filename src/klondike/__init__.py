"""Klondike solitaire. docs/research/api.md describes the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from klondike.engine.errors import (
    IllegalMoveError,
    InvalidDealError,
    InvalidMoveError,
    InvalidRulesError,
    KlondikeError,
)
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.engine.view import View
from klondike.formats.supply import supply_the_engine
from klondike.game import Game
from klondike.solver import Solution, solve

if TYPE_CHECKING:
    from klondike.coach.deals import WinnableDeal, winnable_deal
    from klondike.coach.review import Review, review
    from klondike.odds import Odds, survey
    from klondike.player import Hint, autoplay, chance, hint
else:
    # Imported on first use, so that playing never waits for Numba or for process pools.
    _LATER = {
        "coach.deals": ("WinnableDeal", "winnable_deal"),
        "player": ("Hint", "autoplay", "chance", "hint"),
        "coach.review": ("Review", "review"),
        "odds": ("Odds", "survey"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


supply_the_engine()

__all__ = [
    "Game",
    "Hint",
    "IllegalMoveError",
    "InvalidDealError",
    "InvalidMoveError",
    "InvalidRulesError",
    "KlondikeError",
    "Odds",
    "Position",
    "Review",
    "Rules",
    "Solution",
    "View",
    "WinnableDeal",
    "autoplay",
    "chance",
    "hint",
    "review",
    "solve",
    "survey",
    "winnable_deal",
]

"""Mistakes as puzzles, and the days on which a missed one comes back."""

import datetime
import hashlib
import json
from collections.abc import Iterable
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from klondike.coach.assessment import Mistake
from klondike.coach.trial import Loss
from klondike.engine import codec
from klondike.engine.errors import KlondikeError
from klondike.engine.position import Position
from klondike.formats import read_position, write_position
from klondike.game import Game
from klondike.player.instructions import up_to_a_card_move
from klondike.player.memory import remember

_VERSION = 1
_DAYS_UNTIL_AGAIN = (1, 3, 7)
"""After a miss, and after each pass that follows. One more pass ends the puzzle."""


class Puzzle(NamedTuple):
    table: Position
    """With a blank for each card that had not been seen, so it gives none away."""
    played: str
    """One move, after any draws."""
    better: tuple[str, ...]
    loss: Loss
    deal: str | None

    @property
    def key(self) -> str:
        """The same wherever this position comes up."""
        text = f"{codec.to_key(self.table.rules)}\n{write_position(self.table)}"
        return hashlib.sha256(text.encode()).hexdigest()[:20]

    @property
    def answer(self) -> tuple[str, ...]:
        """The better line as far as its first card move, or else its draws."""
        return up_to_a_card_move(self.better) or self.better

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": _VERSION,
            "rules": codec.to_fields(self.table.rules),
            "table": write_position(self.table),
            "played": self.played,
            "better": " ".join(self.better),
            "cost": round(self.loss.cost, 3),
            "dollars": self.loss.dollars and round(self.loss.dollars, 1),
            "deal": self.deal,
        }

    @classmethod
    def from_dict(cls, saved: Any) -> "Puzzle | None":
        """None if it is not a puzzle that this release can pose."""
        try:
            table = read_position(saved["table"], codec.from_fields(saved["rules"]))
            played, better = " ".join(saved["played"].split()), tuple(saved["better"].split())
            table.play(played), table.play(better)
            dollars, deal = saved["dollars"], saved["deal"]
            loss = Loss(float(saved["cost"]), None if dollars is None else float(dollars))
            if (
                saved["version"] == _VERSION
                and played
                and better
                and 0 <= loss.cost + loss.size < 100
            ):
                return cls(table, played, better, loss, deal and str(int(deal)))
        except (KlondikeError, KeyError, TypeError, ValueError, AttributeError, OverflowError):
            pass
        return None


class Schedule(NamedTuple):
    """When a puzzle is to be posed. A new one is due at once."""

    due: datetime.date | None = datetime.date.min
    """None once it has been learnt."""
    passes: int = len(_DAYS_UNTIL_AGAIN)
    """Since it was last missed. A new one needs only one more."""

    def is_due(self, today: datetime.date) -> bool:
        return self.due is not None and self.due <= today

    def after(self, passed: bool, today: datetime.date) -> "Schedule":
        passes = self.passes + 1 if passed else 0
        if passes >= len(_DAYS_UNTIL_AGAIN):
            return Schedule(None, passes)
        day = min(today.toordinal() + _DAYS_UNTIL_AGAIN[passes], datetime.date.max.toordinal())
        return Schedule(datetime.date.fromordinal(day), passes)

    def to_dict(self) -> dict[str, Any]:
        return {"version": _VERSION, "due": self.due and str(self.due), "passes": self.passes}

    @classmethod
    def from_dict(cls, saved: Any) -> "Schedule":
        """One that cannot be read starts afresh."""
        try:
            due = None if saved["due"] is None else datetime.date.fromisoformat(saved["due"])
            return cls(due, max(int(saved["passes"]), 0))
        except (KeyError, TypeError, ValueError, OverflowError):
            return cls()


def puzzles_from(game: Game, mistakes: Iterable[Mistake]) -> list[Puzzle]:
    memory = remember(game.views)
    deal = None if game.number is None else str(game.number)
    return [
        Puzzle(memory[move - 1].table, game.moves[move - 1], better, Loss(cost, dollars), deal)
        for move, better, cost, dollars, *_ in mistakes
    ]


@cache
def drills() -> dict[str, dict[str, Any]]:
    """For each habit, saved puzzles by their keys, as `tools/make_puzzles.py` wrote them."""
    text = resources.files(__package__).joinpath("drills.json").read_text(encoding="utf-8")
    return dict(json.loads(text))

"""The facts that each search needs. Given a game without them it would answer for another.

Nothing here loads Numba.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from klondike.engine.errors import InvalidRulesError
from klondike.engine.rules import Rules
from klondike.kernels import limits

MOST_COLUMNS, MOST_IN_TALON = 7, 24
"""What the keys of the one-pack searches have room for. Two jokers may come on top of that."""


@dataclass(frozen=True)
class Search:
    name: str
    needs: Callable[[Rules], dict[str, bool]]
    """What it needs beyond the compiled board, on which every line is replayed."""

    def allows(self, rules: Rules) -> bool:
        return limits.holds(rules) and _unmet(self, rules) is None

    def check(self, rules: Rules) -> None:
        limits.check(rules)
        if need := _unmet(self, rules):
            raise InvalidRulesError(f"{self.name} cannot hold this game: it needs {need}")


@lru_cache(maxsize=256)
def _unmet(search: Search, rules: Rules) -> str | None:
    return next((need for need, is_met in search.needs(rules).items() if not is_met), None)


def _masks(rules: Rules) -> dict[str, bool]:
    layout, facts = rules.layout, rules.facts
    slots = MOST_IN_TALON if facts.no_jokers else MOST_IN_TALON + 2
    return {
        "one of each card": facts.one_of_each,
        "columns that build by colour": facts.builds_by_colour,
        "spaces that take kings, or any card": facts.only_kings_fill_a_space
        or facts.any_card_fills_a_space,
        f"at most {MOST_COLUMNS} columns": layout.columns <= MOST_COLUMNS,
        f"at most {slots} cards in the stock": layout.talon_size <= slots,
    }


def _one_pack(rules: Rules) -> dict[str, bool]:
    return _masks(rules) | {"a pack without jokers": rules.facts.no_jokers}


def _shortest(rules: Rules) -> dict[str, bool]:
    return _one_pack(rules) | {"spaces that take only kings": rules.facts.only_kings_fill_a_space}


ONE_PACK = Search("the one-pack search", _one_pack)
UNTIL_A_JOKER = Search("the one-pack search", _masks)
SHORTEST = Search("the search for the shortest win", _shortest)

ONE_PACK_SEARCH = "klondike.solver.onepack.decide"


def search_for(rules: Rules) -> str:
    """The module of the quickest search that can hold this game."""
    limits.check(rules)
    return ONE_PACK_SEARCH if ONE_PACK.allows(rules) else "klondike.solver.general.decide"


def shortener_for(rules: Rules) -> str:
    """The module that shortens a win: the exact one if it can hold this game."""
    return f"klondike.solver.best.{'exact' if SHORTEST.allows(rules) else 'beam'}.shorten"

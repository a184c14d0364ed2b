"""Which games the compiled board can hold. Given another it would answer for a different game.

Nothing here loads Numba.
"""

from collections import Counter
from functools import lru_cache

from klondike.engine.cards import JOKERS
from klondike.engine.errors import InvalidRulesError
from klondike.engine.rules import Rules

MOST_COLUMNS = 9
MOST_FOUNDATIONS = 8
MOST_IN_TALON = 62


def holds(rules: Rules) -> bool:
    return _objection(rules) is None


def check(rules: Rules) -> None:
    if objection := _objection(rules):
        raise InvalidRulesError(f"the compiled board cannot hold this game: it needs {objection}")


@lru_cache(maxsize=256)
def _objection(rules: Rules) -> str | None:
    layout, tables, facts = rules.layout, rules.tables, rules.facts
    wild = {card for card in layout.pack if tables.stands_for[card] != {card}}
    needs = {
        f"at most {MOST_COLUMNS} columns": layout.columns <= MOST_COLUMNS,
        f"at most {MOST_FOUNDATIONS} foundations": len(layout.foundations) <= MOST_FOUNDATIONS,
        f"at most {MOST_IN_TALON} cards in the stock": layout.talon_size <= MOST_IN_TALON,
        "at most two of each card": max(Counter(layout.pack).values()) <= 2,
        "no wild cards but the jokers of one pack": facts.no_jokers
        or (facts.one_of_each and wild <= set(JOKERS)),
        "foundations that rise in suit": facts.homes_in_suit,
        "columns that build down in chains": facts.builds_in_chains,
        "spaces that take twins alike": all(
            taken <= tables.fills_space or taken.isdisjoint(tables.fills_space)
            for taken in tables.takes.values()
        ),
        "all cards or none to come back": facts.cards_come_back or not tables.comes_back,
    }
    return next((need for need, is_met in needs.items() if not is_met), None)

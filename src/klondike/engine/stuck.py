"""Proving that there are no more moves.

Progress is uncovering a face-down card, playing a card from the waste, or sending home a card
that is not there now. Until one of those happens the talon keeps its order, so the cards that
draws can reach are a fixed set, and only the face-up cards need searching.
"""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from itertools import chain

from klondike.engine.building import foundations_taking
from klondike.engine.cards import UNKNOWN, Card, Pile
from klondike.engine.facts import Facts
from klondike.engine.movegen import spread_of
from klondike.engine.moves import apply
from klondike.engine.notation import Move, parse_move, pile_index
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.engine.talon import reachable_cards

MOST_MOVES_TRIED = 800
"""Keeps the search to about ten milliseconds."""


def is_stuck(position: Position) -> bool:
    """True only when the player can tell that no moves, the one-card trick aside, make progress.

    Showing a card that has not been seen is progress, so unseen cards never change the answer.
    """
    # The last card of the stock can always be reached.
    if position.unseen & 1 or position.won:
        return False
    cards = reachable_cards(position)
    if UNKNOWN in cards or spread_of(position).takes_one_of(cards):
        return False
    return _proves_stuck(*position[:4], frozenset(cards))


def _hops_can_be_undone(facts: Facts) -> bool:
    """Whether two cards that take one run are twins, which take all the same cards."""
    return facts.no_jokers and facts.builds_in_chains


def table_key(table: Position) -> Hashable:
    """Where runs hop freely, it matters only which cards are home and which start a column."""
    depth = 1 if _hops_can_be_undone(table.rules.facts) else None
    columns = zip(map(bool, table.hidden), table.columns, strict=True)
    return table.foundations, *sorted((covers, cards[:depth]) for covers, cards in columns)


def awaits_turning(table: Position) -> bool:
    """Whether a face-down card lies uncovered."""
    return any(down and not up for down, up in zip(table.hidden, table.columns, strict=True))


@lru_cache(maxsize=256)
def _proves_stuck(
    rules: Rules,
    hidden: tuple[Pile, ...],
    columns: tuple[Pile, ...],
    foundations: tuple[Pile, ...],
    reachable: frozenset[Card],
) -> bool:
    """Draws seldom change the question, so its answer is kept."""
    if UNKNOWN in chain(*columns):
        return False
    start = Position(rules, hidden, columns, foundations, (UNKNOWN,), (), 0, 1, 0)
    tables, seen, tried = [start], {table_key(start)}, 0
    for table in tables:
        spread = spread_of(table)
        if spread.turns or spread.takes_one_of(reachable) or _has_more_home(table, start):
            return False
        if (tried := tried + len(spread.moves)) > MOST_MOVES_TRIED:
            return False
        for move in map(parse_move, spread.moves):
            if (after := _after(table, move)) is None:
                continue
            if after.hidden != hidden or after.home > start.home:
                return False
            if (key := table_key(after)) not in seen:
                seen.add(key)
                tables.append(after)
    return True


def _after(table: Position, move: Move) -> Position | None:
    """A hop from a card to its twin can be undone, so it counts only if it frees that card."""
    if _hops_can_be_undone(table.rules.facts) and (move.source + move.target).isdigit():
        left = table.columns[pile_index(move.source)][: -move.size]
        if left and table.columns[pile_index(move.target)]:
            frees = any(foundations_taking(table.rules.layout, table.foundations, left[-1]))
            return table.play(f"{move} {move.source}-f") if frees else None
    return apply(table, move)


def _has_more_home(table: Position, start: Position) -> bool:
    if table.foundations == start.foundations:
        return False
    return bool(Counter(chain(*table.foundations)) - Counter(chain(*start.foundations)))

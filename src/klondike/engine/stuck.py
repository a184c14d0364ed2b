"""Proving that there are no more moves.

Progress is uncovering a face-down card, playing a card from the waste, or sending home a card
that is not there now. Until one of those happens the talon keeps its order, so the cards that
draws can reach are a fixed set, and only the face-up cards need searching.
"""

from collections import Counter
from collections.abc import Hashable
from itertools import chain

from klondike.engine.building import column_takes, foundation_place, foundations_taking
from klondike.engine.cards import UNKNOWN, Card, Pile
from klondike.engine.facts import Facts
from klondike.engine.moves import apply
from klondike.engine.notation import Move, parse_move, pile_index
from klondike.engine.position import Position
from klondike.engine.talon import by_drawing

_MOST_MOVES_TRIED = 800
"""Keeps the search to about ten milliseconds."""


def is_stuck(position: Position) -> bool:
    """True only when the player can tell that no moves, the one-card trick aside, make progress.

    Showing a card that has not been seen is progress, so unseen cards never change the answer.
    """
    if position.won or UNKNOWN in chain(*position.columns):
        return False
    known = position._replace(stock=position.seen_stock)
    reachable = {after.waste[-1] for _, after in by_drawing(known)}
    return UNKNOWN not in reachable and _Search(position, reachable).proves_stuck()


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


class _Search:
    def __init__(self, position: Position, reachable: set[Card]) -> None:
        self._start = position._replace(stock=(), waste=())
        self._layout = position.rules.layout
        self._home = Counter(chain(*position.foundations))
        self._reachable = reachable
        self._useless_columns: set[Pile] = set()
        self._useless_foundations: set[tuple[str, Pile]] = set()

    def proves_stuck(self) -> bool:
        tables = [self._start]
        seen = {table_key(self._start)}
        tried = 0
        for table in tables:
            if self._has_progressed(table) or self._takes_a_talon_card(table):
                return False
            moves = table.legal_moves
            if (tried := tried + len(moves)) > _MOST_MOVES_TRIED:
                return False
            for move in map(parse_move, moves):
                if (after := self._after(table, move)) is None:
                    continue
                if after.hidden != table.hidden:
                    return False
                if (key := table_key(after)) not in seen:
                    seen.add(key)
                    tables.append(after)
        return True

    def _after(self, table: Position, move: Move) -> Position | None:
        """A hop from a card to its twin can be undone, so it counts only if it frees that card."""
        if _hops_can_be_undone(table.rules.facts) and (move.source + move.target).isdigit():
            left = table.columns[pile_index(move.source)][: -move.size]
            if left and table.columns[pile_index(move.target)]:
                frees = any(foundations_taking(self._layout, table.foundations, left[-1]))
                return table.play(f"{move} {move.source}-f") if frees else None
        return apply(table, move)

    def _has_progressed(self, table: Position) -> bool:
        """Whether a face-down card lies uncovered, or a new card is home."""
        if awaits_turning(table):
            return True
        changed = table.foundations != self._start.foundations
        return changed and bool(Counter(chain(*table.foundations)) - self._home)

    def _takes_a_talon_card(self, table: Position) -> bool:
        layout, cards = self._layout, self._reachable
        columns = set(table.columns) - self._useless_columns
        foundations = set(zip(layout.foundations, table.foundations, strict=True))
        foundations -= self._useless_foundations
        self._useless_columns |= columns
        self._useless_foundations |= foundations
        return any(column_takes(layout, up, (card,)) for up in columns for card in cards) or any(
            foundation_place(layout, *pile, card) is not None
            for pile in foundations
            for card in cards
        )

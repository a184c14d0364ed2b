"""Listing the legal moves. It reads only what the player can see.

Sets of cards, as bit masks, rule out most cards at a glance; `building` judges the rest.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, TypeAlias

from klondike.engine.building import column_takes, foundation_place
from klondike.engine.cards import JOKERS, RANK, UNKNOWN, Card, Pile
from klondike.engine.layout import Layout
from klondike.engine.notation import COLUMN_NAMES, DRAW, FOUNDATION_NAMES, WASTE, transfer

if TYPE_CHECKING:
    from klondike.engine.position import Position
    from klondike.engine.view import View

_Named: TypeAlias = tuple[str, Pile]
"""A pile's name in a move, and its playable cards."""

_BIT = {card: 1 << place for place, card in enumerate(RANK)} | {UNKNOWN: 0}


def _mask(cards: Iterable[Card]) -> int:
    return sum(_BIT[card] for card in cards)


class _Masks:
    """The tables as masks. Where a joker bears on it, a mask may hold too many cards."""

    def __init__(self, layout: Layout) -> None:
        tables, jokers = layout.tables, _mask(JOKERS)
        self.built_on = dict.fromkeys(JOKERS, _mask(RANK)) | {UNKNOWN: 0}
        self.built_on |= {top: _mask(cards) | jokers for top, cards in tables.takes.items()}
        self.fills_space = _mask(tables.fills_space) | jokers
        self.comes_back = _mask(tables.comes_back)
        self.due = [
            [*map(_BIT.__getitem__, tables.homes[suit]), *(0 for _ in range(len(JOKERS) + 1))]
            for suit in layout.foundations
        ]
        """For each foundation, by its size."""
        self.may_go_home = _mask(RANK) if layout.jokers else 0


_masks = cache(_Masks)


def legal_moves(table: Position | View) -> tuple[str, ...]:
    rules, hidden, columns, foundations, stock, waste, _, pass_number = table[:8]
    if not (stock or waste or any(columns) or any(hidden)):
        return ()
    spread = _spread(rules.layout, hidden, columns, foundations)
    draw = (DRAW,) if stock or (waste and pass_number != rules.pass_limit) else ()
    if not waste or not _BIT[waste[-1]] & (spread.wanted | spread.wanted_home):
        return draw + spread.moves
    top = [(WASTE, waste[-1:])]
    home, built = spread.sent_home(top), spread.built(top)
    return (*draw, *spread.turns, *home, *spread.home, *built, *spread.builds)


def spread_of(table: Position) -> Spread:
    return _spread(table.rules.layout, table.hidden, table.columns, table.foundations)


class Spread:
    """The columns and foundations: the cards that they may take, and the moves among them."""

    def __init__(
        self,
        layout: Layout,
        hidden: tuple[Pile, ...] | tuple[int, ...],
        columns: tuple[Pile, ...],
        foundations: tuple[Pile, ...],
    ) -> None:
        masks = _masks(layout)
        self._layout, self._built_on = layout, masks.built_on
        self._foundations = foundations
        self._targets: list[_Named] = []
        self.turns = []
        sources = []
        wanted = 0
        for index, face_up in enumerate(columns):
            column = (COLUMN_NAMES[index], face_up)
            if face_up:
                wanted |= masks.built_on[face_up[-1]]
                sources.append(column)
                self._targets.append(column)
            elif hidden[index]:
                self.turns.append(f"t{COLUMN_NAMES[index]}")
            else:
                wanted |= masks.fills_space
                self._targets.append(column)

        wanted_home = masks.may_go_home
        taken_back = []
        for index, pile in enumerate(foundations):
            wanted_home |= masks.due[index][len(pile)]
            if pile and _BIT[pile[-1]] & wanted & masks.comes_back:
                taken_back.append((FOUNDATION_NAMES[index], pile[-1:]))

        self.wanted, self.wanted_home = wanted, wanted_home
        self.home = self.sent_home(sources)
        self.builds = self.built(sources + taken_back)
        self.moves = (*self.turns, *self.home, *self.builds)

    def takes_one_of(self, cards: Iterable[Card]) -> bool:
        """Whether any of these could be played from the waste."""
        wanted = self.wanted | self.wanted_home
        tops: list[_Named] = [(WASTE, (card,)) for card in cards if _BIT[card] & wanted]
        return any(self.built([top]) or self.sent_home([top]) for top in tops)

    def sent_home(self, sources: list[_Named]) -> list[str]:
        layout, found = self._layout, []
        for source, cards in sources:
            if _BIT[card := cards[-1]] & self.wanted_home:
                for index, suit in enumerate(layout.foundations):
                    if (suit == card[1] or not RANK[card]) and (
                        foundation_place(layout, suit, self._foundations[index], card) is not None
                    ):
                        found.append(f"{source}-{FOUNDATION_NAMES[index]}")
        return found

    def built(self, sources: list[_Named]) -> list[str]:
        layout, wanted, found = self._layout, self.wanted, []
        for source, cards in sources:
            size = len(cards)
            for head in cards:
                if (bit := _BIT[head]) & wanted:
                    for target, face_up in self._targets:
                        if (
                            (not face_up or bit & self._built_on[face_up[-1]])
                            and target != source
                            and column_takes(layout, face_up, cards[-size:])
                        ):
                            found.append(transfer(source, target, size))
                size -= 1
        return found


# A draw, the commonest move, leaves the spread as it was.
_spread = lru_cache(maxsize=256)(Spread)

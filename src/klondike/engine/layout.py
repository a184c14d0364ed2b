"""The pack, the piles and what the cards may do: all that a variant or a house rule changes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from klondike.engine.cards import IS_RED, JOKERS, KING, RANK, RANKS, SUITS, Card
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES
from klondike.engine.tables import Cards, Tables

_REAL_CARDS = frozenset(card for card in RANK if RANK[card])


class Building(NamedTuple):
    """Which cards of the next higher rank a card lies on."""

    words: str
    """To end "columns build down"."""
    matches: Callable[[Card, Card], bool]


ALTERNATING = Building("in alternating colours", lambda card, top: IS_RED[card] != IS_RED[top])
IN_SUIT = Building("in suit", lambda card, top: card[1] == top[1])
IN_ANY_SUIT = Building("one rank at a time", lambda _card, _top: True)


@dataclass(frozen=True)
class Layout:
    """The defaults are the classic game's."""

    columns: int = 7
    foundations: str = SUITS
    """The suit of each foundation, in order."""
    laps: int = 1
    """How many times a foundation runs from ace to king."""
    jokers: bool = False
    jokers_keep_colour: bool = False
    empty_takes_any: bool = False
    building: Building = ALTERNATING
    cards_come_back: bool = True

    @cached_property
    def tables(self) -> Tables:
        kings = frozenset(card for card in _REAL_CARDS if RANK[card] == KING)
        return Tables(
            stands_for={card: self._read_as(card) for card in RANK},
            takes={top: self._built_on(top) for top in sorted(_REAL_CARDS)},
            fills_space=_REAL_CARDS if self.empty_takes_any else kings,
            homes={
                suit: tuple(rank + suit for rank in RANKS) * self.laps for suit in self.foundations
            },
            comes_back=frozenset(RANK if self.cards_come_back else ()),
        )

    def _read_as(self, card: Card) -> Cards:
        if card not in JOKERS:
            return frozenset({card})
        if self.jokers_keep_colour:
            return frozenset(real for real in _REAL_CARDS if IS_RED[real] == IS_RED[card])
        return _REAL_CARDS

    def _built_on(self, top: Card) -> Cards:
        lower = (card for card in _REAL_CARDS if RANK[card] == RANK[top] - 1)
        return frozenset(card for card in lower if self.building.matches(card, top))

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """Every card, in the order that the shuffle starts from. Never reorder it."""
        cards = tuple(rank + suit for suit in self.foundations * self.laps for rank in RANKS)
        return cards + JOKERS if self.jokers else cards

    @cached_property
    def sorted_pack(self) -> list[Card]:
        return sorted(self.pack)

    @cached_property
    def places(self) -> tuple[tuple[int, ...], ...]:
        """For each column, where its cards are in a deal. They go out row by row."""
        order = [column for row in range(self.columns) for column in range(row, self.columns)]
        return tuple(
            tuple(place for place, taker in enumerate(order) if taker == column)
            for column in range(self.columns)
        )

    @cached_property
    def talon_size(self) -> int:
        """How many cards the deal leaves in the stock."""
        return len(self.pack) - sum(map(len, self.places))

    @cached_property
    def full_height(self) -> int:
        return KING * self.laps

    @cached_property
    def column_at(self) -> dict[str, int]:
        """Each column's place, by its name in a move."""
        return {name: index for index, name in enumerate(COLUMN_NAMES[: self.columns])}

    @cached_property
    def foundation_at(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(FOUNDATION_NAMES[: len(self.foundations)])}

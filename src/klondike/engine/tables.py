"""What the cards may do, as plain tables. The engine and the kernels play by these alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from klondike.engine.cards import Card, Pile

Cards: TypeAlias = frozenset[Card]


@dataclass(frozen=True, eq=False)
class Tables:
    """A real card is any but a joker. `Layout.tables` makes these."""

    stands_for: Mapping[Card, Cards]
    """The real cards that each card may be read as."""
    takes: Mapping[Card, Cards]
    """The real cards that may lie on each real card."""
    fills_space: Cards
    """The real cards that an empty column takes."""
    homes: Mapping[str, Pile]
    """By suit, the cards that a foundation takes, in order."""
    comes_back: Cards
    """The cards that may leave a foundation for a column."""

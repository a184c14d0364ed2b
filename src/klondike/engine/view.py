"""What the player can see of a position."""

from typing import NamedTuple

from klondike.engine import formatting, movegen
from klondike.engine.cards import Pile
from klondike.engine.rules import Rules


class View(NamedTuple):
    """A position with its face-down cards reduced to counts. Piles run from bottom to top."""

    rules: Rules
    hidden: tuple[int, ...]
    """How many cards lie face down in each column."""
    columns: tuple[Pile, ...]
    """The face-up cards of each column."""
    foundations: tuple[Pile, ...]
    stock: int
    waste: Pile
    fan: int
    """How many waste cards are spread out: what is left of the last draw, and at least the top."""
    pass_number: int
    points: int
    seen_stock: Pile = ()
    """The stock as the player remembers it, the next card first, with ?? for an unseen one."""

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """Every legal move but the one-card trick. A won game has none."""
        return movegen.legal_moves(self)

    @property
    def passes_left(self) -> int | None:
        """How many more times the waste may be turned over, or None for no limit."""
        limit = self.rules.pass_limit
        return None if limit is None else limit - self.pass_number

    def __str__(self) -> str:
        return formatting.as_text(self)

    def _repr_svg_(self) -> str:
        """How a notebook shows it."""
        return formatting.as_svg(self)

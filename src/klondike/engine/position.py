"""Where every card lies at one moment. A move makes a new position."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from klondike.engine import formatting, movegen
from klondike.engine.cards import UNKNOWN, Card, Pile
from klondike.engine.errors import IllegalMoveError, InvalidMoveError, KlondikeError
from klondike.engine.moves import apply, apply_all, resolve
from klondike.engine.notation import Moves, parse_move, split_moves
from klondike.engine.rules import DEFAULT_RULES, Rules
from klondike.engine.scoring import opening_points
from klondike.engine.view import View


class Position(NamedTuple):
    """Every card, hidden ones included. Piles run from bottom to top, except the stock."""

    rules: Rules
    hidden: tuple[Pile, ...]
    """The face-down cards of each column."""
    columns: tuple[Pile, ...]
    """The face-up cards of each column."""
    foundations: tuple[Pile, ...]
    stock: Pile
    """In the order in which it is drawn."""
    waste: Pile
    fan: int
    """How many waste cards are spread out: what is left of the last draw, and at least the top."""
    pass_number: int
    points: int
    """The score without the clock."""
    unseen: int = 0
    """A bit for each stock card that the player has not seen. The lowest is the last card's."""

    @classmethod
    def deal(cls, deal: "Deal", rules: Rules = DEFAULT_RULES) -> "Position":
        """The start of a game, from a deal or a position in any format."""
        start: Position = formatting.read(deal, rules)
        return start

    def with_unseen(self, flags: Iterable[bool]) -> "Position":
        """The same cards, given whether each of the stock's is unseen, the next one first."""
        return self._replace(unseen=sum(flag << bit for bit, flag in enumerate([*flags][::-1])))

    @property
    def seen_stock(self) -> Pile:
        """The stock as the player remembers it, with ?? for each card not seen."""
        stock, unseen = self.stock, self.unseen
        if not unseen:
            return stock
        if unseen + 1 == 1 << len(stock):
            return (UNKNOWN,) * len(stock)
        places = enumerate(stock, 1)
        return tuple(UNKNOWN if unseen >> len(stock) - n & 1 else card for n, card in places)

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return sum(map(len, self.foundations))

    @property
    def won(self) -> bool:
        return not (self.stock or self.waste or any(self.columns) or any(self.hidden))

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """Every legal move but the one-card trick. A won game has none."""
        return movegen.legal_moves(self)

    @property
    def view(self) -> View:
        return View(
            self.rules,
            tuple(map(len, self.hidden)),
            self.columns,
            self.foundations,
            len(self.stock),
            self.waste,
            self.fan,
            self.pass_number,
            self.points,
            self.seen_stock,
        )

    def play(self, moves: Moves) -> "Position":
        """The position after one move, or after several."""
        words = split_moves(moves)
        try:
            return apply_all(self, words)
        except KlondikeError:
            # Going through them one by one raises the same error, with its place.
            return trace(self, words)[-1][1]

    def __str__(self) -> str:
        return str(self.view)

    def _repr_svg_(self) -> str:
        return self.view._repr_svg_()


Deal: TypeAlias = int | str | Sequence[Card] | Position
"""A deal number, text in any format, the cards in dealing order, or a position."""


def dealt(cards: Pile, rules: Rules) -> Position:
    """The table once a checked pack has gone out, row by row."""
    places = rules.layout.places
    columns = [[cards[place] for place in column] for column in places]
    stock = cards[places[-1][-1] + 1 :]
    return Position(
        rules,
        hidden=tuple([tuple(column[:-1]) for column in columns]),
        columns=tuple([(column[-1],) for column in columns]),
        foundations=((),) * len(rules.layout.foundations),
        stock=stock,
        waste=(),
        fan=0,
        pass_number=1,
        points=opening_points(rules),
        unseen=(1 << len(stock)) - 1,
    )


def row_by_row(columns: Sequence[Sequence[Card]]) -> list[Card]:
    """Freshly dealt columns, back in dealing order."""
    return [column[row] for row in range(len(columns)) for column in columns[row:]]


def dealing_order(position: Position) -> Pile | None:
    """The pack that deals this position, or None if it is not the start of a game."""
    columns = [down + up for down, up in zip(position.hidden, position.columns, strict=True)]
    if any(len(column) != size for size, column in enumerate(columns, 1)):
        return None
    cards = (*row_by_row(columns), *position.stock)
    start = dealt(cards, position.rules)
    return cards if start._replace(unseen=position.unseen) == position else None


def trace(position: Position, moves: Moves) -> list[tuple[str, Position]]:
    """Each move in its output form, with the position after it."""
    steps = []
    for number, word in enumerate(split_moves(moves), 1):
        try:
            move = resolve(position, parse_move(word))
            position = apply(position, move)
        except InvalidMoveError as error:
            raise InvalidMoveError(f"move {number}: {error}") from None
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number} ({word}) is illegal: {error}") from None
        steps.append((str(move), position))
    return steps

"""From piles as someone gave them to a checked position. What they left open is worked out."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from klondike.engine.building import is_run
from klondike.engine.cards import UNKNOWN, Card, Pile
from klondike.engine.errors import InvalidPositionError, on_line
from klondike.engine.notation import COLUMN_NAMES, is_foundation
from klondike.engine.position import Position
from klondike.engine.possible import check_position
from klondike.engine.rules import Rules
from klondike.engine.scoring import opening_points, points_after
from klondike.formats.foundations import Home, foundations_of

HOME = "home"


class Placed(NamedTuple):
    card: Card
    face_down: bool = False
    """Whether it was marked so."""


@dataclass
class Piles(Home):
    stock: list[Placed] = field(default_factory=list)
    """Here a mark means that the card has not been seen."""
    waste: list[Card] = field(default_factory=list)
    columns: dict[int, list[Placed]] = field(default_factory=dict)
    """By index. One that is left out is empty."""
    numbered: bool = True
    numbers: dict[str, int] = field(default_factory=dict)
    """`pass`, `fan` and `score`, where they are given."""
    lines: dict[str, int] = field(default_factory=dict)
    """The line on which each pile or number was given."""


def assemble(piles: Piles, rules: Rules) -> Position:
    try:
        position = _position(piles, rules)
        check_position(position)
    except InvalidPositionError as error:
        home_line = piles.lines.get(HOME) if is_foundation(error.pile) else None
        with on_line(piles.lines.get(error.pile, home_line)):
            raise
    return position


def usual_fan(waste: Pile, rules: Rules) -> int:
    return min(len(waste), rules.draw)


def usual_points(cards_home: int, rules: Rules) -> int:
    """Vegas money follows from the cards at home. Other scores start from nothing."""
    points = opening_points(rules)
    for _ in range(cards_home if rules.scoring == "vegas" else 0):
        points = points_after(rules, points, "home")
    return points


def _position(piles: Piles, rules: Rules) -> Position:
    columns = [piles.columns.get(index, []) for index in range(rules.layout.columns)]
    cards = [tuple(card for card, _ in column) for column in columns]
    split = list(zip(cards, _face_down_counts(columns, piles, rules), strict=True))
    stock, waste = tuple(card for card, _ in piles.stock), tuple(piles.waste)
    foundations = foundations_of(piles, rules, sum(cards, stock + waste))
    return Position(
        rules,
        hidden=tuple(column[:count] for column, count in split),
        columns=tuple(column[count:] for column, count in split),
        foundations=foundations,
        stock=stock,
        waste=waste,
        fan=piles.numbers.get("fan", usual_fan(waste, rules)),
        pass_number=piles.numbers.get("pass", 1),
        points=piles.numbers.get("score", usual_points(sum(map(len, foundations)), rules)),
    ).with_unseen(marked and card != UNKNOWN for card, marked in piles.stock)


def _face_down_counts(columns: list[list[Placed]], piles: Piles, rules: Rules) -> list[int]:
    counts = [_marked(name, column) for name, column in zip(COLUMN_NAMES, columns, strict=False)]
    is_marked = any(down for column in columns for _, down in column)
    if not (is_marked or (piles.numbered and any(counts))):
        counts = _unmarked(columns, counts, piles, rules)
    if rules.turn_by_hand:
        return counts
    return [
        max(min(count, len(column) - 1), 0) for count, column in zip(counts, columns, strict=True)
    ]


def _marked(name: str, column: list[Placed]) -> int:
    is_down = [down or card == UNKNOWN for card, down in column]
    count = len(list(takewhile(bool, is_down)))
    if True in is_down[count:]:
        # In `5C ?? JS` the unknown card shows that the one beneath it is face down too.
        last = len(is_down) - is_down[::-1].index(True)
        if last < len(column) and not any(down for _, down in column):
            return last
        card = column[last - 1].card
        raise InvalidPositionError(
            f"{card} is face down on a face-up card in column {name}: "
            "write each column from its bottom card to its top",
            "down-on-up",
            name,
            card,
        )
    return count


def _unmarked(
    columns: list[list[Placed]], counts: list[int], piles: Piles, rules: Rules
) -> list[int]:
    """With no mark at all, the columns are either all face up or just dealt."""
    face_up = [
        tuple(card for card, _ in column[count:])
        for column, count in zip(columns, counts, strict=True)
    ]
    broken = [not is_run(cards, rules.layout) for cards in face_up]
    sizes, as_dealt = [len(column) for column in columns], list(range(1, len(columns) + 1))
    if sizes == as_dealt and (any(broken) or not piles.numbered):
        return [size - 1 for size in sizes]
    if not any(broken):
        return counts
    if sizes == as_dealt[::-1]:
        if piles.numbered:
            return [size - 1 for size in sizes]
        raise InvalidPositionError(
            "the order is ambiguous: these lines may be rows, or columns from the longest. "
            "Write one column a line, with its number (2: 5C 6D)",
            "ambiguous-rows",
            COLUMN_NAMES[0],
        )
    index = broken.index(True)
    cards = face_up[index]
    place = next(
        place for place in range(1, len(cards)) if not is_run(cards[: place + 1], rules.layout)
    )
    raise InvalidPositionError(
        f"{cards[place]} cannot lie on {cards[place - 1]} in column {COLUMN_NAMES[index]} with "
        "both face up, and it is ambiguous which cards are face down: mark them, as in (5C) 6D",
        "ambiguous-faces",
        COLUMN_NAMES[index],
        cards[place],
    )

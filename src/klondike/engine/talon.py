"""The talon: the stock and the waste together."""

from collections.abc import Iterator

from klondike.engine.cards import Pile
from klondike.engine.moves import draw
from klondike.engine.position import Position


def by_drawing(position: Position) -> Iterator[tuple[int, Position]]:
    """Each card that draws alone can bring to the top of the waste, the present one first.

    It comes as the number of `d` moves and the position after them.
    """
    met = set()
    draws = 0
    turned_over = False
    while True:
        if position.waste and len(position.waste) not in met:
            met.add(len(position.waste))
            yield draws, position
        if not position.stock:
            # Every whole pass shows the same cards, so one is enough.
            if turned_over or not position.waste or is_last_pass(position):
                return
            turned_over = True
        position = draw(position)
        draws += 1


def reachable_cards(position: Position) -> Pile:
    """The cards of `by_drawing`, as far as they have been seen, in no order. Some may repeat."""
    talon, draw = position.waste + position.seen_stock, position.rules.draw
    this_pass = talon[(len(position.waste) or draw) - 1 :: draw] + talon[-1:]
    return this_pass if is_last_pass(position) else this_pass + talon[draw - 1 :: draw]


def is_last_pass(position: Position) -> bool:
    return position.pass_number == position.rules.pass_limit

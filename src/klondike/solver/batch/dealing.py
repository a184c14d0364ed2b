"""Dealing a numbered deal in a kernel, and checking its win there."""

from typing import Any

import numpy as np

from klondike.kernels import kernel, step, trailing_zeros
from klondike.kernels.board import BOARD, NO_CARD, TABLE
from klondike.kernels.chance import below
from klondike.kernels.codes import Record
from klondike.kernels.masks import PACK
from klondike.solver.onepack.state import COUNT_BITS
from klondike.solver.tidying.replay import CARD, FAILED, MOVES_BEFORE, TARGET, length_from

DEALER = np.dtype(
    [
        ("size", "i8"),
        ("pack", "i8", PACK),  # each card's bit, in the order that the shuffle starts from
        ("cards", "i8", PACK),  # shuffled
        ("row_of", "i8", (PACK, 2, 2)),  # by a card's bit and whether it goes home
        ("table", TABLE),
        ("board", BOARD),
    ],
    align=True,
)


@kernel
def deal(dealers: Any, searches: Any, number: int) -> None:
    """Put this deal's cards in place of those that the search and the board start with."""
    dealer = dealers[0]
    cards, state = dealer.cards, np.uint64(number)
    for place in range(dealer.size):
        cards[place] = dealer.pack[place]
    for last in range(dealer.size - 1, 0, -1):
        chosen, state = below(last + 1, state)
        cards[last], cards[chosen] = cards[chosen], cards[last]
    _lay_out(dealer, searches[0].deal, searches[0].start[0])


@step
def _lay_out(dealer: Record, deal: Record, node: Record) -> None:
    table, board = dealer.table, dealer.board
    node.counts = node.bases = node.buriers = node.cleared = node.talon = 0
    node.moved = node.home
    place = 0
    for row in range(table.columns):
        for column in range(row, table.columns):
            card, face = dealer.cards[place], _face(dealer, place)
            place += 1
            board.under[face], board.top[column] = board.top[column] if row else NO_CARD, face
            table.slot_of[face] = NO_CARD
            deal.dealt[8 * column + row + 1], deal.origin[trailing_zeros(card)] = card, column
            if column == 0 and card & node.fills_a_space:
                node.moved |= card
                node.cleared = 1
            elif column == row:
                node.counts |= row + 1 << COUNT_BITS * column
                node.bases |= card
                node.buriers |= card if row else 0
    for slot in range(dealer.size - place):
        card, face = dealer.cards[place + slot], _face(dealer, place + slot)
        table.slot_card[slot], table.slot_of[face] = face, slot
        deal.slot_card[slot], deal.origin[trailing_zeros(card)] = card, slot
        node.talon |= card
    node.at_hand = 0 if node.ordered else node.talon


@step
def _face(dealer: Record, place: int) -> int:
    return int(dealer.row_of[trailing_zeros(dealer.cards[place]), 0, CARD])


@kernel
def wins(dealers: Any, route: Any, count: int, boards: Any, rows: Any, moves: Any) -> bool:
    """Play the route out on the board, whose rules are written apart from the search's."""
    dealer = dealers[0]
    for index in range(count):
        for word in (CARD, TARGET):
            rows[index, word] = dealer.row_of[route[index, 0], route[index, 1], word]
    boards[0], rows[0, MOVES_BEFORE] = dealer.board, 0
    return length_from(dealer.table, boards, rows[:count], moves, 0) != FAILED

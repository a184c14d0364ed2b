"""The one kernel that the page calls by itself, from web/site/early/board.js.

It holds no rule: it plays on the compiled board, and writes out what a player would see.
"""

from typing import Any

import numpy as np

from klondike.engine.rules import DEFAULT_RULES
from klondike.kernels import bit_length, kernel, popcount, step
from klondike.kernels.board import FACE, FIRST_FOUNDATION, TALON
from klondike.kernels.codes import Record
from klondike.kernels.game import GAME, deal, list_moves, make, parts_of, setup_of, waste_of
from klondike.kernels.play import is_safe_home

SAFE = 1 << 20
"""Added to a move that autoplay would make."""


def warm_up() -> None:
    numbers = np.zeros(1024, np.int32)
    play_through(setup_of(DEFAULT_RULES).copy(), np.zeros(1, GAME), 0, numbers[:0], numbers)


@kernel
def play_through(setups: Any, games: Any, number: int, moves: Any, out: Any) -> None:
    """Deal, and make legal moves. `out` gets, one after another:

    the points, the fan, the pass and the size of the stock; for each pile up to the waste, how
    many cards are face down and face up, and those from the top; the moves, after their count.
    """
    setup, game = setups[0], games[0]
    deal(setup, game, number)
    for move in moves:
        make(setup, game, move + 0)
    board, waste = game.board, waste_of(game.board)
    out[0], out[1], out[2] = game.points, game.fan, game.pass_number
    out[3], at = popcount(board.stock ^ waste), 4
    for pile in range(TALON):
        out[at] = board.hidden[pile] if pile < FIRST_FOUNDATION else 0
        out[at + 1], card = board.height[pile], board.top[pile]
        for place in range(board.height[pile]):
            out[at + 2 + place], card = card & FACE, board.under[card]
        at += 2 + board.height[pile]
    out[at], out[at + 1] = 0, popcount(waste)
    at += 2
    while waste:
        slot = bit_length(waste) - 1
        out[at] = game.slot_card[slot] & FACE
        at, waste = at + 1, waste ^ 1 << slot
    out[at] = list_moves(setup, game, out[at + 1 :])
    for place in range(at + 1, at + 1 + out[at]):
        out[place] += SAFE * _is_safe(setup, game, out[place] + 0)


@step
def _is_safe(setup: Record, game: Record, move: int) -> bool:
    board = game.board
    source, target, _ = parts_of(move)
    if not FIRST_FOUNDATION <= target < TALON:
        return False
    if source != TALON:
        return is_safe_home(setup.table, board, board.top[source] + 0)
    # Taking a card out changes which of those behind it come up in a later pass.
    is_last_pass = game.pass_number == setup.pass_limit
    if setup.table.draw > 1 and board.stock != waste_of(board) and not is_last_pass:
        return False
    return is_safe_home(setup.table, board, game.slot_card[bit_length(waste_of(board)) - 1] + 0)

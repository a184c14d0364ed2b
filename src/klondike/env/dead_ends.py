"""The test of engine/stuck.py on the compiled board, for the tables that are quick to judge.

It takes no shortcut that needs a fact. So it tries at least the moves that the engine does, and
where it is sure, the engine's answer is the same.
"""

from typing import Any

from klondike.engine.stuck import MOST_MOVES_TRIED
from klondike.kernels import popcount, step, trailing_zeros
from klondike.kernels.board import FACE, FIRST_FOUNDATION, NO_CARD, PILES, TALON
from klondike.kernels.codes import Record
from klondike.kernels.game import list_moves, make, parts_of, waste_of
from klondike.kernels.play import foundation_takes

OPEN, STUCK, UNSURE = range(3)
MOST_TABLES = 200


@step
def judge(setup: Record, game: Record, tables: Any, moves: Any) -> int:
    """`tables` and `moves` are room to work in."""
    reachable = _reachable(setup, game)
    if reachable & game.unseen:
        return OPEN
    tables[0] = game
    found, index, tried = 1, 0, 0
    while index < found:
        now = tables[index]
        count = list_moves(setup, now, moves)
        if _takes_one_of(setup, now, reachable):
            return OPEN
        for move in range(count):
            if _is_progress(now.board, game.board, moves[move]):
                return OPEN
        for move in range(count):
            source, target, size = parts_of(moves[move] + 0)
            tried += source != TALON
            if tried > MOST_MOVES_TRIED or found == len(tables):
                return UNSURE
            whole = source < FIRST_FOUNDATION and size == now.board.height[source]
            to_a_space = target < FIRST_FOUNDATION and now.board.top[target] == NO_CARD
            if source != TALON and not (whole and to_a_space):
                tables[found] = now
                make(setup, tables[found], moves[move])
                found += _is_new(tables, found)
        index += 1
    return STUCK


@step
def _reachable(setup: Record, game: Record) -> int:
    """The slots that draws alone can bring to the top of the waste."""
    slots, draw, found = game.board.stock, setup.table.draw, 0
    waste, size = popcount(waste_of(game.board)), popcount(slots)
    turns_over = game.pass_number != setup.pass_limit
    this_pass, next_pass = waste if waste else draw, draw
    for place in range(1, size + 1):
        if place in (this_pass, size) or (turns_over and place == next_pass):
            found |= slots & -slots
        this_pass += draw * (place == this_pass)
        next_pass += draw * (place == next_pass)
        slots &= slots - 1
    return found


@step
def _takes_one_of(setup: Record, game: Record, slots: int) -> bool:
    table = setup.table
    while slots:
        card = game.slot_card[trailing_zeros(slots)] + 0
        slots &= slots - 1
        if table.readings[card & FACE] & game.wanted:
            return True
        for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + table.foundations):
            if foundation_takes(table, game.board, pile, card):
                return True
    return False


@step
def _is_progress(board: Record, start: Record, move: int) -> bool:
    """Whether it uncovers or turns a card, or sends home one that was not there at the start."""
    source, target, size = parts_of(move + 0)
    if source >= FIRST_FOUNDATION:
        return False
    if board.hidden[source] and size == board.height[source]:
        return True
    face = board.top[source] & FACE
    return target >= FIRST_FOUNDATION and _at_home(board, face) >= _at_home(start, face)


@step
def _at_home(board: Record, face: int) -> int:
    copies = 0
    for pile in range(FIRST_FOUNDATION, PILES):
        card = board.top[pile]
        while card != NO_CARD:
            copies += card & FACE == face
            card = board.under[card]
    return copies


@step
def _is_new(tables: Any, last: int) -> bool:
    earlier = 0
    while earlier < last and not _are_alike(tables[earlier].board, tables[last].board):
        earlier += 1
    return earlier == last


@step
def _are_alike(board: Record, other: Record) -> bool:
    for pile in range(PILES):
        if board.top[pile] != other.top[pile]:
            return False
    card = 0
    while card < len(board.under) and board.under[card] == other.under[card]:
        card += 1
    return card == len(board.under)

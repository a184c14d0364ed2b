"""From the route of a win to moves fit to watch."""

from typing import Any

from klondike.kernels import kernel, step
from klondike.kernels.board import FIRST_FOUNDATION, TALON
from klondike.kernels.codes import Record
from klondike.kernels.play import (
    NO_PILE,
    draws_to,
    foundation_takes,
)
from klondike.solver.tidying.replay import (
    CARD,
    DROPPED,
    FAILED,
    MOVES_BEFORE,
    TARGET,
    column_for,
    commit,
    find_card,
    length_from,
)


@kernel
def tidy(tables: Any, boards: Any, route: Any, moves: Any) -> int:
    """Strip the detours from `route`, and write out the moves. Returns their number, or FAILED.

    `boards[0]` is the start. There is a board for before each step, and one more for trials.
    Dropped rows at the end are room for new ones.
    """
    table = tables[0]
    route[0, MOVES_BEFORE] = 0
    best = commit(table, boards, route, moves, 0)
    if best == FAILED:
        return FAILED
    # From the end, since a detour can go only once those that build on it have.
    for index in range(len(route) - 1, -1, -1):
        if 0 <= route[index, TARGET] < FIRST_FOUNDATION:
            best = _try_without(table, boards, route, moves, index, best)
    for index in range(len(route) - 1):
        if _extra_moves(route, index) > 0:
            best = _try_waiting(table, boards, route, moves, index, best)
        if _extra_moves(route, index) > 0:
            best = _try_on_the_way(table, boards, route, moves, index, best)
    return commit(table, boards, route, moves, 0)


@step
def _try_without(table: Record, boards: Any, route: Any, moves: Any, index: int, best: int) -> int:
    """Try each way of doing without this move to a column, and keep the first that is shorter."""
    earlier, later = _same_card(route, index, -1), _same_card(route, index, 1)
    for way in range(5):
        other = index if way == 0 else earlier if way < 3 else later
        if other < 0:
            continue
        target, other_target = route[index, TARGET], route[other, TARGET]
        route[index, TARGET] = route[other, TARGET] = DROPPED
        if way == 2:  # make this move in place of the card's earlier one
            route[other, TARGET] = target
        elif way == 4:  # make the card's later move now
            route[index, TARGET] = other_target
        if length_from(table, boards, route, moves, min(index, other)) < best:
            return commit(table, boards, route, moves, min(index, other))
        route[index, TARGET], route[other, TARGET] = target, other_target
    return best


@step
def _try_waiting(table: Record, boards: Any, route: Any, moves: Any, index: int, best: int) -> int:
    """Near the end, let another card go home first: this row may then need no hop or draw."""
    board = boards[index]
    for column in range(table.columns):
        if board.hidden[column]:
            return best
    hops = find_card(table, board, route[index, CARD])[0] != TALON
    for later in range(index + 1, len(route)):
        card, target = route[later, CARD], route[later, TARGET]
        if target < FIRST_FOUNDATION or not foundation_takes(table, board, target, card):
            continue
        source, covered = find_card(table, board, card)
        if covered == 0 and (hops or source != TALON):
            _move_row(route, later, index)
            if length_from(table, boards, route, moves, index) <= best:
                return commit(table, boards, route, moves, index)
            _move_row(route, index, later)
    return best


@step
def _try_on_the_way(
    table: Record, boards: Any, route: Any, moves: Any, index: int, best: int
) -> int:
    """Before this row's draws, try playing a card that they pass by and a later row fetches."""
    board, last = boards[index], len(route) - 1
    for later in range(index + 1, last):
        card, target = route[later, CARD], route[later, TARGET]
        slot = table.slot_of[card]
        if target == DROPPED or slot < 0 or not boards[later].stock >> slot & 1:
            continue
        if not 0 <= draws_to(table, board, slot)[0] < _extra_moves(route, index):
            continue
        taken = later
        if target < FIRST_FOUNDATION or not foundation_takes(table, board, target, card):
            if column_for(table, board, card, TALON, 1, 0) == NO_PILE:
                continue
            if target >= FIRST_FOUNDATION:
                # It can wait in a column, at the cost of one more move.
                if _extra_moves(route, later) < 2 or route[last, TARGET] != DROPPED:
                    continue
                taken, route[last, CARD], route[last, TARGET] = last, card, 0
        _move_row(route, taken, index)
        if length_from(table, boards, route, moves, index) < best:
            return commit(table, boards, route, moves, index)
        _move_row(route, index, taken)
        if taken == last:
            route[last, TARGET] = DROPPED
    return best


@step
def _extra_moves(route: Any, index: int) -> int:
    """The draws or the hop that the row needs."""
    return int(route[index + 1, MOVES_BEFORE] - route[index, MOVES_BEFORE] - 1)


@step
def _move_row(route: Any, source: int, target: int) -> None:
    direction = 1 if target > source else -1
    for index in range(source, target, direction):
        for word in (CARD, TARGET):
            other = index + direction
            route[index, word], route[other, word] = route[other, word], route[index, word]


@step
def _same_card(route: Any, index: int, direction: int) -> int:
    other = index + direction
    while 0 <= other < len(route):
        if route[other, CARD] == route[index, CARD] and route[other, TARGET] != DROPPED:
            return other
        other += direction
    return -1

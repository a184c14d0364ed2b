"""Playing the route of a win.

A row of it names only a card and its target. Playing it adds the draws that reach the card, and the
hop that bares it or the space that it needs. So a row can be dropped, moved or redirected,
and the rest simply tried again.
"""

from typing import Any

from klondike.kernels import step
from klondike.kernels.board import FACE, FIRST_FOUNDATION, NO_CARD, PILES, TALON
from klondike.kernels.codes import Record
from klondike.kernels.play import (
    NO_PILE,
    column_takes,
    depth_in,
    draws_to,
    first_of_run,
    foundation_takes,
    hop_target,
    run_readings,
    shift,
    spare_run,
)
from klondike.kernels.talon import OUT_OF_REACH

DRAW_MOVE = -1
TURN_MOVE = 1 << 16
FAILED = 1 << 30
CARD, TARGET, MOVES_BEFORE, ROUTE_WORDS = range(4)
DROPPED = -1


@step
def length_from(table: Record, boards: Any, route: Any, moves: Any, first: int) -> int:
    """The moves of the whole line, which has changed only from this row on."""
    return _play_from(table, boards, route, moves, first, False)


@step
def commit(table: Record, boards: Any, route: Any, moves: Any, first: int) -> int:
    """As `length_from`, and bring the boards on the way up to date."""
    return _play_from(table, boards, route, moves, first, True)


@step
def _play_from(table: Record, boards: Any, route: Any, moves: Any, first: int, keep: bool) -> int:
    trial = len(route)
    boards[trial] = boards[first]
    board, count = boards[trial], route[first, MOVES_BEFORE]
    for index in range(first, len(route)):
        if keep:
            boards[index], route[index, MOVES_BEFORE] = board, count
        # Reordering can bring the win forward, and no move is legal after it.
        if route[index, TARGET] != DROPPED and board.away > table.spared:
            card, target = route[index, CARD], route[index, TARGET]
            if table.any_card_fills_a_space:
                count = _make_room(table, board, card, target, moves, count)
            count = _play(table, board, card, target, moves, count)
            if count == FAILED:
                return FAILED
    return FAILED if board.away > table.spared else int(count)


@step
def _make_room(table: Record, board: Record, card: int, target: int, moves: Any, count: int) -> int:
    """Clear a column of its spare run, if the row cannot be made without the space."""
    source, covered = find_card(table, board, card)
    if source == NO_PILE:
        return count
    if target < FIRST_FOUNDATION:
        if column_for(table, board, card, source, covered + 1, target) != NO_PILE:
            return count
    elif not covered or hop_target(table, board, source, covered) != NO_PILE:
        return count
    column, onto = spare_run(table, board)
    if column == NO_PILE:
        return count
    size = board.height[column] + 0
    moves[count] = column | onto << 5 | size << 10
    shift(table, board, first_of_run(board, column, size), column, onto, size)
    return count + 1


@step
def _play(table: Record, board: Record, card: int, target: int, moves: Any, count: int) -> int:
    source, covered = find_card(table, board, card)
    if source == NO_PILE:
        return FAILED
    if target < FIRST_FOUNDATION:
        target = column_for(table, board, card, source, covered + 1, target)
        if target == NO_PILE:
            return FAILED
    elif FIRST_FOUNDATION <= source < TALON or not foundation_takes(table, board, target, card):
        return FAILED
    elif covered:
        refuge = hop_target(table, board, source, covered)
        if refuge == NO_PILE:
            return FAILED
        moves[count] = source | refuge << 5 | covered << 10
        shift(table, board, first_of_run(board, source, covered), source, refuge, covered)
        count, covered = count + 1, 0
    if source == TALON:
        draws = draws_to(table, board, table.slot_of[card])[0]
        if draws == OUT_OF_REACH:
            return FAILED
        for _ in range(draws):
            moves[count] = DRAW_MOVE
            count += 1
    moves[count] = source | target << 5 | covered + 1 << 10
    uncovers = source < FIRST_FOUNDATION and board.height[source] == covered + 1
    if table.turn_by_hand and uncovers and board.hidden[source]:
        count += 1
        moves[count] = TURN_MOVE | source
    shift(table, board, card, source, target, covered + 1)
    return count + 1


@step
def find_card(table: Record, board: Record, card: int) -> tuple[int, int]:
    """The pile from which the card can be played, and how many cards lie on it there."""
    if table.slot_of[card] >= 0 and board.stock >> table.slot_of[card] & 1:
        return TALON, 0
    for pile in range(PILES if table.cards_come_back else FIRST_FOUNDATION):
        if board.top[pile] == card:
            return pile, 0
    for column in range(table.columns):
        covered = depth_in(board, column, card)
        if covered >= 0:
            return column, covered
    return NO_PILE, 0


@step
def column_for(table: Record, board: Record, card: int, source: int, size: int, wish: int) -> int:
    """The wished column if it takes the run, or else any other. A card is preferred to a space."""
    if source < FIRST_FOUNDATION:
        readings = run_readings(table, board, source, size)
    else:
        readings = table.readings[card & FACE]
    found = NO_PILE
    if wish != source and column_takes(table, board, wish) & readings:
        if not table.no_jokers or board.top[wish] != NO_CARD:
            return wish
        found = wish
    for column in range(table.columns):
        if column != source and column_takes(table, board, column) & readings:
            if board.top[column] != NO_CARD:
                return column
            found = column if found == NO_PILE else found
    return found

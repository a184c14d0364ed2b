"""Moving cards on a board. A move is a card, its pile and its target; draws are implied."""

from klondike.engine.cards import KING
from klondike.kernels import hot_step, popcount, step
from klondike.kernels.board import FACE, FIRST_FOUNDATION, NO_CARD, TALON
from klondike.kernels.codes import UNLIMITED, Record
from klondike.kernels.talon import draws_between

NO_PILE = -1


@step
def rank_of(card: int) -> int:
    return (card & FACE) >> 2


@step
def column_takes(table: Record, board: Record, column: int) -> int:
    """The readings that a run's first card may have to go on this column."""
    card = board.top[column]
    if card == NO_CARD:
        return int(table.empty_takes)
    readings = table.readings[card & FACE] >> table.rank_step
    # Two jokers at most hide the card that fixes the column's reading.
    if rank_of(card) == 0:
        for depth in range(1, min(board.height[column], 3)):
            card = board.under[card]
            readings &= table.readings[card & FACE] >> table.rank_step * (depth + 1)
    return int(readings)


@step
def run_readings(table: Record, board: Record, column: int, size: int) -> int:
    """The readings of the first card of the column's top `size` cards, taken on their own."""
    card = board.top[column]
    readings = table.readings[card & FACE] + 0
    for _ in range(size - 1):
        card = board.under[card]
        readings = readings << table.rank_step & table.readings[card & FACE]
    return int(readings)


@step
def foundation_takes(table: Record, board: Record, pile: int, card: int) -> bool:
    suit, height, face = table.suit[pile], board.height[pile], card & FACE
    if not table.home_suits[face] >> suit & 1:
        return False
    if rank_of(card) == 0:
        return True
    due = height + 1 if height < KING else height + 1 - KING
    return bool((rank_of(card) == due and height < table.full_height) or _stood_for(board, face))


@step
def _stood_for(board: Record, face: int) -> bool:
    return bool(board.stands_for[0] == face or board.stands_for[1] == face)


@step
def hop_target(table: Record, board: Record, column: int, size: int) -> int:
    """Where the top `size` cards can go to bare the one beneath: its twin if that is free."""
    beneath = first_of_run(board, column, size + 1)
    readings = run_readings(table, board, column, size)
    found = NO_PILE
    for target in range(table.columns):
        if target != column and column_takes(table, board, target) & readings:
            if twins(table, board.top[target], beneath):
                return target
            found = target
    return found


@step
def spare_run(table: Record, board: Record) -> tuple[int, int]:
    """A column that could move whole onto a card and back again, and the column of that card.

    With jokers there is none: it would matter which card the run went on.
    """
    if table.any_card_fills_a_space and table.no_jokers:
        for column in range(table.columns):
            if board.height[column] and not board.hidden[column]:
                first = first_of_run(board, column, board.height[column] + 0)
                for target in range(table.columns):
                    takes = column_takes(table, board, target)
                    if board.height[target] and takes & table.readings[first & FACE]:
                        return column, target
    return NO_PILE, NO_PILE


@step
def twins(table: Record, card: int, other: int) -> bool:
    """Whether both are real cards of one rank and chain."""
    return min(card, other) >= 0 and 0 < table.twins[card & FACE] == table.twins[other & FACE]


@step
def is_safe_home(table: Record, board: Record, card: int) -> bool:
    """Whether nothing can need this card in a column any more."""
    for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + table.foundations):
        if board.height[pile] < table.safe_height[card & FACE, table.suit[pile]]:
            return False
    return True


@step
def draws_to(table: Record, board: Record, slot: int) -> tuple[int, bool]:
    """How many `d` moves bring this slot's card to the top, and whether one of them recycles."""
    in_waste = popcount(board.stock & (1 << board.cut) - 1)
    place = popcount(board.stock & (1 << slot) - 1) + 1
    size, recycles = popcount(board.stock), board.recycles + 0
    draws, turns_over = draws_between(table.draw, size, in_waste, place, recycles)
    return draws + turns_over, turns_over


@step
def depth_in(board: Record, column: int, card: int) -> int:
    """How many cards lie on this face-up card, or -1 if it is not in the column."""
    found = board.top[column]
    for depth in range(board.height[column]):
        if found == card:
            return depth
        found = board.under[found]
    return -1


@step
def shift(table: Record, board: Record, card: int, source: int, target: int, size: int) -> None:
    """Move the card, and the `size - 1` that lie on it. The move must be legal."""
    last = card if source >= FIRST_FOUNDATION else board.top[source]
    if source == TALON:
        _take_from_talon(table, board, table.slot_of[card])
    elif source >= FIRST_FOUNDATION:
        _take_back(board, card, source)
    else:
        board.top[source] = board.under[card]
        board.height[source] -= size
        if board.height[source] == 0 and board.hidden[source]:
            board.hidden[source] -= 1
            board.height[source] = 1
    put(table, board, card, last, target, size)


@hot_step
def put(table: Record, board: Record, card: int, last: int, target: int, size: int) -> None:
    """Lay down a run, from `card` to `last`, that has been taken off its pile."""
    if target >= FIRST_FOUNDATION:
        _send_home(table, board, card, target)
    else:
        board.under[card], board.top[target] = board.top[target], last
        board.height[target] += size


@step
def _take_from_talon(table: Record, board: Record, slot: int) -> None:
    if board.recycles != UNLIMITED:
        board.recycles -= draws_to(table, board, slot)[1]
    board.stock ^= 1 << slot
    board.cut = slot
    if board.recycles >= popcount(board.stock):
        board.recycles = UNLIMITED


@step
def _take_back(board: Record, card: int, pile: int) -> None:
    board.top[pile] = board.under[card]
    board.away += 1
    if rank_of(card) == 0:
        board.height[pile] -= board.stands_for[card >> 1] != 0
        board.stands_for[card >> 1] = 0
    elif not _stood_for(board, card & FACE):
        board.height[pile] -= 1


@step
def _send_home(table: Record, board: Record, card: int, pile: int) -> None:
    board.away -= 1
    beneath = board.top[pile]
    if rank_of(card) == 0:
        if board.height[pile] < KING:
            board.height[pile] += 1
            board.stands_for[card >> 1] = 4 * board.height[pile] + table.suit[pile]
    elif _stood_for(board, card & FACE):
        joker = 0 if board.stands_for[0] == card else 2
        if beneath != joker:
            while board.under[beneath] != joker:
                beneath = board.under[beneath]
            board.under[card], board.under[beneath] = joker, card
            return
    else:
        board.height[pile] += 1
    board.under[card], board.top[pile] = beneath, card


@step
def first_of_run(board: Record, column: int, size: int) -> int:
    card = board.top[column]
    for _ in range(size - 1):
        card = board.under[card]
    return int(card)

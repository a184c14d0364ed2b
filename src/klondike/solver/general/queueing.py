"""Queueing the moves of a board that need trying, each with a guess at its worth."""

from typing import Any

from klondike.engine.cards import KING
from klondike.kernels import popcount, step, trailing_zeros
from klondike.kernels.board import FACE, FIRST_FOUNDATION, NO_CARD, TALON
from klondike.kernels.codes import UNLIMITED, Record
from klondike.kernels.play import (
    NO_PILE,
    draws_to,
    first_of_run,
    hop_target,
    rank_of,
    run_readings,
    spare_run,
    twins,
)
from klondike.solver.general.frontier import push
from klondike.solver.moves import COLUMNS, list_movers, stays_home

# What a move is worth. These order the search, and cannot change a verdict.
_IDLE = 3
_HOME = 6
_SPENT_DRAW = 48
_TURN_UP = 20
_EMPTY_COLUMN = 10
_MAKES_A_PLACE = 10


@step
def queue_moves(search: Record, entries: Any, node: Record) -> None:
    table, board, movers = search.table, node.board, search.movers
    list_movers(table, board, movers)
    search.unseen, search.blocked = popcount(board.stock), 0
    for column in range(table.columns):
        search.unseen += board.hidden[column]
        if board.hidden[column]:
            search.blocked |= run_readings(table, board, column, board.height[column])
    search.blocked &= ~movers.wanted
    if not _forced(search, entries, node):
        for index in range(movers.count):
            _queue_targets(search, entries, node, movers.cards[index])


@step
def _forced(search: Record, entries: Any, node: Record) -> bool:
    """Queue a move that loses nothing, if there is one."""
    table, board = search.table, node.board
    # Elsewhere, taking a card from the talon changes which others come up.
    at_hand = table.draw == 1 and board.recycles == UNLIMITED
    for index in range(search.movers.count):
        mover = search.movers.cards[index]
        is_free = at_hand if mover.source == TALON else mover.source < FIRST_FOUNDATION
        is_free &= not mover.covered
        if is_free and mover.targets > COLUMNS and stays_home(table, board, mover.card):
            home = trailing_zeros(mover.targets & ~COLUMNS)
            _queue(search, entries, node, mover.card, mover.source, home, 0)
            return True
    source, target = spare_run(table, board)
    if source != NO_PILE:
        size = board.height[source]
        _queue(search, entries, node, first_of_run(board, source, size), source, target, size - 1)
    return source != NO_PILE


@step
def _queue_targets(search: Record, entries: Any, node: Record, mover: Record) -> None:
    table, board = search.table, node.board
    card, source, covered, targets = mover.card, mover.source, mover.covered, mover.targets
    # Targets that differ only as twins, or as empty columns, give the same key.
    last_twin, tries_a_space = NO_CARD, True
    if source < FIRST_FOUNDATION and covered + 1 == board.height[source]:
        tries_a_space = board.hidden[source] > 0
    elif source < FIRST_FOUNDATION:
        last_twin = board.under[card] + 0
        # It would be a spare run, and come straight back.
        tries_a_space = not (table.any_card_fills_a_space and table.no_jokers)
    while targets:
        target = trailing_zeros(targets)
        targets &= targets - 1
        top = board.top[target] + 0
        if target >= FIRST_FOUNDATION:
            is_needed = not covered or hop_target(table, board, source, covered) != NO_PILE
        elif top == NO_CARD:
            is_needed = tries_a_space
        else:
            is_needed, last_twin = not twins(table, top, last_twin), top
        if is_needed:
            _queue(search, entries, node, card, source, target, covered)


@step
def _queue(
    search: Record, entries: Any, node: Record, card: int, source: int, target: int, covered: int
) -> None:
    table, board = search.table, node.board
    goes_home = target >= FIRST_FOUNDATION
    layer, gain, bonus = search.unseen, -_IDLE, 0
    if source == TALON:
        layer -= 1
        draws = draws_to(table, board, table.slot_of[card])[0]
        gain += (KING - rank_of(card)) // 2 + _IDLE
        gain -= draws * table.draw // 8 if board.recycles == UNLIMITED else draws * _SPENT_DRAW
    elif source >= FIRST_FOUNDATION:
        gain -= _HOME if rank_of(card) else -_HOME
    elif covered + 1 == board.height[source]:
        if board.hidden[source]:
            layer -= 1
            gain += _TURN_UP + 2 * board.hidden[source] + _IDLE
        else:
            gain += _EMPTY_COLUMN
    if goes_home:
        gain += _HOME if rank_of(card) or search.unseen == 0 else -_HOME
    else:
        if board.top[target] == NO_CARD:
            gain -= _EMPTY_COLUMN
        takes = table.readings[card & FACE] >> table.rank_step
        if source >= FIRST_FOUNDATION and takes & search.blocked:
            bonus = _MAKES_A_PLACE
    entry = entries[search.entries]
    entry.node, entry.score = search.nodes - 1, max(entries[node.entry].score + gain, -30000)
    entry.card, entry.source, entry.target, entry.covered = card, source, target, covered
    push(search, entries, layer, entry.score + bonus)

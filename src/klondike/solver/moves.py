"""The cards of a board that can move, and where to. The general search and the beam share it."""

from typing import Any

import numpy as np

from klondike.engine.cards import ACE
from klondike.kernels import hot_step, step, trailing_zeros
from klondike.kernels.board import ANY_READING, FACE, FIRST_FOUNDATION, NO_CARD, TALON
from klondike.kernels.codes import Record
from klondike.kernels.play import column_takes, draws_to, foundation_takes, is_safe_home, rank_of
from klondike.kernels.talon import OUT_OF_REACH

COLUMNS = (1 << FIRST_FOUNDATION) - 1
"""The targets that are columns."""

_MOVER = np.dtype([(name, "i8") for name in ("card", "source", "covered", "targets")])
MOVERS = np.dtype(
    [
        ("takes", "i8", FIRST_FOUNDATION),  # the readings that each column takes,
        ("wanted", "i8"),  # and those that any does
        ("count", "i8"),
        ("cards", _MOVER, 128),
    ]
)


@step
def list_movers(table: Record, board: Record, movers: Record) -> None:
    """A card's targets are a bit for each pile. With cards on it, it goes home only after a hop."""
    movers.count = movers.wanted = 0
    for column in range(table.columns):
        movers.takes[column] = column_takes(table, board, column)
        movers.wanted |= movers.takes[column]
    for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + table.foundations):
        card = board.top[pile] + 0
        if table.cards_come_back and card != NO_CARD and not stays_home(table, board, card):
            _add(movers, card, pile, 0, _places(table, board, movers, table.readings[card & FACE]))
    slots = board.stock
    while slots:
        slot = trailing_zeros(slots)
        slots &= slots - 1
        card = table.slot_card[slot] + 0
        places = _places(table, board, movers, table.readings[card & FACE])
        targets = places | homes(table, board, card)
        if targets and draws_to(table, board, slot)[0] != OUT_OF_REACH:
            _add(movers, card, TALON, 0, targets)
    for column in range(table.columns):
        card, readings = board.top[column] + 0, ANY_READING
        for covered in range(board.height[column]):
            readings &= table.readings[card & FACE]
            places = _places(table, board, movers, readings) & ~(1 << column)
            _add(movers, card, column, covered, places | homes(table, board, card))
            card, readings = board.under[card] + 0, readings << table.rank_step


@step
def stays_home(table: Record, board: Record, card: int) -> bool:
    """Whether it is never needed in a column again. Not even a joker lies on an ace."""
    if table.no_jokers:
        return is_safe_home(table, board, card)
    covers_a_joker = board.stands_for[0] == card or board.stands_for[1] == card
    return rank_of(card) == ACE and not covers_a_joker


@step
def homes(table: Record, board: Record, card: int) -> int:
    """The foundations that take it. For a real card they are alike, so the first will do."""
    piles = 0
    for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + table.foundations):
        if foundation_takes(table, board, pile, card):
            piles |= 1 << pile
    return piles & -piles if rank_of(card) else piles


@hot_step
def _places(table: Record, board: Record, movers: Record, readings: int) -> int:
    """The columns that take a run, of which one at most is empty."""
    columns = empty = 0
    for column in range(table.columns if readings & movers.wanted else 0):
        if movers.takes[column] & readings:
            if board.top[column] == NO_CARD:
                empty |= 1 << column
            else:
                columns |= 1 << column
    return columns | empty & -empty


@hot_step
def _add(movers: Any, card: int, source: int, covered: int, targets: int) -> None:
    if targets:
        mover = movers.cards[movers.count]
        mover.card, mover.source, mover.covered, mover.targets = card, source, covered, targets
        movers.count += 1

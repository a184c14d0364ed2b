"""One more card move for every board of the beam, keeping the most promising."""

from typing import Any

import numpy as np

from klondike.kernels import kernel, popcount, step, trailing_zeros
from klondike.kernels.board import BOARD, FACE, FIRST_FOUNDATION, NO_CARD, TABLE, TALON
from klondike.kernels.codes import UNLIMITED, Record
from klondike.kernels.play import (
    column_takes,
    draws_to,
    first_of_run,
    foundation_takes,
    rank_of,
    shift,
)
from klondike.kernels.talon import OUT_OF_REACH

PILE_BITS = 5
MOVE_BITS = 16
"""A move is its source, its target, and its size or else the size of the waste that it needs."""
SCORES = 1 << 15
_WEAK_BITS = 20
_PILE = (1 << PILE_BITS) - 1

WEIGHTS = np.dtype(
    [
        (name, "i8")
        for name in ("away", "talon", "waste", "few_passes", "column", "lagging", "joker_home")
    ]
)
NODE = np.dtype([("board", BOARD), ("length", "i8")], align=True)
BEAM = np.dtype(
    [
        ("table", TABLE),
        ("trial", NODE, 1),
        ("burden", "i8", (FIRST_FOUNDATION, FIRST_FOUNDATION)),  # by column and cards face down
        ("weights", WEIGHTS),
        ("takes", "i8", FIRST_FOUNDATION),
        ("bound", "i8"),
        ("cursor", "i8"),
        ("count", "i8"),
        ("winner", "i8"),  # the link of the shortest win so far
        ("tally", "i4", SCORES),
    ],
    align=True,
)
KEY, SCORE, LINK = range(3)
"""The words of a child. Its link is its parent's row and its move."""


@kernel
def expand(beams: Any, nodes: Any, children: Any, index: Any, seen: Any, allowed: int) -> int:
    """List the children of the nodes from the cursor on, and return how many nodes that was."""
    beam = beams[0]
    first, table = beam.cursor + 0, beam.table
    beam.cursor = min(len(nodes), first + allowed)
    for row in range(first, beam.cursor):
        board = nodes[row].board
        for column in range(table.columns):
            beam.takes[column] = column_takes(table, board, column)
        slots, place = board.stock, 0
        while slots:
            card = table.slot_card[trailing_zeros(slots)] + 0
            slots &= slots - 1
            place += 1
            move = TALON | place << 2 * PILE_BITS
            targets = _homes(table, board, card) | _places(beam, board, table.readings[card & FACE])
            _try(beam, nodes, children, index, seen, row << MOVE_BITS | move, targets)
        for column in range(table.columns):
            card, readings = board.top[column] + 0, -1
            for size in range(1, board.height[column] + 1):
                readings &= table.readings[card & FACE]
                targets = _homes(table, board, card) if size == 1 else 0
                card = board.under[card] + 0
                # Part of a run moves only to let the card under it go home.
                if size == board.height[column] or _homes(table, board, card):
                    targets |= _places(beam, board, readings) & ~(1 << column)
                move = column | size << 2 * PILE_BITS
                _try(beam, nodes, children, index, seen, row << MOVE_BITS | move, targets)
                readings <<= 2
    return int(beam.cursor - first)


@step
def _homes(table: Record, board: Record, card: int) -> int:
    piles = 0
    for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + table.foundations):
        if foundation_takes(table, board, pile, card):
            piles |= 1 << pile
    return piles & -piles if rank_of(card) else piles


@step
def _places(beam: Record, board: Record, readings: int) -> int:
    """The columns that take a run, of which one at most is empty."""
    columns = empty = 0
    for column in range(beam.table.columns):
        if beam.takes[column] & readings:
            if board.top[column] == NO_CARD:
                empty = 1 << column
            else:
                columns |= 1 << column
    return columns | empty


@step
def _try(
    beam: Record, nodes: Any, children: Any, index: Any, seen: Any, link: int, targets: int
) -> None:
    """Add the move to each of the target piles, unless a child with its key scores as well."""
    node = beam.trial[0]
    while targets and beam.count < len(children):
        move = link | trailing_zeros(targets) << PILE_BITS
        targets &= targets - 1
        beam.trial[0] = nodes[link >> MOVE_BITS]
        if not _play(beam.table, node, move):
            return
        board = node.board
        draws = (popcount(board.stock >> board.cut) + beam.table.draw - 1) // beam.table.draw
        if node.length + board.away + draws >= beam.bound:
            continue
        if board.away == 0:
            beam.bound, beam.winner = node.length, move
            continue
        key, score = _rate(beam, board, node.length + draws)
        if seen[key >> _WEAK_BITS & len(seen) - 1] == key:
            continue
        spot = key >> _WEAK_BITS & len(index) - 1
        while index[spot] and children[index[spot] - 1, KEY] != key:
            spot = spot + 1 & len(index) - 1
        if not index[spot]:
            index[spot] = beam.count = beam.count + 1
        elif children[index[spot] - 1, SCORE] <= score:
            continue
        row = index[spot] - 1
        children[row, KEY], children[row, SCORE], children[row, LINK] = key, score, move


@step
def _rate(beam: Record, board: Record, length: int) -> tuple[int, int]:
    """A hash that boards much alike share, and a guess at the whole length in sixteenths."""
    table, weights = beam.table, beam.weights
    waste = popcount(board.stock & (1 << board.cut) - 1)
    score = 16 * length + weights.away * board.away
    score += weights.talon * popcount(board.stock) + weights.waste * waste
    if board.recycles != UNLIMITED:
        score += weights.few_passes * waste // (board.recycles + 1)
    key = _mixed(_mixed(board.stock) + (board.recycles << 8 | waste))
    for column in range(table.columns):
        score += beam.burden[column, board.hidden[column]]
        score += weights.column * (board.top[column] != NO_CARD)
        key += _mixed(board.top[column] & FACE | 64) + _mixed(
            column << 12 | board.hidden[column] << 7
        )
    lowest = table.full_height
    for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + table.foundations):
        key += _mixed(table.suit[pile] + 1 << 24 | board.height[pile] << 18)
        lowest = min(lowest, board.height[pile])
    score += weights.lagging * (table.full_height - lowest)
    score += weights.joker_home * ((board.stands_for[0] != 0) + (board.stands_for[1] != 0))
    return key + board.away, max(0, min(score, SCORES - 1))


@step
def _mixed(number: int) -> int:
    number *= 0x2545F4914F6CDD1D
    return (number ^ number >> 32) * 0x5851F42D4C957F2D


@step
def _play(table: Record, node: Record, move: int) -> bool:
    """Make the move and the draws before it. False if no draws bring its card up."""
    source, target = move & _PILE, move >> PILE_BITS & _PILE
    board, size = node.board, (move & (1 << MOVE_BITS) - 1) >> 2 * PILE_BITS
    if source == TALON:
        slots = board.stock
        for _ in range(size - 1):
            slots &= slots - 1
        draws, turns_over = draws_to(table, board, trailing_zeros(slots))
        if draws == OUT_OF_REACH:
            return False
        node.length += draws - turns_over
        card, size = table.slot_card[trailing_zeros(slots)] + 0, 1
    else:
        card = first_of_run(board, source, size)
    shift(table, board, card, source, target, size)
    node.length += 1
    return True


@kernel
def narrow(
    beams: Any, parents: Any, children: Any, seen: Any, nodes: Any, links: Any, known: int
) -> int:
    """Make nodes of the best children, and count them.

    The first node follows the known win for as long as it lasts, so the beam cannot die out.
    The keys of the others go in `seen`, or a beam that is stuck would go round in circles.
    """
    beam, count = beams[0], 0
    if known >= 0:
        links[0], count = known, 1
    beam.tally[:] = 0
    for row in range(beam.count):
        beam.tally[children[row, SCORE]] += 1
    worst, room = 0, len(nodes) - count
    while worst < SCORES - 1 and beam.tally[worst] < room:
        room -= beam.tally[worst]
        worst += 1
    for row in range(beam.count):
        score = children[row, SCORE]
        if score < worst or (score == worst and room > 0):
            room -= score == worst
            key, links[count] = children[row, KEY], children[row, LINK]
            seen[key >> _WEAK_BITS & len(seen) - 1] = key
            count += 1
    for row in range(count):
        nodes[row] = parents[links[row] >> MOVE_BITS]
        _play(beam.table, nodes[row], links[row])
    return count

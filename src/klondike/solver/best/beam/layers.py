"""One more card move for every board of the beam, keeping the most promising."""

from typing import Any

import numpy as np

from klondike.kernels import kernel, popcount, step, trailing_zeros
from klondike.kernels.board import BOARD, FACE, FIRST_FOUNDATION, NO_CARD, TABLE, TALON
from klondike.kernels.codes import UNLIMITED, Record
from klondike.kernels.play import draws_to, first_of_run, shift
from klondike.solver.moves import COLUMNS, MOVERS, homes, list_movers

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
        ("movers", MOVERS),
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
        list_movers(table, board, beam.movers)
        for each in range(beam.movers.count):
            mover = beam.movers.cards[each]
            size, targets = mover.covered + 1, mover.targets & (COLUMNS if mover.covered else -1)
            if mover.source == TALON:
                size = popcount(board.stock & (2 << table.slot_of[mover.card]) - 1)
            elif mover.source >= FIRST_FOUNDATION:
                continue  # taking back so seldom shortens a line that it only crowds the beam
            elif size < board.height[mover.source]:
                # Part of a run moves only to let the card under it go home.
                targets &= -1 if homes(table, board, board.under[mover.card] + 0) else ~COLUMNS
            move = mover.source | size << 2 * PILE_BITS
            _try(beam, nodes, children, index, seen, row << MOVE_BITS | move, targets)
    return int(beam.cursor - first)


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
        _play(beam.table, node, move)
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
def _play(table: Record, node: Record, move: int) -> None:
    """Make the move and the draws before it."""
    source, target = move & _PILE, move >> PILE_BITS & _PILE
    board, size = node.board, (move & (1 << MOVE_BITS) - 1) >> 2 * PILE_BITS
    if source == TALON:
        slots = board.stock
        for _ in range(size - 1):
            slots &= slots - 1
        draws, turns_over = draws_to(table, board, trailing_zeros(slots))
        node.length += draws - turns_over
        card, size = table.slot_card[trailing_zeros(slots)] + 0, 1
    else:
        card = first_of_run(board, source, size)
    shift(table, board, card, source, target, size)
    node.length += 1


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

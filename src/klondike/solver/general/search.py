"""Cyclic best-first search: each layer in turn expands its most promising board.

So it dives like a greedy player, yet keeps coming back to its early choices. Nothing is ever
dropped, so an empty frontier proves a loss.
"""

from typing import Any

from klondike.kernels import kernel, step
from klondike.kernels.board import FIRST_FOUNDATION
from klondike.kernels.codes import Record
from klondike.kernels.play import first_of_run, hop_target, shift
from klondike.solver.general.frontier import END, LAYERS, MAX_MOVES_AT_ONCE, pop
from klondike.solver.general.key import key_of
from klondike.solver.general.queueing import queue_moves
from klondike.solver.outcomes import FULL, LOST, PAUSED, WON

_SPREAD = -0x61C8864680B583EB


@kernel
def explore(searches: Any, nodes: Any, entries: Any, index: Any, pause: int) -> int:
    """Go on until `pause` nodes are stored. `nodes[0]` is the start; a win is the last node."""
    search = searches[0]
    if search.nodes == 0:
        _admit(search, nodes, entries, index)
    while search.waiting:
        if search.nodes >= pause:
            return PAUSED
        if search.nodes == len(nodes) or search.entries + MAX_MOVES_AT_ONCE > len(entries):
            return FULL
        chosen = pop(search, entries, search.layer)
        if chosen != END:
            node, entry = nodes[search.nodes], entries[chosen]
            nodes[search.nodes] = nodes[entry.node]
            node.entry = chosen
            make(search.table, node.board, entry)
            if not _admit(search, nodes, entries, index):
                continue
            if node.board.away <= search.table.spared:
                return WON
            # A card going home from a column brings nothing out, yet the dive should go on.
            if entry.source < FIRST_FOUNDATION <= entry.target and search.unseen == search.layer:
                continue
        search.layer = search.layer - 1 if search.layer else LAYERS - 1
    return LOST


@step
def make(table: Record, board: Record, entry: Record) -> None:
    source, size = entry.source + 0, entry.covered + 1
    if entry.target >= FIRST_FOUNDATION and size > 1:
        refuge = hop_target(table, board, source, size - 1)
        shift(table, board, first_of_run(board, source, size - 1), source, refuge, size - 1)
        size = 1
    shift(table, board, entry.card + 0, source, entry.target + 0, size)


@step
def _admit(search: Record, nodes: Any, entries: Any, index: Any) -> bool:
    """Keep the node at the end of `nodes` and queue its moves, unless its key has been seen."""
    if not is_new(search, nodes, index):
        return False
    queue_moves(search, entries, nodes[search.nodes - 1])
    return True


@step
def is_new(search: Record, nodes: Any, index: Any) -> bool:
    """Whether the key of the node at the end of `nodes` is a new one. If so, the node is kept."""
    node = nodes[search.nodes]
    mixed = 0
    for word, value in enumerate(key_of(search.table, node.board)):
        node.key[word] = value
        mixed = (mixed ^ mixed >> 32 ^ value) * _SPREAD
    row = (mixed ^ mixed >> 32) * _SPREAD >> 32 & len(index) - 1
    while index[row]:
        key, other = node.key, nodes[index[row] - 1].key
        if key[0] == other[0] and key[1] == other[1] and key[2] == other[2] and key[3] == other[3]:
            return False
        row = row + 1 & len(index) - 1
    search.nodes += 1
    index[row] = search.nodes
    return True

"""The memory of a search: its nodes, its queue, and the tables that it has met."""

from typing import Any

import numpy as np

from klondike.kernels import step
from klondike.player.search.features import FEATURE_FIELDS
from klondike.player.search.moves import MOVE_FIELDS
from klondike.player.search.network import NETWORK_FIELDS
from klondike.player.search.table import MOST_CARDS, TABLE, Table, fingerprint

MAX_NODES = 6000
SPARE = MAX_NODES
"""A node that is part of no search."""
MAX_CANDIDATES = 16
_SLOT_BITS = 15

Nodes = Any
"""An array of tables. A search starts from the first and fills in the others."""

Workspace = Any
WORKSPACE = np.dtype(
    [
        *NETWORK_FIELDS,
        *FEATURE_FIELDS,
        *MOVE_FIELDS,
        ("node_count", "i8"),
        ("nodes_made", "i8"),  # by all replies so far
        ("queue", "i4", MAX_NODES),
        ("queue_size", "i8"),
        ("seen", "i8", 1 << _SLOT_BITS),
        ("least_spent", "i2", 1 << _SLOT_BITS),
        ("searches", "i8"),
        ("random", "i8"),
        ("shuffled", "i1", MOST_CARDS),
        ("shuffled_count", "i8"),
        ("shortlist", "i4", MAX_CANDIDATES),
        ("worths", "f8", MAX_CANDIDATES),
    ],
    align=True,
)


def allocate(seed: int) -> tuple[Nodes, Any]:
    """Memory for one search at a time: its nodes, and an array of one workspace."""
    spaces = np.zeros(1, WORKSPACE)
    spaces["random"] = seed % 2**63
    return allocate_nodes(), spaces


def allocate_nodes() -> Nodes:
    return np.empty(MAX_NODES + 1, TABLE)


@step
def is_new(space: Workspace, table: Table, price: float) -> bool:
    """Where moves have a price, a cheaper way to a table is new too."""
    key = fingerprint(table)
    slot = key >> (64 - _SLOT_BITS) & ((1 << _SLOT_BITS) - 1)
    # Adding the search's number saves clearing the slots between searches.
    is_known = space.seen[slot] == key + space.searches
    if is_known and not (price and table.spent < space.least_spent[slot]):
        return False
    space.seen[slot], space.least_spent[slot] = key + space.searches, table.spent
    return True


@step
def push(nodes: Nodes, space: Workspace, index: int) -> None:
    hole = space.queue_size
    space.queue_size += 1
    while hole and nodes[space.queue[(hole - 1) // 2]].priority < nodes[index].priority:
        space.queue[hole] = space.queue[(hole - 1) // 2]
        hole = (hole - 1) // 2
    space.queue[hole] = index


@step
def pop(nodes: Nodes, space: Workspace) -> int:
    queue = space.queue
    space.queue_size -= 1
    first, last, hole = queue[0], queue[space.queue_size], 0
    while 2 * hole + 1 < space.queue_size:
        child = 2 * hole + 1
        if child + 1 < space.queue_size:
            child += nodes[queue[child + 1]].priority > nodes[queue[child]].priority
        if nodes[queue[child]].priority <= nodes[last].priority:
            break
        queue[hole] = queue[child]
        hole = child
    queue[hole] = last
    return int(first)

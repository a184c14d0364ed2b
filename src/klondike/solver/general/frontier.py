"""The moves waiting to be tried: for each count of cards still to bring out, a bucket queue."""

from typing import Any

import numpy as np

from klondike.kernels import step
from klondike.kernels.board import BOARD, TABLE
from klondike.kernels.codes import Record
from klondike.solver.moves import MOVERS

LAYERS = 104
"""More than the cards that two packs can have face down and in the talon."""
BUCKETS = 4096
MAX_MOVES_AT_ONCE = 512
END = 0
"""Entry 0 is never used, so that zeroed memory is an empty queue."""

ENTRY = np.dtype(
    [
        ("next", "i4"),
        ("node", "i4"),
        ("score", "i2"),
        ("card", "i1"),
        ("source", "i1"),
        ("target", "i1"),
        ("covered", "i1"),
    ],
    align=True,
)

NODE = np.dtype([("board", BOARD), ("key", "i8", 4), ("entry", "i4")], align=True)

SEARCH = np.dtype(
    [
        ("table", TABLE),
        ("nodes", "i8"),
        ("entries", "i8"),
        ("waiting", "i8"),
        ("layer", "i8"),
        ("movers", MOVERS),  # of the board in hand: the cards that can move,
        ("blocked", "i8"),  # the readings of the runs that hide cards and have no place,
        ("unseen", "i8"),  # and its cards still face down or in the talon
        ("best", "i4", LAYERS),
        ("head", "i4", (LAYERS, BUCKETS)),
    ],
    align=True,
)


@step
def push(search: Record, entries: Any, layer: int, priority: int) -> None:
    """Queue the entry that was just written at the end of `entries`."""
    bucket = min(max(priority + BUCKETS // 2, 0), BUCKETS - 1)
    entries[search.entries].next = search.head[layer, bucket]
    search.head[layer, bucket] = search.entries
    search.best[layer] = max(search.best[layer], bucket)
    search.entries += 1
    search.waiting += 1


@step
def pop(search: Record, entries: Any, layer: int) -> int:
    bucket = search.best[layer] + 0
    while bucket and search.head[layer, bucket] == END:
        bucket -= 1
    search.best[layer] = bucket
    entry = search.head[layer, bucket]
    if entry != END:
        search.head[layer, bucket] = entries[entry].next
        search.waiting -= 1
    return int(entry)

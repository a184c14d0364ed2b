"""Tables of what is known about nodes. They hold whole keys, so never mistake one for another.

A row is a key, a tag with the rest of the key, and the talon slots from which play has been tried
and lost. The real game's table keeps every row. Easier games share a small one, and overwrite.
"""

from typing import Any

from klondike.kernels import bit_length, hot_step, kernel, prefetch, trailing_zeros
from klondike.kernels.codes import Record
from klondike.kernels.masks import heights_of
from klondike.solver.onepack.state import COUNT_BITS

KEY, TAG, TRIED, ROW_WORDS = range(4)
UNSEEN = -1

_SPREAD = -0x61C8864680B583EB
_IN_USE = 1 << 11
_GAME_SHIFT = 12
_ROWS_IN_CACHE = 1 << 15


@hot_step
def _key(counts: int, stock: int, home: int) -> int:
    # The two slots that only a pack with jokers fills go above the counts.
    return stock >> 24 << 61 | counts << 40 | (stock & 0xFFFFFF) << 16 | heights_of(home)


@hot_step
def _tag(walk: Record, node: Record, recycles: int) -> int:
    return int(walk.game << _GAME_SHIFT | _IN_USE | bit_length(node.ordered) << 6 | recycles)


@hot_step
def _identify(walk: Record, node: Record, recycles: int) -> tuple[int, int]:
    return _key(node.counts, node.stock, node.home), _tag(walk, node, recycles)


@hot_step
def _first_row(table: Any, key: int, tag: int) -> int:
    # The game's number is left out, so that a search is the same whatever came before it.
    mixed = (key ^ key >> 29) * _SPREAD + (tag & _IN_USE - 1)
    return (mixed ^ mixed >> 32) * _SPREAD >> 32 & len(table) - 1


@hot_step
def _row(table: Any, key: int, tag: int) -> int:
    """The row that holds this key, or the one where it would go."""
    row, last = _first_row(table, key, tag), len(table) - 1
    if not tag >> _GAME_SHIFT:
        while table[row, TAG] and (table[row, KEY] != key or table[row, TAG] != tag):
            row = row + 1 & last
    return row


@hot_step
def look_up(table: Any, walk: Record, node: Record, recycles: int) -> int:
    """The first ordered slots with which this node is known to lose, or UNSEEN."""
    key, tag = _identify(walk, node, recycles)
    row = _row(table, key, tag)
    return int(table[row, TRIED]) if table[row, KEY] == key and table[row, TAG] == tag else UNSEEN


@hot_step
def fetch_ahead(deal: Record, table: Any, walk: Record, node: Record) -> None:
    """Start loading the rows that the node's moves most likely lead to, all at the same time."""
    if len(table) <= _ROWS_IN_CACHE:
        return
    tag = _tag(walk, node, node.recycles)
    for index in range(node.next_move, node.end_move):
        move = walk.moves[index]
        origin, is_base = int(deal.origin[trailing_zeros(move.card)]), bool(move.card & node.bases)
        counts = node.counts - (is_base << COUNT_BITS * origin)
        stock = node.stock if is_base else node.stock & ~(1 << origin)
        row = _first_row(table, _key(counts, stock, move.home | move.card * move.goes_home), tag)
        prefetch(table, row)
        prefetch(table, row + 2)


@hot_step
def record(table: Any, walk: Record, node: Record, tried: int) -> None:
    key, tag = _identify(walk, node, node.recycles)
    row = _row(table, key, tag)
    if table[row, KEY] != key or table[row, TAG] != tag:
        walk.entries += 1
    else:
        tried |= table[row, TRIED]
    table[row, KEY], table[row, TAG], table[row, TRIED] = key, tag, tried


@kernel
def copy_rows(rows: Any, table: Any) -> None:
    for index in range(len(rows)):
        if rows[index, TAG]:
            row = _row(table, rows[index, KEY], rows[index, TAG])
            for word in range(ROW_WORDS):
                table[row, word] = rows[index, word]

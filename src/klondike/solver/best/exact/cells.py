"""The light moves: a card that is free of the deal goes home, or one comes back.

They are made only just before a lasting move that needs them. A *cell* is a position that they
reach from the node in hand.
"""

from typing import Any

from klondike.kernels import hot_step, popcount, step, trailing_zeros
from klondike.kernels.codes import Record
from klondike.kernels.masks import (
    KINGS,
    ONE_RANK,
    cards_of,
    due_home,
    either,
    heights_of,
    lowest,
    never_needed,
    outnumber,
    tops_of,
)
from klondike.solver.best.exact.twins import covered, hops_behind, laid, lifted, twin_of

_TAKING_BACK = 2


@hot_step
def lying_in(search: Record, stand: Record, home: int, talon: int) -> int:
    """The cards that were moved onto another or into a space, and are still in a column."""
    return int(search.pack & ~(stand.dealt | home | talon))


@hot_step
def flood(search: Record, stands: Any, talon: int, bound: int) -> int:
    """List the cells that the first leads to, each with its lasting moves, and count them."""
    cells = search.cells
    settled = never_needed(cells[0].home) | ~search.may_come_back
    search.cell_at[heights_of(cells[0].home)] = 0
    count, index = 1, 0
    while index < count:
        cell = cells[index]
        stand, home, twins = stands[cell.stand], cell.home, cell.twins
        lying = lying_in(search, stand, home, talon)
        showing = lying | stand.bases
        room = cards_of(outnumber(showing, lying << ONE_RANK))
        has_space = popcount(lying & KINGS) < stand.cleared
        placed = room >> ONE_RANK | (KINGS if has_space else 0)
        due, hidden = due_home(home), covered(twins, lying)
        lasting = stand.bases ^ stand.bottoms
        evictable = 0 if has_space else stand.bottoms & placed
        cell.to_column = placed & (lasting | talon) | evictable
        cell.to_home = due & (talon | lasting & room & ~hidden)
        cell.after_hop = due & lasting & room & hidden

        leaving = due & room & (lying | stand.bottoms)
        while leaving:
            card = lowest(leaving)
            leaving ^= card
            left = cell.stand - (search.stride[trailing_zeros(card)] if card & stand.bases else 0)
            spent = cell.spent + (card & hidden != 0)
            if spent + stands[left].moves < bound:
                # Once it has gone, its twin has a choice of places.
                helped = twin_of(card) if twins & cards_of(either(card)) else 0
                after = left, home | card, lifted(twins, card, lying), spent
                count = _reach(search, count, index, after, card, 0, ~helped)

        spent = cell.spent + _TAKING_BACK
        returning = tops_of(home) & ~settled if spent + stand.moves < bound else 0
        returning &= placed | KINGS
        while returning:
            card = lowest(returning)
            returning ^= card
            if card & placed:
                after = cell.stand, home ^ card, laid(twins, card, lying, showing), spent
                helped = cards_of(either(card)) >> ONE_RANK | (evictable if card & KINGS else 0)
                count = _reach(search, count, index, after, card, 0, ~helped)
                continue
            bottoms = evictable
            while bottoms:
                bottom = lowest(bottoms)
                bottoms ^= bottom
                left = cell.stand - search.stride[trailing_zeros(bottom)]
                after = left, home ^ card, laid(twins, bottom, lying, showing), spent + 1
                count = _reach(search, count, index, after, card, bottom, 0)
        index += 1
    return count


@step
def _reach(
    search: Record,
    count: int,
    parent: int,
    after: tuple[int, int, int, int],
    card: int,
    evicted: int,
    unaided: int,
) -> int:
    """Note a light move from the parent cell, and return the new number of cells.

    The `unaided` cards go to a column no better for it, if they could before.
    """
    cells = search.cells
    stand, home, twins, spent = after
    heights = heights_of(home)
    alike = int(search.cell_at[heights])
    if alike >= count or cells[alike].home != home:
        alike = -1
    index = alike
    while index >= 0:
        cell = cells[index]
        if cell.stand == stand and cell.spent + hops_behind(cell.twins, twins) <= spent:
            if cell.spent != spent or cell.twins != twins:
                return count
            break
        index = cell.alike
    if index < 0:
        if count == search.most_cells:
            search.dropped = 1
            return count
        index = search.cell_at[heights] = count
        count += 1
        cell = cells[index]
        cell.stand, cell.home, cell.twins, cell.spent = after
        cell.parent, cell.card, cell.evicted, cell.alike = parent, card, evicted, alike
        cell.column_before = cell.home_before = cell.hop_before = 0
    if not evicted:
        cell, before = cells[index], cells[parent]
        cell.column_before |= before.to_column & unaided
        cell.home_before |= before.to_home
        cell.hop_before |= before.to_home | before.after_hop
    return count

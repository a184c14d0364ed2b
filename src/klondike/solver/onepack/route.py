"""From a won path of nodes to every card move on the way, the reversible ones included."""

from typing import Any

from klondike.kernels import kernel, step, trailing_zeros
from klondike.kernels.codes import Record
from klondike.kernels.masks import heights_of
from klondike.solver.onepack.play import make, next_home, take
from klondike.solver.onepack.room import flood
from klondike.solver.onepack.talon import reachable


@kernel
def trace_route(searches: Any, route: Any) -> int:
    """Write rows of (card's bit, whether it goes home), and count them."""
    search = searches[0]
    search.easier.path[0] = search.start[0]
    walk, node = search.real, search.easier.path[0]
    node.untried = reachable(search.deal, node)
    count = _settle(search.deal, node, route, 0)
    for depth in range(walk.depth):
        move = walk.moves[walk.path[depth].next_move - 1]
        if move.home != node.home:
            flood(search, node, 0)
            count = _walk_to(search, search.cell_at[heights_of(move.home)], route, count)
        route[count, 0], route[count, 1] = trailing_zeros(move.card), move.goes_home
        node.untried = walk.path[depth].untried
        make(search.deal, node, move)
        count = _settle(search.deal, node, route, count + 1)
    return count


@step
def _settle(deal: Record, node: Record, route: Any, count: int) -> int:
    while True:
        card = next_home(deal, node)
        if not card:
            return count
        node.home |= card
        take(deal, node, card)
        route[count, 0], route[count, 1] = trailing_zeros(card), 1
        count += 1


@step
def _walk_to(search: Record, goal: int, route: Any, count: int) -> int:
    cells = search.cells
    index = goal + 0
    while index:
        index = cells[index].parent
        count += 1
    row, index = count, goal + 0
    while index:
        row -= 1
        card = cells[index].home ^ cells[cells[index].parent].home
        route[row, 0], route[row, 1] = trailing_zeros(card), card & cells[index].home != 0
        index = cells[index].parent
    return count

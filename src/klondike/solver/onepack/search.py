"""Depth-first search over lasting moves, in the real game or an easier one.

No node can recur, so one whose moves all fail is lost for good. A new walk keeps only those
proofs, and skips them in whatever order it goes.
"""

from typing import Any

from klondike.kernels import hot_step, popcount, step
from klondike.kernels.codes import UNLIMITED, Record
from klondike.kernels.masks import KINGS, ONE_RANK, cards_of, either
from klondike.solver.onepack.moves import list_moves
from klondike.solver.onepack.play import make, settle
from klondike.solver.onepack.state import ALL_SLOTS, STOCK_SLOTS
from klondike.solver.onepack.talon import in_either_pass, reachable
from klondike.solver.onepack.transpositions import UNSEEN, fetch_ahead, look_up, record
from klondike.solver.outcomes import FULL, LOST, PAUSED, WON

_UNLISTED = -1


@step
def begin(search: Record, walk: Record, table: Any) -> int:
    """Start a walk from its `path[0]`. PAUSED if that has to be searched."""
    root = walk.path[0]
    walk.depth = 0
    root.untried = reachable(search.deal, root)
    return _arrive(search, walk, table, root, 0)


@step
def descend(search: Record, walk: Record, table: Any, pause: int) -> int:
    """Walk on. Once `pause` nodes are searched, it pauses on arriving at a new one."""
    path = walk.path
    while True:
        node = path[walk.depth]
        if node.end_move == _UNLISTED:
            if search.nodes >= pause:
                return PAUSED
            if not list_moves(search, walk, node):
                return FULL
            fetch_ahead(search.deal, table, walk, node)
        if node.next_move == node.end_move:
            record(table, walk, node, node.untried)
            if walk.depth == 0:
                return LOST
            walk.depth -= 1
            continue
        path[walk.depth + 1] = node
        child = path[walk.depth + 1]
        move = walk.moves[node.next_move]
        make(search.deal, child, move)
        node.next_move += 1
        outcome = _arrive(search, walk, table, child, node.end_move + 0)
        _pass_on_lost_moves(node, child, move)
        if outcome != LOST:
            walk.depth += 1
            if outcome == WON:
                return WON


@step
def give_up(walk: Record, depth: int) -> None:
    """The node at this depth has been proved lost by other means."""
    walk.depth = depth
    node = walk.path[depth]
    node.end_move = node.next_move


@hot_step
def _pass_on_lost_moves(node: Record, child: Record, move: Record) -> None:
    """A move that lost also loses after another, if the two can be made in either order."""
    card = move.card
    is_direct = move.home == node.home and not card & node.ghosts
    twins = cards_of(either(card))
    apart = ~(twins | twins << ONE_RANK | twins >> ONE_RANK | (KINGS if card & KINGS else 0))
    in_order = node.talon & ~node.at_hand
    apart &= ~in_order if card & in_order else -1
    is_alone = child.moved == node.moved | card and child.home == node.home | card * move.goes_home
    if not (is_direct and is_alone and node.fills_a_space == KINGS):
        apart = 0
    child.lost_home, child.lost_column = node.lost_home & apart, node.lost_column & apart
    # The walk comes back to this node only once the move has lost.
    node.lost_home |= card * (is_direct and move.goes_home)
    node.lost_column |= card * (is_direct and not move.goes_home)


@hot_step
def _arrive(search: Record, walk: Record, table: Any, node: Record, first_move: int) -> int:
    """Settle the node, and drop the talon moves that the table rules out."""
    settle(search.deal, node)
    if popcount(node.home) >= search.goal:
        return WON
    node.next_move, node.end_move, node.entered = first_move, _UNLISTED, search.nodes
    lost = look_up(table, walk, node, node.recycles)
    seen = lost != UNSEEN
    if seen:
        node.untried &= ~(lost | (lost & ALL_SLOTS) << STOCK_SLOTS)
    if node.recycles != UNLIMITED:
        lost = look_up(table, walk, node, node.recycles + 1)
        if lost != UNSEEN:
            seen = True
            slots = in_either_pass(lost)
            node.untried &= ~(slots | slots << STOCK_SLOTS)
    return LOST if seen and node.untried == 0 else PAUSED

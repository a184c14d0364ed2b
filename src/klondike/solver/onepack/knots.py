"""Searching with only the few cards that make a game hard.

In an *easier game* most cards are *ghosts*. A ghost must be able to move once, as a real card
must. From then on it needs no place, takes a card on it even while at home, and lets the cards
under it on a foundation come back. So moving a ghost never hurts, and only the other cards, the
*knot*, are searched. Whatever wins the real game wins an easier one: a loss there is a proof.
"""

from typing import Any

from klondike.kernels import step
from klondike.kernels.codes import Record
from klondike.kernels.masks import ALL
from klondike.solver.onepack.blame import blame_path, follow_path
from klondike.solver.onepack.search import begin, descend
from klondike.solver.onepack.state import STOCK_SLOTS
from klondike.solver.outcomes import PAUSED, WON

_SHORTEST_WALK, _MOST_WALKS = 100, 3
_GUIDED = 100


@step
def trial(search: Record, memo: Any, depth: int, knot: int, nodes: int) -> int:
    """Search the game in which only these cards are real. The first walk follows the last win."""
    walks, walk = max(1, min(nodes // _SHORTEST_WALK, _MOST_WALKS)), search.easier
    search.games += 1
    walk.game, walk.guided = search.games, _GUIDED
    for _ in range(walks):
        search.nodes += 1
        _set_out(search, depth, ALL & ~knot)
        outcome = begin(search, walk, memo)
        if outcome == PAUSED:
            pause = min(search.nodes + nodes // walks, search.node_limit)
            outcome = descend(search, walk, memo, pause)
        if outcome == WON:
            follow_path(search, walk)
        if outcome != PAUSED:
            return outcome
        blame_path(search, walk)
        walk.guided = 0
    return PAUSED


@step
def _set_out(search: Record, depth: int, ghosts: int) -> None:
    search.easier.path[0] = search.real.path[depth] if depth else search.start[0]
    deal, root = search.deal, search.easier.path[0]
    root.ghosts, root.lost_home, root.lost_column = ghosts & ~deal.absent, 0, 0
    if deal.draw == 1 and root.ordered:
        # Drawn one at a time, the other cards keep their order wherever a ghost is.
        root.at_hand = root.talon & ghosts
        for slot in range(STOCK_SLOTS):
            if deal.slot_card[slot] & ghosts:
                root.ordered ^= 1 << slot

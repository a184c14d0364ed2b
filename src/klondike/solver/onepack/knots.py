"""Searching with only the few cards that make a game hard.

In an *easier game* most cards are *ghosts*. A ghost must be able to move once, as a real card
must. From then on it needs no place, takes a card on it even while at home, and lets the cards
under it on a foundation come back. So moving a ghost never hurts, and only the other cards, the
*knot*, are searched. Whatever wins the real game wins an easier one: a loss there is a proof.
"""

from typing import Any

from klondike.kernels import step
from klondike.kernels.codes import Record
from klondike.solver.onepack.blame import stuck_at
from klondike.solver.onepack.search import begin, descend, give_up
from klondike.solver.onepack.state import STOCK_SLOTS
from klondike.solver.onepack.transpositions import WINNABLE, record
from klondike.solver.outcomes import LOST, PAUSED, WON

_LEAST_WAIT, _MOST_WAIT, _MISSES_A_WAIT = 2, 16, 8
"""After a check in vain, the real walk goes on for some times its cost: more after more misses."""


@step
def check_knots(search: Record, memo: Any) -> None:
    """Leave the part of the real walk's path that a knot proves lost."""
    walk, before = search.real, search.nodes + 0
    depth = stuck_at(walk, search.checked)
    if _is_knotted(search, memo, depth, search.knot_count):
        while depth and _is_knotted(search, memo, depth - 1, 1):
            depth -= 1
        give_up(walk, depth)
        search.misses //= 2
        # Its neighbours are likely to be lost too, so the very next node is checked.
        search.checked = search.next_check = search.nodes + 1
    else:
        search.misses += 1
        wait = min(_LEAST_WAIT + search.misses // _MISSES_A_WAIT, _MOST_WAIT)
        search.checked = search.nodes
        search.next_check = search.nodes + 1 + wait * (search.nodes - before)


@step
def _is_knotted(search: Record, memo: Any, depth: int, knots: int) -> bool:
    """Whether one of the first so many knots proves the real node at this depth lost."""
    for index in range(knots):
        ghosts, game = search.knot_ghosts[index], search.knot_game[index]
        if try_easier(search, memo, depth, ghosts, game, search.check_nodes) == LOST:
            put_first(search, index, ghosts, game)
            return True
    return False


@step
def put_first(search: Record, index: int, ghosts: int, game: int) -> None:
    """Put this knot at the head of the list, in place of the one at `index`."""
    for later in range(index, 0, -1):
        search.knot_ghosts[later] = search.knot_ghosts[later - 1]
        search.knot_game[later] = search.knot_game[later - 1]
    search.knot_ghosts[0], search.knot_game[0] = ghosts, game


@step
def try_easier(search: Record, memo: Any, depth: int, ghosts: int, game: int, nodes: int) -> int:
    """Search an easier game from the real node at this depth, for about so many nodes."""
    if search.nodes >= search.node_limit:
        return PAUSED
    search.nodes += 1
    deal, walk = search.deal, search.easier
    walk.game = game
    walk.path[0] = search.real.path[depth]
    root = walk.path[0]
    root.ghosts = ghosts & ~deal.absent
    if deal.draw == 1 and root.ordered:
        # Drawn one at a time, the other cards keep their order wherever a ghost is.
        root.at_hand = root.talon & ghosts
        for slot in range(STOCK_SLOTS):
            if deal.slot_card[slot] & ghosts:
                root.ordered ^= 1 << slot
    outcome = begin(search, walk, memo)
    if outcome == PAUSED:
        outcome = descend(search, walk, memo, min(search.nodes + nodes, search.node_limit))
    if outcome == WON:
        for on_the_way in range(walk.depth):
            record(memo, walk, walk.path[on_the_way], WINNABLE)
    return outcome

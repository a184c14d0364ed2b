"""What to try, and for how long: ever longer walks through the game, and between them a knot."""

from typing import Any

from klondike.kernels import kernel, step
from klondike.kernels.codes import UNLIMITED, Record
from klondike.solver.onepack.blame import blame_path
from klondike.solver.onepack.knots import trial
from klondike.solver.onepack.refining import check_path, refine
from klondike.solver.onepack.search import begin, descend
from klondike.solver.onepack.state import MAX_DEPTH
from klondike.solver.outcomes import PAUSED, WON

CROWDED = -1
"""The table must grow before the walk goes on."""

OPENING, STARTING, WALKING, REFINING, ONE_TRIAL = range(5)
"""The phases of a round. The last is no part of one: it tries an easier game, and stops."""

_NOISE = 100
_FIRST_DIVES, _LATER_DIVES, _SHORTEST_DIVE = 12, 5, 55
_GROWTH_PER_CENT = 130
_MOST_FOR_A_KNOT = 12_000
_CHECKED_WALK = 120_000
"""Shorter walks are not checked against knots: most games are sooner exhausted without."""


@kernel
def advance(searches: Any, table: Any, memo: Any, pause: int) -> tuple[int, int]:
    """Go on until about `pause` nodes in all. Returns the outcome and that count."""
    search = searches[0]
    round_, outcome = search.round, PAUSED
    while outcome == PAUSED and search.nodes < pause:
        if round_.phase == OPENING:
            # Many a loss shows even when every card is a ghost.
            outcome = refine(search, memo, round_.knot)
            round_.phase, round_.dives = STARTING, _dives(search, _FIRST_DIVES)
        elif round_.phase == STARTING:
            outcome = _start_walk(search, table)
        elif round_.phase == WALKING:
            outcome = _walk(search, table, memo, pause)
        elif round_.phase == REFINING:
            outcome = _refine(search, memo)
        else:
            return trial(
                search, memo, round_.knot.depth, round_.knot.cards, pause - search.nodes
            ), search.nodes
    return outcome, search.nodes


@step
def _dives(search: Record, wanted: int) -> int:
    """A round opens with short walks, which learn from each other. With few passes they do not."""
    return wanted if search.start[0].recycles == UNLIMITED else 0


@step
def _start_walk(search: Record, table: Any) -> int:
    round_, walk = search.round, search.real
    dive = min(round_.effort, _SHORTEST_DIVE + round_.effort // 30)
    round_.phase, round_.end = WALKING, search.nodes + (dive if round_.dives else round_.effort)
    walk.path[0] = search.start[0]
    return begin(search, walk, table)


@step
def _walk(search: Record, table: Any, memo: Any, pause: int) -> int:
    round_, walk = search.round, search.real
    if search.nodes < round_.end:
        if round_.effort > _CHECKED_WALK:
            if search.nodes >= round_.next_check:
                check_path(search, memo)
            pause = min(pause, round_.next_check)
        # A walk records only nodes that it has searched, or is on.
        room = len(table) * 5 // 8 - walk.entries - MAX_DEPTH
        end = min(search.nodes + room, min(pause, round_.end))
        return descend(search, walk, table, end) if room > 0 else CROWDED
    blame_path(search, walk)
    walk.noise = _NOISE
    if round_.dives:
        round_.phase, round_.dives = STARTING, round_.dives - 1
    else:
        round_.phase, round_.end = REFINING, search.nodes + _nodes_for_a_knot(search)
    return PAUSED


@step
def _nodes_for_a_knot(search: Record) -> int:
    """A knot is mostly found soon or never, and with few passes seldom."""
    effort = search.round.effort
    if search.start[0].recycles != UNLIMITED:
        return int(effort // 7)
    return int(effort // 3 + min(6 * effort, _MOST_FOR_A_KNOT))


@step
def _refine(search: Record, memo: Any) -> int:
    round_ = search.round
    if search.nodes >= round_.end:
        round_.phase, round_.dives = STARTING, _dives(search, _LATER_DIVES)
        round_.effort = round_.effort * _GROWTH_PER_CENT // 100 + 1
        return PAUSED
    outcome = refine(search, memo, round_.knot)
    if outcome == WON:
        _take_over_win(search.real, search.easier)
    return outcome


@step
def _take_over_win(walk: Record, easier: Record) -> None:
    walk.depth = easier.depth
    for depth in range(easier.depth):
        made = easier.path[depth].next_move - 1
        walk.path[depth], walk.moves[made] = easier.path[depth], easier.moves[made]
    walk.path[walk.depth] = easier.path[walk.depth]

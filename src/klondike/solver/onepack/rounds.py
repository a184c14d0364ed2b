"""What to try, and for how long: ever longer walks, with a new knot after each."""

from typing import Any

from klondike.kernels import kernel, step
from klondike.kernels.codes import Record
from klondike.kernels.masks import ALL, never_needed
from klondike.solver.onepack.blame import blame_path, forgive_path, stuck_at
from klondike.solver.onepack.groups import GROUPS, first_group, group_at, shuffle_ranks
from klondike.solver.onepack.knots import check_knots, put_first, try_easier
from klondike.solver.onepack.search import begin, descend
from klondike.solver.onepack.state import KNOTS_KEPT, MAX_DEPTH
from klondike.solver.outcomes import LOST, PAUSED, WON

CROWDED = -1
"""The table must grow before the walk goes on."""

STARTING, WALKING, SHRINKING, TRYING, ONE_TRIAL = range(5)
"""The phases of a round. The last is no part of one: it tries an easier game, and stops."""

_NOISE = 100
# Nodes for a trial, and for checking a node against a knot. The limits keep the clock in view.
_LEAST_FOR_A_TRIAL, _MOST_FOR_A_TRIAL, _MOST_FOR_A_CHECK, _TRIAL_SLICE = 15, 20_000, 3000, 50_000
_SHORTEST_WALK, _MOST_WALKS = 35, 12
_FIRST_DIVES, _LATER_DIVES, _SHORTEST_DIVE = 12, 5, 55


@kernel
def advance(searches: Any, table: Any, memo: Any, pause: int) -> tuple[int, int]:
    """Go on until about `pause` nodes in all. Returns the outcome and that count."""
    search = searches[0]
    outcome = PAUSED
    while outcome == PAUSED and search.nodes < pause:
        phase = search.round.phase
        if phase == STARTING:
            outcome = _start_walk(search, table, memo)
        elif phase == WALKING:
            outcome = _walk(search, table, memo, pause)
        elif phase == SHRINKING:
            outcome = _shrink_knot(search, memo)
        elif phase == TRYING:
            outcome = _try_knot(search, memo)
        else:
            search.games += 1
            return _trial(search, memo, search.round.ghosts, pause - search.nodes), search.nodes
    return outcome, search.nodes


@step
def _trial_nodes(round_: Record) -> int:
    """Nodes for one trial. Knots seldom help with few passes, or once they have failed for long."""
    effort = round_.effort
    share = effort // 200 if round_.has_pass_limit else min(effort // 30, 1000 + effort // 300)
    return int(min(_LEAST_FOR_A_TRIAL + share, _MOST_FOR_A_TRIAL))


@step
def _is_diving(round_: Record) -> bool:
    """A round opens with short walks, which learn from each other. With few passes they do not."""
    dives = _LATER_DIVES if round_.number else _FIRST_DIVES
    return bool(round_.dives < dives and not round_.has_pass_limit)


@step
def _start_walk(search: Record, table: Any, memo: Any) -> int:
    round_, walk = search.round, search.real
    round_.phase, round_.left = WALKING, search.nodes + round_.effort
    search.check_nodes = min(_trial_nodes(round_) + 60, _MOST_FOR_A_CHECK)
    if _is_diving(round_):
        round_.left = search.nodes + min(round_.effort, _SHORTEST_DIVE + round_.effort // 30)
    if round_.number or round_.dives:
        walk.noise = _NOISE
    walk.path[0] = search.start[0]
    outcome = begin(search, walk, table)
    if outcome == PAUSED and search.games == 0:
        # Many a loss shows even when every card is a ghost.
        search.games += 1
        if try_easier(search, memo, walk.depth, ALL, search.games, search.check_nodes) == LOST:
            return LOST
    return outcome


@step
def _walk(search: Record, table: Any, memo: Any, pause: int) -> int:
    walk, end = search.real, min(pause, search.round.left)
    if search.nodes >= search.round.left:
        _end_walk(search)
        return PAUSED
    # A walk records only nodes that it has searched, or is on.
    room = len(table) * 5 // 8 - walk.entries - MAX_DEPTH
    if room <= 0:
        return CROWDED
    if search.knot_count:
        if search.nodes >= search.next_check:
            check_knots(search, memo)
        end = min(end, search.next_check)
    return descend(search, walk, table, min(search.nodes + room, end))


@step
def _end_walk(search: Record) -> None:
    """By turns, seek the knot of the whole game and that of the place where the walk is stuck."""
    round_, walk = search.round, search.real
    blame_path(search, walk)
    if _is_diving(round_):
        round_.phase, round_.dives = STARTING, round_.dives + 1
        return
    round_.dives = 0
    round_.depth = stuck_at(walk, search.nodes - round_.effort // 2) if round_.number % 2 else 0
    home = walk.path[round_.depth].home
    round_.phase, round_.ghosts = SHRINKING, home & never_needed(home)
    shuffle_ranks(round_)
    round_.group = first_group(round_)


@step
def _shrink_knot(search: Record, memo: Any) -> int:
    """Make ghosts of the next group, unless that lets the game be won quickly."""
    round_ = search.round
    if round_.group == GROUPS:
        # A knot of the whole game is worth a long search, since it may settle everything.
        longer = 0 if round_.depth or round_.has_pass_limit else round_.effort // 2
        round_.phase, round_.left = TRYING, 4 * _trial_nodes(round_) + longer
        search.games += 1
        return PAUSED
    cards, whole = group_at(round_)
    round_.group += 1
    # With no real card beside them, they were tried as part of a larger group.
    if cards & ~round_.ghosts and whole & ~cards & ~round_.ghosts:
        search.games += 1
        outcome = _trial(search, memo, round_.ghosts | cards, _trial_nodes(round_))
        if outcome == LOST and round_.depth == 0:
            return LOST
        if outcome != WON:
            round_.ghosts |= cards
    return PAUSED


@step
def _try_knot(search: Record, memo: Any) -> int:
    """Search the knot at length, and keep it for later walks to check their nodes against."""
    round_ = search.round
    outcome = _trial(search, memo, round_.ghosts, min(round_.left, _TRIAL_SLICE))
    round_.left -= _TRIAL_SLICE
    if outcome == LOST and round_.depth == 0:
        return LOST
    if outcome != PAUSED or round_.left <= 0:
        search.knot_count = min(search.knot_count + 1, KNOTS_KEPT)
        put_first(search, search.knot_count - 1, round_.ghosts, search.games)
        round_.earlier[round_.number % KNOTS_KEPT] = round_.ghosts
        round_.number += 1
        round_.phase, round_.effort = STARTING, round_.effort * round_.growth // 100 + 1
    return PAUSED


@step
def _trial(search: Record, memo: Any, ghosts: int, nodes: int) -> int:
    """Search an easier game. Several short walks that learn from each other find a win best."""
    walks = max(1, min(nodes // _SHORTEST_WALK, _MOST_WALKS))
    outcome = PAUSED
    for _ in range(walks):
        if outcome == PAUSED and search.nodes < search.node_limit:
            depth = search.round.depth
            outcome = try_easier(search, memo, depth, ghosts, search.games, nodes // walks)
            if outcome == PAUSED:
                blame_path(search, search.easier)
            elif outcome == WON:
                forgive_path(search, search.easier)
    return outcome

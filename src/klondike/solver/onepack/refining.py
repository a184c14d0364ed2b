"""Finding a knot, from no cards upwards.

While the easier game can be won, the knot gains the twins that first make it hard to win. Once it
is too large to decide, it starts afresh or loses every card that it can do without. A trial that
misses a win only adds cards that are not needed, so no such slip spoils what has been learnt.
"""

from typing import Any

from klondike.kernels import popcount, step, trailing_zeros
from klondike.kernels.codes import Record
from klondike.kernels.masks import ALL, ONE_RANK, cards_of, either, lowest
from klondike.solver.onepack.blame import stuck_at
from klondike.solver.onepack.knots import trial
from klondike.solver.onepack.moves import random_below
from klondike.solver.onepack.search import give_up
from klondike.solver.outcomes import LOST, PAUSED, WON

_TESTING, _GROWING, _SHRINKING = range(3)

_FIRST_TRIAL, _LONGEST_TRIAL = 70, 500
"""Nodes for a trial. The limit keeps the clock in view."""
_TRIALS_A_TEST, _TRIALS_A_LOCAL_TEST = 100, 3
_FRESH_STARTS_PER_CENT = 40
_NODES_A_CHECK = 300


@step
def refine(search: Record, memo: Any, knot: Record) -> int:
    """Make one trial. LOST proves a loss, and WON means that a game without ghosts was won."""
    nodes = min(_FIRST_TRIAL + knot.tests * (knot.tests + 60) // 30, _LONGEST_TRIAL)
    if knot.phase == _TESTING:
        trials = _TRIALS_A_LOCAL_TEST if knot.depth else _TRIALS_A_TEST
        return _test(search, memo, knot, trials * nodes)
    if knot.phase == _GROWING:
        outcome = _grow(search, memo, knot, nodes)
    else:
        outcome = _shrink(search, memo, knot, nodes)
    return PAUSED if outcome == WON else outcome


@step
def check_path(search: Record, memo: Any) -> None:
    """Take the real walk back from where it is stuck, as far as knots prove its path lost."""
    round_, walk = search.round, search.real
    knot, end, wait = round_.local, search.nodes + _NODES_A_CHECK, 3 * _NODES_A_CHECK
    knot.depth, knot.phase, knot.tests = stuck_at(walk, round_.checked), _TESTING, 0
    outcome = PAUSED
    while knot.depth and search.nodes < end and outcome != WON:
        outcome = refine(search, memo, knot)
        if outcome == LOST:
            give_up(walk, knot.depth)
            knot.depth, knot.phase = knot.depth - 1, _TESTING
            # Its neighbours are likely to be lost too.
            end, wait = search.nodes + _NODES_A_CHECK, _NODES_A_CHECK // 3
    round_.checked, round_.next_check = search.nodes + 1, search.nodes + wait


@step
def _test(search: Record, memo: Any, knot: Record, nodes: int) -> int:
    outcome, others = (
        trial(search, memo, knot.depth, knot.cards, nodes),
        ALL & ~knot.cards & ~search.deal.absent,
    )
    knot.tests += 1
    if outcome == WON and others:
        knot.phase, knot.suspects, knot.won_with = _GROWING, others, knot.cards
        return PAUSED
    if outcome == PAUSED and random_below(search, 100) < _FRESH_STARTS_PER_CENT:
        knot.cards = 0
    elif outcome == PAUSED and knot.cards:
        knot.phase, knot.suspects, knot.group_size = _SHRINKING, knot.cards, ONE_RANK
    return outcome


@step
def _grow(search: Record, memo: Any, knot: Record, nodes: int) -> int:
    """Narrow the suspects down to one pair of twins, by trying two in five of them."""
    some = 0
    for _ in range(max(1, 2 * popcount(either(knot.suspects)) // 5)):
        some |= knot.suspects & cards_of(_any_of(search, either(knot.suspects & ~some)))
    outcome = PAUSED
    if some != knot.suspects:
        outcome = trial(search, memo, knot.depth, knot.won_with | some, nodes)
    if outcome == LOST:
        knot.cards = knot.won_with | some
        return outcome
    if outcome == WON:
        knot.won_with, knot.suspects = knot.won_with | some, knot.suspects ^ some
    else:
        knot.suspects = some
    if popcount(either(knot.suspects)) == 1:
        knot.phase, knot.cards = _TESTING, knot.cards | knot.suspects
    return outcome


@step
def _shrink(search: Record, memo: Any, knot: Record, nodes: int) -> int:
    """Drop a rank, later twins, and last a card, unless that lets the game be won quickly."""
    size = knot.group_size
    group = (1 << size) - 1 << (trailing_zeros(_any_of(search, knot.suspects)) & -size)
    outcome = trial(search, memo, knot.depth, knot.cards & ~group, nodes)
    if outcome != WON:
        knot.cards &= ~group
    knot.suspects &= ~group
    if not knot.suspects:
        knot.suspects, knot.group_size = knot.cards, size // 2
        if size == 1 or not knot.cards:
            knot.phase = _TESTING
    return outcome


@step
def _any_of(search: Record, cards: int) -> int:
    for _ in range(random_below(search, popcount(cards))):
        cards &= cards - 1
    return lowest(cards)

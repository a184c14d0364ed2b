"""Deals dealt, searched and checked in kernels get just what `solve` gives them."""

import pytest

from klondike import KlondikeError, Position, Rules, solve
from klondike.engine.shuffle import MAX_DEAL_NUMBER
from klondike.solver import solve_deals
from klondike.solver.batch import verdicts

NUMBERS = [*range(40), 2**32 + 5, MAX_DEAL_NUMBER]


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(draw=1),
        Rules(draw=2, passes=2, turn_by_hand=True),
        Rules(spaces="any"),
        Rules(take_backs=False),
        Rules("half", draw=1),
        Rules("joker"),
    ],
    ids=repr,
)
def test_a_batch_agrees_with_solve_to_the_node(rules):
    alone = [solve(Position.deal(number, rules), node_limit=5000) for number in NUMBERS]
    assert solve_deals(NUMBERS, rules, node_limit=5000) == [(s.verdict, s.nodes) for s in alone]


def test_a_hard_deal_leaves_nothing_behind_for_the_next():
    alone = [solve(Position.deal(number)) for number in (1, 2, 1)]
    assert alone[0].nodes > 5000
    assert solve_deals([1, 2, 1]) == [(each.verdict, each.nodes) for each in alone]


@pytest.mark.parametrize("lost_step", [0, 20, -1])
def test_a_route_with_a_step_missing_is_not_counted_as_a_win(monkeypatch, lost_step):
    def trace_badly(searches, route, trace=verdicts.trace_route):
        count = trace(searches, route)
        row = [row for row in range(count) if route[row, 1]][lost_step]
        route[row : count - 1] = route[row + 1 : count].copy()
        return count - 1

    monkeypatch.setattr(verdicts, "trace_route", trace_badly)
    with pytest.raises(RuntimeError, match="does not win"):
        solve_deals(range(10), Rules(draw=1), node_limit=1000)


def test_bad_numbers_are_refused_and_too_little_memory_gives_unknown():
    with pytest.raises(KlondikeError, match="deal number must be"):
        solve_deals([-1])
    assert solve_deals([2], memory_mb=1) == [("unknown", 0)]

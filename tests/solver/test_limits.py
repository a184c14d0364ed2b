"""A limit gives `unknown`, never a verdict, and the same nodes give the same search."""

import math
import pickle
from dataclasses import FrozenInstanceError, replace
from itertools import product

import pytest
from numba.core.dispatcher import Dispatcher

from klondike import KlondikeError, Position, Rules, solve
from klondike.solver.general import decide as general
from klondike.solver.onepack import decide as onepack
from klondike.solver.onepack import prover

HARD = [Position.deal(1_000_228), Position.deal(1_000_041, Rules(draw=1, passes=1))]
EASY_WITH_TWO_PACKS = Position.deal(1, Rules("double"))


def untimed(position, **limits):
    return replace(solve(position, **limits), seconds=0)


@pytest.mark.parametrize("position", [*HARD, EASY_WITH_TWO_PACKS])
@pytest.mark.parametrize(
    "limit",
    [{"node_limit": 50}, {"time_limit": 1e-9}, {"memory_mb": 1}, {"cancelled": lambda: True}],
    ids=lambda limit: next(iter(limit)),
)
def test_any_limit_gives_unknown(position, limit):
    found = solve(position, **limit)
    assert (found.verdict, found.moves) == ("unknown", ())


def test_a_table_that_cannot_grow_gives_unknown_for_a_loss():
    assert solve(HARD[0]).verdict == "loss"
    cramped = solve(HARD[0], memory_mb=4)
    assert cramped.verdict == "unknown" and cramped.nodes > 1000


def test_a_node_limit_is_kept():
    assert 20_000 <= solve(HARD[0], node_limit=20_000).nodes < 20_200


def test_the_slices_in_which_the_clock_is_read_do_not_change_the_search(monkeypatch):
    positions = [Position.deal(deal) for deal in range(40)]
    usual = [untimed(position, node_limit=30_000) for position in positions]
    monkeypatch.setattr(prover, "_SLICE", 7)
    assert [untimed(position, node_limit=30_000) for position in positions] == usual


@pytest.mark.parametrize(
    ("rules", "nodes"),
    [(Rules(), 44_187), (Rules(draw=1), 6_986), (Rules("joker"), 23_304)],
    ids=repr,
)
def test_node_counts_are_a_fingerprint_of_the_search(rules, nodes):
    """Only a change to the search may change these. The published surveys must then be rerun."""
    found = [solve(Position.deal(deal, rules), node_limit=30_000) for deal in range(30)]
    assert sum(solution.nodes for solution in found) == nodes


@pytest.mark.parametrize("limit", ["time_limit", "node_limit", "memory_mb"])
def test_a_limit_is_a_number_above_zero_and_may_be_infinite(limit):
    for wrong in (0, -1, -math.inf, math.nan):
        with pytest.raises(KlondikeError, match="must be above 0"):
            solve(HARD[0], **{limit: wrong})
    with pytest.raises(KlondikeError, match="must be a number"):
        solve(HARD[0], **{limit: "5"})
    for position, endless in product((Position.deal(2), EASY_WITH_TWO_PACKS), (math.inf, 10**400)):
        assert untimed(position, **{limit: endless}) == untimed(position)


def test_a_position_with_a_card_missing_is_refused():
    with pytest.raises(KlondikeError, match=f"{HARD[0].stock[0]} is missing"):
        solve(HARD[0]._replace(stock=HARD[0].stock[1:]))


def test_a_position_with_an_unknown_card_is_refused_with_its_name():
    with pytest.raises(KlondikeError, match=f"needs every card, and {HARD[0].stock[0]}"):
        solve(HARD[0]._replace(stock=("??", *HARD[0].stock[1:])))


def test_a_solution_is_a_value_that_keeps_every_field():
    solution = pickle.loads(pickle.dumps(untimed(EASY_WITH_TWO_PACKS)))
    assert (solution.verdict, solution.home, solution.proved) == ("win", 104, True)
    assert solution != replace(solution, proved=False)
    with pytest.raises(FrozenInstanceError):
        solution.proved = False
    moves = solution.moves
    recycles = EASY_WITH_TWO_PACKS.play(moves).pass_number - 1
    assert solution.length == len(moves) - recycles


def test_a_line_that_does_not_win_is_never_shown(monkeypatch):
    monkeypatch.setattr("klondike.solver.lines._notation", lambda code: "d")
    with pytest.raises(RuntimeError, match="does not win"):
        solve(EASY_WITH_TWO_PACKS)


@pytest.mark.parametrize("search", [onepack, general], ids=["one pack", "general"])
def test_the_warm_up_leaves_no_kernel_to_compile_on_the_clock(search, monkeypatch):
    caller = prover if search is onepack else general
    kernels = {each for each in vars(caller).values() if isinstance(each, Dispatcher)}
    called = set()
    for kernel in kernels:

        def note(*arguments, kernel=kernel):
            called.add(kernel)
            return kernel(*arguments)

        monkeypatch.setattr(caller, kernel.__name__, note)
    search.warm_up()
    assert called == kernels != set()

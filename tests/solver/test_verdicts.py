"""Verdicts, against other solvers, a search with no pruning, and each other."""

import csv
from collections import Counter
from itertools import product
from statistics import median

import pytest

from klondike import Position, Rules, solve
from klondike.engine.rules import VARIANTS
from klondike.solver.budget import Budget, OutOfBudgetError
from klondike.solver.general import decide as general
from klondike.solver.onepack.prover import Prover
from klondike.solver.outcomes import LOST, WON
from tests.engine.exhaustive import can_win
from tests.engine.tables import DATA
from tests.solver.comparing import compare
from tests.solver.positions import HOUSE_RULES, known, midgame

STOCKS = [(1, 0), (3, 0), (1, 1), (3, 3), (2, 2), (5, 0), (1, 2), (7, 1)]


@pytest.mark.parametrize("name", ["verdicts.tsv", "tricky.tsv"])
def test_known_verdicts(name):
    for position, verdict in known(name):
        found = solve(position)
        assert found.verdict == verdict, position
        assert position.play(" ".join(found.moves)).won == (verdict == "win")


def test_a_win_may_need_a_card_back_from_its_foundation():
    position, _ = list(known("tricky.tsv"))[1]
    assert any(move.startswith("f") for move in solve(position).moves)


@pytest.mark.parametrize("goal", ["win", "cards"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_small_proofs_agree_with_a_search_of_every_move(variant, goal):
    findings = Counter(
        compare(variant, goal, seed, changes=10, **house_rules)
        for seed, house_rules in enumerate(HOUSE_RULES * 2, goal == "cards")
    )
    assert not findings["wrong"] and findings["confirmed"] >= 3


def test_known_verdicts_under_other_house_rules():
    with (DATA / "house-rules.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            rules = Rules(build=row["build"], take_backs=row["take_backs"] == "yes")
            assert solve(Position.deal(row["deal"], rules)).verdict == row["verdict"], row


def test_a_card_of_the_first_lap_may_have_to_come_back():
    with (DATA / "false-loss.tsv").open(encoding="utf-8") as file:
        (row,) = csv.DictReader(file, delimiter="\t")
    position = Position.deal(row["deal"], Rules("double-wrap", draw=1)).play(row["moves"])
    assert solve(position).verdict == "win"


@pytest.mark.parametrize(
    "text",
    [
        "stock: waste: TS home: KH 4S 1: (6S) (5S) KS 2: (7S) (JS) QS 3: 8S 4: 5: 9S",
        "stock: 5H home: 4H KS 1: (6H) (9H) (JH) KH 2: (7H) (8H) (TH) QH 3: 4: 5:",
    ],
)
def test_a_card_may_have_to_come_back_before_the_last_space_is_taken(text):
    assert solve(Position.deal(text, Rules("half", draw=1, spaces="any"))).verdict == "win"


def test_whole_small_games_agree_with_a_search_of_every_move():
    verdicts = Counter()
    for seed, (draw, passes) in enumerate(STOCKS * 8):
        position = midgame(Rules("half", draw, passes), seed)
        if (truth := can_win(position, limit=1500)) is not None:
            assert solve(position).verdict == ("win" if truth else "loss"), position
            verdicts[truth] += 1
    assert verdicts[True] >= 3 and verdicts[False] >= 20


@pytest.mark.parametrize(("variant", "stock"), list(product(["classic", "half"], STOCKS)))
def test_the_two_searches_agree(variant, stock):
    compared = 0
    for seed in range(25):
        position = midgame(Rules(variant, *stock, **HOUSE_RULES[seed % 4]), seed)
        try:
            route = [] if position.won else general.decide(position, Budget(node_limit=4000))
        except OutOfBudgetError:
            continue
        assert solve(position).verdict == ("loss" if route is None else "win"), position
        compared += 1
    assert compared >= 5


@pytest.mark.parametrize("stock", STOCKS[:6])
def test_no_knot_calls_a_winnable_position_lost(stock):
    """Easy positions need no knot, so here the search is made to find one at every turn."""
    winnable = 0
    for seed in range(80):
        position = midgame(Rules("classic", *stock, **HOUSE_RULES[seed % 4]), seed)
        if not position.won and solve(position, node_limit=900).verdict == "win":
            winnable += 1
            assert Prover(position, Budget(), effort=1).prove() == WON, position
    assert winnable >= 3


def test_checking_the_path_of_a_long_walk_changes_no_verdict():
    for deal in range(120):
        position = Position.deal(deal, Rules("classic", *STOCKS[deal % 4], **HOUSE_RULES[deal % 3]))
        if (usual := solve(position, node_limit=5000).verdict) != "unknown":
            checked = Prover(position, Budget(), effort=200_000).prove(20_000)
            assert checked != (LOST if usual == "win" else WON), position


def test_knots_prove_at_once_what_a_plain_search_needs_millions_of_nodes_for():
    for deal in (1_000_195, 1_000_272, 1_000_301):
        assert solve(Position.deal(deal, Rules(draw=1)), node_limit=50_000).verdict == "loss"


def test_lines_are_short():
    lines = [solve(Position.deal(deal), node_limit=20_000).moves for deal in range(300)]
    assert median(len(line) for line in lines if line) < 150


def test_a_line_that_shortening_wins_early_ends_there():
    # The search takes a joker back after what becomes the winning move.
    position = Position.deal(5923, Rules("joker"))
    assert position.play(" ".join(solve(position).moves)).won

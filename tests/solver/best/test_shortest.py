"""`goal="shortest"`: what is proved is the least, and a limit gives the best line so far."""

import csv
from collections import Counter

import pytest

from klondike import Position, Rules, solve
from klondike.solver import length_of
from tests.engine.tables import DATA
from tests.solver.comparing import compare


def rows_of(name):
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def shortest(position, **limits):
    found = solve(position, goal="shortest", **limits)
    assert position.play(found.moves).won and found.length == length_of(position, found.moves)
    return found


KNOWN = [
    (Position.deal(row["deal"], Rules(draw=int(row["draw"]))), int(row["length"]))
    for row in rows_of("shortest.tsv")
]
SLOW, ITS_LENGTH = KNOWN[-1]


@pytest.mark.parametrize(("position", "length"), KNOWN, ids=range(len(KNOWN)))
def test_the_length_is_the_one_that_ksolve_publishes(position, length):
    found = shortest(position)
    assert (found.length, found.proved) == (length, True)


def test_a_deal_that_needs_no_move_between_columns_gets_none():
    (row,) = rows_of("long-line.tsv")
    found = shortest(Position.deal(row["deal"], Rules(draw=1)))
    assert (found.length, found.proved) == (76, True)


@pytest.mark.parametrize("turn_by_hand", [False, True])
def test_the_rest_of_a_shortest_win_is_a_shortest_win(turn_by_hand):
    start, length = KNOWN[0]
    start = start._replace(rules=Rules(turn_by_hand=turn_by_hand))
    moves = shortest(start).moves
    for played in range(1, len(moves) + 1, 7):
        rest = shortest(start.play(moves[:played]))
        assert (length_of(start, moves[:played]) + rest.length, rest.proved) == (length, True)


@pytest.mark.parametrize("variant", ["classic", "half"])
def test_a_search_of_every_move_finds_no_shorter_win(variant):
    findings = Counter(
        compare(variant, "shortest", seed, take_backs=seed % 3 > 0) for seed in range(30)
    )
    assert not findings["wrong"] and not findings["unproved"] and findings["confirmed"] >= 10


def test_a_lost_deal_is_proved_lost():
    found = solve(Position.deal(0), goal="shortest")
    assert (found.verdict, found.moves, found.proved) == ("loss", (), True)


@pytest.mark.parametrize("limit", [{"node_limit": 30_000}, {"memory_mb": 6}], ids=str)
def test_a_limit_gives_the_best_line_so_far_unproved(limit):
    found = shortest(SLOW, **limit)
    assert not found.proved and ITS_LENGTH <= found.length < solve(SLOW).length
    assert found.nodes <= limit.get("node_limit", found.nodes)


@pytest.mark.parametrize("position", [SLOW, Position.deal(1, Rules("double"))], ids=["1", "2"])
def test_cancelling_gives_the_best_line_so_far(position):
    answers = iter([False] * 600)
    found = shortest(position, cancelled=lambda: next(answers, True))
    assert not found.proved and found.length < solve(position).length


def test_the_slices_in_which_the_clock_is_read_do_not_change_the_line(monkeypatch):
    usual = shortest(KNOWN[0][0]).moves
    monkeypatch.setattr("klondike.solver.best.exact.sweeps._SLICE", 37)
    assert shortest(KNOWN[0][0]).moves == usual


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize(
    "rule",
    [
        {"spaces": "any"},
        {"variant": "joker", "turn_by_hand": True},
        {"build": "any", "take_backs": False},
        {"variant": "joker-color"},
        {"variant": "double"},
        {"variant": "double-wrap"},
    ],
    ids=str,
)
def test_other_rules_get_a_much_shorter_win_and_no_proof(rule, draw):
    position = Position.deal(3, Rules(draw=draw, **rule))
    found = shortest(position, node_limit=30_000)
    assert not found.proved and found.length < 0.85 * solve(position).length


def test_a_win_with_no_move_to_spare_is_proved_under_any_rules():
    start = Position.deal(3, Rules("double"))
    moves = shortest(start, node_limit=30_000).moves
    found = shortest(start.play(moves[:-5]))
    assert (found.length, found.proved) == (5, True)

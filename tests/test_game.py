import json
import random
import subprocess
import sys

import pytest

from klondike import (
    Game,
    IllegalMoveError,
    InvalidMoveError,
    InvalidRulesError,
    KlondikeError,
    Rules,
)
from tests.engine.tables import MANY_RULES, name
from tests.sessions import arranged


def played(rules, length=80):
    chance, game = random.Random(1), Game(1, rules)
    while game.legal_moves and len(game.moves) < length:
        game.play(chance.choice(game.legal_moves))
    return game


@pytest.mark.parametrize("rules", MANY_RULES, ids=name)
def test_undo_and_redo_are_exact_and_the_clock_runs_on(rules):
    game = played(rules)
    game.seconds = 12
    positions = game.positions
    for earlier in positions[-2::-1]:
        game.undo()
        assert game.position == earlier
    assert (game.can_undo, game.seconds) == (False, 12)
    for later in positions[1:]:
        game.redo()
        assert game.position == later
    assert not game.can_redo


@pytest.mark.parametrize("rules", MANY_RULES, ids=name)
def test_a_save_replays_to_the_same_game(rules):
    game = played(rules)
    game.undo()
    game.seconds = 7.5
    again = Game.from_dict(json.loads(json.dumps(game.to_dict())))
    assert (again.positions, again.seconds, again.can_redo) == (game.positions, 7.5, True)
    assert again.to_dict() == game.to_dict()


def test_several_moves_are_one_step_played_whole_or_not_at_all():
    game = Game(1)
    with pytest.raises(IllegalMoveError):
        game.play("d d 1-1")
    assert game.moves == ()
    game.play("D, d")
    assert game.moves == ("d", "d")
    game.undo()
    assert game.moves == ()


def test_a_new_move_ends_redo():
    game = Game(1)
    game.play("d")
    game.undo()
    game.play("d1")
    with pytest.raises(IllegalMoveError, match="nothing to redo"):
        game.redo()


def test_one_step_undo_goes_back_once_after_each_move():
    game = played(Rules(undo="one"), 3)
    for _ in range(2):
        game.undo()
        assert not game.can_redo
        with pytest.raises(IllegalMoveError, match="only the last move"):
            game.undo()
        game.play("d")


def test_undo_can_be_off():
    with pytest.raises(IllegalMoveError, match="undo is off"):
        played(Rules(undo="off"), 1).undo()


def test_the_one_card_trick_marks_the_game_for_good():
    game = Game(1)
    game.play("d")
    assert not game.assisted
    game.play("d1")
    game.undo()
    game.play("d")
    assert Game.from_dict(game.to_dict()).assisted


def test_only_cumulative_vegas_carries_a_balance():
    rules = Rules(scoring="vegas", cumulative=True)
    abandoned = Game(1, rules, balance=100)
    assert Game(2, rules, balance=abandoned.balance).balance == 100 - 52 - 52
    assert Game(2, Rules(scoring="vegas"), balance=100).balance == -52


def timed(**rules):
    return Game(arranged("AC AD AH 2D 9C 9D KS"), Rules(timed=True, **rules))


def test_the_penalty_is_taken_as_it_falls_due():
    game = timed()
    game.seconds = 52
    game.play("1-f")
    assert game.score_parts == (10, 0, 0)
    game.seconds = 70
    assert game.score == Game.from_dict(game.to_dict()).score == 6
    game.seconds = 500
    assert game.score == 0
    game.play("2-f")
    assert game.score == 15


def test_undo_restores_the_points_while_the_clock_runs_on_and_redo_is_a_move_made_now():
    game = timed()
    game.play("1-f")
    game.seconds = 20
    game.play("2-f")
    game.seconds = 30
    assert game.score == 19
    game.undo()
    assert game.score == 4
    game.seconds = 90
    game.redo()
    assert game.score == 15


def test_a_move_that_costs_more_than_is_left_leaves_no_debt():
    game = timed(draw=1)
    game.play("1-f 2-f 3-f")
    game.seconds = 100
    assert game.score == 20
    game.play("d " * 25 + "4-f")
    assert game.score == 15


def test_a_timed_save_without_move_times_keeps_its_score():
    game = timed()
    game.seconds = 52
    game.play("1-f 2-f")
    old = {name: value for name, value in game.to_dict().items() if name != "times"}
    assert (game.score, Game.from_dict(old | {"version": 1}).score) == (25, 15)


def test_a_rewound_copy_may_end_inside_a_step():
    game = Game(1)
    game.play("d d")
    game.play(["d", "d"])
    game.undo()
    assert game.rewound(1).to_dict()["steps"] == ["d"]
    assert (len(game.moves), len(game.redone().moves), game.can_redo) == (2, 4, True)
    with pytest.raises(KlondikeError, match="no move 3"):
        game.rewound(3)


def test_a_game_has_a_limit_of_moves(monkeypatch):
    with pytest.raises(KlondikeError, match="at most 100,000"):
        Game.from_dict(Game(1).to_dict() | {"steps": ["d " * 60_000] * 2, "times": [0, 0]})
    monkeypatch.setattr("klondike.game.MAX_MOVES", 3)
    game = Game(1)
    game.play("d d")
    with pytest.raises(IllegalMoveError, match="too many moves"):
        game.play("d d")
    assert game.moves == ("d", "d")


def test_arguments_of_the_wrong_kind_are_named():
    with pytest.raises(InvalidRulesError, match='such as Rules\\("half"\\)'):
        Game(42, "half")
    with pytest.raises(InvalidMoveError, match="a move is text"):
        Game(42).play(None)
    with pytest.raises(KlondikeError, match="seconds must be"):
        Game(42).seconds = "3"


def test_a_view_names_no_hidden_card():
    game = Game(1)
    hidden = [*game.position.stock, *(card for pile in game.position.hidden for card in pile)]
    assert not any(repr(card) in repr(game.view) for card in hidden)


def test_a_version_1_save_still_opens():
    game = Game.from_dict(
        {
            "version": 1,
            "rules": {"variant": "half", "draw": 1},
            "deal": 4,
            "steps": ["d d", "d"],
            "cursor": 1,
            "seconds": 3,
            "assisted": False,
            "carried": 0,
        }
    )
    assert (game.view.waste, game.can_redo) == (("3H", "KH"), True)


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 3},
        {"times": [1.5]},
        {"rules": {"colour": 1}},
        {"deal": None},
        {"steps": ["1-1"]},
        {"steps": [3]},
        {"cursor": 5},
        {"seconds": float("nan")},
        {"carried": "9"},
    ],
    ids=str,
)
def test_a_damaged_save_is_refused(damage):
    with pytest.raises(KlondikeError, match="bad save"):
        Game.from_dict(Game(1).to_dict() | damage)


def test_the_engine_needs_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import klondike.engine.assist;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["klondike"]

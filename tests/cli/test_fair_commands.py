"""The commands `hint` and `autoplay`."""

import json

import pytest

from klondike import Game, Position, Rules
from klondike.formats import write_position
from klondike.player import autoplay, hint


def test_hint_gives_the_move_and_its_reason(klondike):
    game = Game(42)
    game.play("d " * 9)
    found = hint(game.views, seed=3)
    arguments = ("hint", 42, "--moves", "d " * 9, "--seed", 3)
    record = json.loads(klondike(*arguments, "--json")[1])
    assert (record["number"], record["move"], record["reason"]) == (42, found.move, found.reason)
    figures = [option["chance"] for option in record["options"]]
    assert figures == sorted(figures, reverse=True)
    assert record["chance"] == figures[0] == round(found.plan.chance, 4)
    assert record["options"][0]["moves"].split() == list(found.plan.moves)
    assert klondike(*arguments)[1].startswith(f"Deal 42: {found.move}. {found.reason}")


def test_hint_says_when_nothing_helps(klondike):
    game = autoplay(1, Rules("half"))
    assert not game.won
    arguments = ("hint", 1, "--variant", "half", "--moves", " ".join(game.moves))
    assert json.loads(klondike(*arguments, "--json")[1])["move"] is None
    assert klondike(*arguments)[1] == "Deal 1: nothing helps.\n"


@pytest.mark.parametrize("jobs", [1, 2])
def test_autoplay_answers_each_deal_in_order(klondike, tmp_path, jobs):
    (deals := tmp_path / "deals.txt").write_text("7\n8\n9\n")
    status, out, _ = klondike("autoplay", deals, "--scoring", "vegas", "--jobs", jobs, "--json")
    assert status == 0
    for number, record in zip((7, 8, 9), map(json.loads, out.splitlines()), strict=True):
        game = autoplay(number, Rules(scoring="vegas"))
        assert record["moves"] == " ".join(game.moves)
        assert (record["won"], record["score"]) == (game.won, game.score)
        assert record["seconds"] >= 0


def test_autoplay_plays_on_and_gives_a_chance_for_each_position(klondike):
    arguments = (3, "--moves", "d d", "--json")
    record = json.loads(klondike("autoplay", *arguments, "--chances")[1])
    game = Game(3)
    game.play(f"d d {record['moves']}")
    assert len(record["chances"]) == len(record["moves"].split()) + 1
    assert record["chances"][0] == json.loads(klondike("hint", *arguments)[1])["chance"]
    assert record["chances"][-1] == record["won"] == game.won


def test_unknown_cards_get_a_hint_and_a_game(klondike):
    start = Game(3).position
    typed = start._replace(hidden=tuple(("??",) * len(pile) for pile in start.hidden))
    found = json.loads(klondike("hint", write_position(typed), "--json")[1])
    record = json.loads(klondike("autoplay", write_position(typed), "--json")[1])
    assert record["moves"].startswith(found["options"][0]["moves"])
    assert Position.deal(record["position"]).play(record["moves"]).won == record["won"]


def test_autoplay_sums_up_for_people(klondike, tmp_path):
    (deals := tmp_path / "deals.txt").write_text("1\n2\n")
    wins = sum(autoplay(number).won for number in (1, 2))
    assert f"Won {wins} of 2" in klondike("autoplay", deals)[1].splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("hint", 1, "--moves", "d f1-2"), "move 2"), (("autoplay", 1, "--jobs", 0), "--jobs")],
)
def test_bad_input_is_named(klondike, arguments, cause):
    status, out, error = klondike(*arguments)
    assert (status, out) == (2, "")
    assert cause in error

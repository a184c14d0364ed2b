"""Seeded results, which are the same on any machine. A change to the player must renew them."""

from functools import cache
from statistics import median

import pytest

from klondike import Rules
from klondike.player import autoplay, fair_win_rate

DEALS = {3: range(80), 1: range(20)}


@cache
def won_games(draw):
    games = (autoplay(number, Rules(draw=draw)) for number in DEALS[draw])
    return [game for game in games if game.won]


@pytest.mark.parametrize(
    ("rules", "wins"),
    [
        (Rules(), 109),
        (Rules(draw=1), 157),
        (Rules(scoring="none", take_backs=False), 106),
        (Rules(scoring="vegas"), 24),
        (Rules(build="suit", draw=1), 30),
        (Rules(build="any"), 196),
        (Rules("joker"), 173),
    ],
    ids=repr,
)
def test_quick_games(rules, wins):
    assert sum(fair_win_rate(number, rules, games=1) for number in range(200)) == wins


@pytest.mark.parametrize(("draw", "wins", "moves"), [(3, 49, 6812), (1, 15, 2120)])
def test_games_by_the_hints(draw, wins, moves):
    assert (len(won_games(draw)), sum(len(game.moves) for game in won_games(draw))) == (wins, moves)


def test_looking_ahead_beats_quick_play():
    assert len(won_games(3)) > sum(fair_win_rate(number, games=5) for number in DEALS[3])


@pytest.mark.parametrize(("draw", "passes", "moves", "score"), [(3, 8, 145, 580), (1, 5, 175, 450)])
def test_a_won_game_is_as_short_as_a_strong_persons(draw, passes, moves, score):
    games = won_games(draw)
    assert median(game.position.pass_number for game in games) <= passes
    assert median(len(game.moves) for game in games) <= moves
    assert median(game.score for game in games) >= score

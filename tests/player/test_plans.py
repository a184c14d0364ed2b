"""Hints as plans: their words are true, and none of their moves is pointless."""

import pytest

from klondike import Game, Rules
from klondike.player import autoplay, hint, options, rate
from klondike.player.planner import uncovers
from tests.player.pointless import pointless_moves


@pytest.mark.parametrize("number", [17, 23, 47, 88, 91])
def test_no_card_is_taken_back_and_no_column_emptied_for_nothing(number):
    assert pointless_moves(autoplay(number)) == []


def test_the_check_sees_a_card_taken_back_for_nothing():
    won = next(game for game in map(autoplay, range(20)) if game.won)
    game = won.rewound(len(won.moves) - 20)
    move = next(move for move in game.legal_moves if move[0] == "f")
    game.play([move, "-".join(reversed(move.split("-")))])
    assert pointless_moves(game) == [len(game.moves) - 2]


def test_a_card_is_uncovered_before_the_tour_unless_that_costs_chance():
    first = set()
    for number in range(40):
        views = Game(number).views
        best, *others = options(views, most=8)
        digs = [each for each in (best, *others) if uncovers(views[0], each.moves[0])]
        if digs and "f" not in best.moves[0]:
            first.add(best.purpose)
            assert best is digs[0] or digs[0].chance < best.chance
    assert first == {"uncover", "see"}


@pytest.mark.parametrize("rules", [Rules(draw=1), Rules(spaces="any")], ids=repr)
def test_a_game_that_is_all_but_won_makes_no_needless_tour(rules):
    tours = 0
    for number in range(6):
        game = Game(number, rules)
        while found := hint(game.views):
            if found.move == "d":
                digs = [move for move in game.legal_moves if uncovers(game.view, move)]
                assert all(rate(game.views, dig).win < found.plan.chance for dig in digs)
                tours += bool(digs)
            game.play(found.plan.moves)
    assert tours

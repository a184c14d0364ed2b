"""Hints as plans that a person would follow."""

from itertools import pairwise

import pytest

from klondike import Game, Rules
from klondike.engine.notation import is_foundation, parse_move
from klondike.player import autoplay, hint
from tests.engine.tables import table
from tests.player.histories import follow_hints
from tests.player.pointless import pointless_moves


@pytest.mark.parametrize("number", [13, 17, 23, 47, 88, 91])
def test_no_card_is_taken_back_and_no_column_emptied_for_nothing(number):
    game = autoplay(number)
    assert pointless_moves(game) == []
    for there, back in pairwise(parse_move(move) for move in game.moves if move != "d"):
        assert not (is_foundation(back.source) and back.source == there.target)


def test_the_check_sees_a_card_taken_back_for_nothing():
    won = next(game for game in map(autoplay, range(20)) if game.won)
    game = won.rewound(len(won.moves) - 20)
    move = next(move for move in game.legal_moves if move[0] == "f")
    game.play([move, "-".join(reversed(move.split("-")))])
    assert pointless_moves(game) == [len(game.moves) - 2]


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=1), Rules(scoring="none")], ids=repr)
def test_a_look_through_the_stock_is_broken_off_only_for_one_of_its_cards(rules):
    for number in range(12):
        game, moves = Game(number, rules), []
        for found, position in follow_hints(game):
            if not position.unseen:
                break
            if moves[-1:] == ["d"]:
                assert found.move == "d" or any("w" in move for move in found.plan.moves)
            moves.append(found.move)
        assert "d" in moves


@pytest.mark.parametrize("rules", [Rules(), Rules(scoring="vegas", draw=1)], ids=repr)
def test_each_hint_is_the_rest_of_the_last_until_a_card_is_shown(rules):
    rest = ()
    for found, _ in follow_hints(Game(7, rules)):
        assert found.plan.moves == rest or not rest
        rest = found.plan.moves[1:]


def test_in_draw_one_no_ace_is_drawn_past():
    aces = 0
    for number in range(4):
        for found, position in follow_hints(Game(number, Rules(draw=1))):
            if position.waste and position.waste[-1][0] == "A":
                aces += 1
                assert found.move != "d"
    assert aces


def test_a_certain_win_takes_no_pass_that_it_can_do_without():
    """Sending each card home as its turn comes would take three passes."""
    homes = [" ".join(rank + suit for rank in "A23456789TJQK") for suit in "CDHS"]
    homes[0] = homes[0].removesuffix(" JC QC KC")
    homes[2] = homes[2].removesuffix(" QH KH")
    start = table(home=homes, stock="KH QC KC QH JC", pass_number=2, points=500, draw=1)
    end = start.play(hint(start).plan.moves)
    assert end.won
    assert end.pass_number == 2

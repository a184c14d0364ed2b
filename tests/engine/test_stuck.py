from collections import Counter

import pytest

from klondike import Position
from klondike.engine.stuck import is_stuck
from klondike.engine.talon import by_drawing
from tests.engine.exhaustive import can_progress
from tests.engine.tables import MANY_RULES, WITH_HOUSE_RULES, recorded_games, table, up_to, wander


def test_only_stock_cards_that_draws_reach_count():
    assert is_stuck(table("9S", stock="AC 5H 5D"))
    assert not is_stuck(table("9S", stock="5H 5D AC"))
    assert not is_stuck(table("9S", stock="AC 5H 5D", draw=1))


def test_the_next_pass_counts_only_if_it_is_allowed():
    piles = {"waste": "5H 5D AC 6H", "stock": "6D"}
    assert not is_stuck(table("9S", **piles, passes=2))
    assert is_stuck(table("9S", **piles, passes=2, pass_number=2))


def test_drawing_meets_each_reachable_card_once():
    position = table(waste="2C", stock="3C 4C 5C 6C")
    met = [(draws, after.waste[-1]) for draws, after in by_drawing(position)]
    assert met == [(0, "2C"), (1, "5C"), (2, "6C"), (4, "4C")]


def test_shuffling_back_and_forth_is_no_progress():
    hop = table("2C | 8S 7H", "2D | 8C")
    king = table("KS", "2D | 8C")
    take_back = table("3D | 3H", home=["AC 2C"])
    for position in (hop, king, take_back):
        assert position.legal_moves
        assert is_stuck(position)


def test_a_partial_run_that_frees_a_card_is_progress():
    assert not is_stuck(table("2C | 8S 7H", "2D | 8C", home=["", "", "", up_to("7S")]))


def test_take_backs_that_lead_somewhere_are_progress():
    assert not is_stuck(table("9D | 6H", "9C | 3C", home=["", up_to("4D"), "", up_to("5S")]))


def test_emptying_a_column_counts_only_for_a_king_that_needs_it():
    others = ["2C | 5H"] * 5
    assert is_stuck(table("8S", "2D | 9H", *others, waste="QS"))
    assert not is_stuck(table("8S", "2D | 9H", *others, waste="KS"))


def test_emptying_a_column_is_progress_where_it_takes_any_card():
    assert not is_stuck(table("8S", "2D | 9H", *["2C | 5H"] * 5, waste="QS", spaces="any"))


def test_a_card_waiting_to_be_turned_is_a_move():
    assert not is_stuck(table("5H |", turn_by_hand=True))


def test_a_joker_at_home_can_come_back_to_help():
    assert not is_stuck(table("2C | 9S", "2D | 7C", home=["XR"], variant="joker"))
    assert is_stuck(table("2C | 9S", "2D | 7C", home=["XB"], variant="joker-color"))


@pytest.mark.parametrize("row", recorded_games()[::2], ids=lambda row: row["variant"])
def test_a_game_that_goes_on_to_be_won_is_never_stuck(row):
    assert not any(map(is_stuck, row["positions"]))


def test_a_king_can_come_back_to_an_empty_table():
    piles = {"home": [up_to("9H"), up_to("KS")], "stock": "TH QH JH", "variant": "half"}
    assert not is_stuck(table(**piles, waste="", draw=2))
    assert is_stuck(table(**piles, waste="", draw=2, take_backs=False))


def test_a_dead_deal_is_announced_only_once_its_stock_has_been_seen():
    assert [is_stuck(Position.deal(2).play("d " * draws)) for draws in (0, 7, 8)] == [0, 0, 1]


def test_an_unknown_card_matters_only_if_it_can_be_reached():
    assert is_stuck(table("9S", stock="?? ?? 5D"))
    assert not is_stuck(table("9S", stock="5H 5D ??"))


def test_it_agrees_with_exhaustive_search():
    answers = Counter()
    for rules in [*MANY_RULES, *WITH_HOUSE_RULES]:
        for seed in range(3):
            for position in list(wander(rules, seed, 200))[49::50]:
                answers[is_stuck(position), can_progress(position, limit=300)] += 1
    assert answers[True, True] == 0
    assert answers[False, True] > 50
    assert answers[True, False] > 10 * max(answers[False, False], 5)

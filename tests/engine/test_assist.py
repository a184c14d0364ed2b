import random

import pytest

from klondike import Rules
from klondike.engine.assist import all_home, best_move, finishing_moves, safe_moves
from tests.engine.exhaustive import can_win
from tests.engine.tables import HOUSE_RULES, MANY_RULES, name, recorded_games, table, up_to, wander

BURIED = "9D | KD"


def homes(*tops):
    return [up_to(top) if top else "" for top in tops]


def test_a_click_prefers_home_then_a_card_then_an_empty_column():
    assert best_move(table("AH", "2S"), "1", 1) == "1-f3"
    assert best_move(table("", "9S", waste="8H", variant="double-wrap"), "w", 1) == "w-2"
    assert best_move(table("", "2C | KS QH"), "2", 2) == "2-3/2"


def test_a_click_may_take_a_waste_card_home_by_way_of_a_column():
    position = table("3S", "3C", waste="2H", home=["", "", "AH"])
    assert best_move(position, "w", prefer_column=True) == "w-1"
    assert best_move(position.play("w-1"), "1", prefer_column=True) == "1-f3"
    assert best_move(table("9S", waste="AH"), "w", prefer_column=True) == "w-f3"


def test_a_click_uses_an_empty_column_where_it_takes_any_card():
    assert best_move(table("2C | 9S", spaces="any"), "1") == "1-2"
    assert best_move(table("9S", spaces="any"), "1") is None


def test_clicking_again_visits_each_column_in_turn():
    position = table("8S", "8C 7H", "8S", variant="double")
    assert best_move(position, "2", 1) == "2-3"
    assert best_move(position.play("2-3"), "3", 1) == "3-1"


def test_a_click_with_nowhere_useful_to_go_does_nothing():
    position = table("KS QH", "5D")
    for source, size in [("1", 2), ("2", 1), ("2", 9), ("w", 1), ("stock", 1), ("", 1), ("?", 0)]:
        assert best_move(position, source, size) is None


def test_a_click_draws_turns_up_and_takes_back():
    position = table("5H |", "2H", home=["AC"], stock="9S", turn_by_hand=True)
    assert [best_move(position, pile, 1) for pile in ("stock", "1", "f1")] == ["d", "t1", "f1-2"]


def test_a_click_keeps_a_joker_in_play_while_it_has_work():
    position = table("9S", waste="XR", variant="joker")
    assert best_move(position, "w", 1) == "w-1"
    assert best_move(position.play("w-1"), "1", 1) == "1-f1"


def test_a_right_click_sends_home_all_that_can_go_except_jokers():
    position = table("3H | AH", "XR", BURIED, waste="4H 2H", variant="joker")
    assert all_home(position) == ["1-f3", "w-f3", "1-f3", "w-f3"]


def test_jokers_go_home_when_that_wins():
    position = table("KS XR", "XB", home=homes("KC", "KD", "KH", "QS"), variant="joker-color")
    assert position.play(" ".join(all_home(position))).won
    assert position.play(" ".join(safe_moves(position))).won


@pytest.mark.parametrize(
    ("tops", "safe"),
    [
        (("3C", "2D", "4H", "3S"), True),
        (("2C", "2D", "4H", "3S"), False),
        (("4C", "AD", "4H", "4S"), False),
    ],
)
def test_a_card_is_safe_once_what_it_could_hold_can_go_home(tops, safe):
    assert safe_moves(table("5H", BURIED, home=homes(*tops))) == (["1-f3"] if safe else [])


def test_with_two_packs_the_other_copy_needs_a_place_too():
    assert safe_moves(table("2H", BURIED, home=homes("", "", "AH"), variant="double")) == []
    both = homes("", "", "AH", "", "", "", "AH")
    assert safe_moves(table("2H", BURIED, home=both, variant="double")) == ["1-f3"]
    assert safe_moves(table("AH", BURIED, variant="double-wrap")) == []


def test_with_jokers_only_aces_that_bury_nothing_are_safe():
    position = table("AH", "2H", "AC", "XB", BURIED, home=["XR"], variant="joker")
    assert safe_moves(position) == ["1-f3"]


@pytest.mark.parametrize(
    ("options", "safe"),
    [
        ({"stock": "9S", "draw": 1}, True),
        ({"stock": "9S", "draw": 3}, False),
        ({"stock": "9S", "draw": 3, "passes": 1}, True),
        ({"stock": "", "draw": 3}, True),
    ],
)
def test_a_waste_card_is_safe_only_if_later_draws_stay_the_same(options, safe):
    assert safe_moves(table(BURIED, waste="AH", **options)) == (["w-f3"] if safe else [])


def test_autoplay_leaves_a_card_that_was_taken_back():
    position = table("KH", "KS", home=homes("QH", "QS"), variant="half")
    assert safe_moves(position, keep=["KH"]) == ["2-f2"]


def cramped_ending(chance, **options):
    """The low cards of two suits, on too few columns, with some of them face down."""
    cards = [rank + suit for rank in "A234567" for suit in "HS"]
    chance.shuffle(cards)
    columns = [f"{' '.join(cards[at : at + 2])} | {cards[at + 2]}" for at in (0, 3, 6)]
    return table(*columns, stock=" ".join(cards[9:]), variant="half", **options)


@pytest.mark.parametrize("rule", [{}, *HOUSE_RULES], ids=str)
def test_autoplay_never_loses_a_game_though_sending_all_home_does(rule):
    chance = random.Random(1)
    checked = lost_by_greed = 0
    for _ in range(8 if rule else 400):
        draw, passes = chance.choice([1, 3]), chance.choice([0, 2])
        position = cramped_ending(chance, draw=draw, passes=passes, **rule)
        for _ in range(12):
            if not can_win(position) or position.won:
                break
            if moves := safe_moves(position):
                checked += 1
                assert can_win(position.play(" ".join(moves))), position
            lost_by_greed += not can_win(position.play(" ".join(all_home(position))))
            position = position.play(chance.choice(position.legal_moves))
    assert checked > (5 if rule else 100)
    assert lost_by_greed > 0 or rule


ENDING = {"home": homes("TH", "KS"), "variant": "half"}


def test_finishing_waits_until_nothing_is_hidden():
    assert finishing_moves(table("KH | QH", "JH", **ENDING)) is None
    assert finishing_moves(table("KH", "QH", "JH", **ENDING)) == ["3-f1", "2-f1", "1-f1"]


def test_finishing_does_not_peek_at_a_stock_that_was_never_seen():
    seen = table(stock="KH QH JH", pass_number=2, **ENDING)
    assert finishing_moves(seen)
    assert finishing_moves(seen.with_unseen([True] * 3)) is None
    assert finishing_moves(table(stock="QH KH JH", draw=1, **ENDING).with_unseen([True] * 3))


def test_finishing_keeps_to_the_pass_limit_and_the_draw():
    piles = {"waste": "2H 3H 4H", "home": ["AH"], "variant": "half", "pass_number": 2}
    assert finishing_moves(table(**piles, draw=1, passes=3))
    assert finishing_moves(table(**piles, draw=1, passes=2)) is None
    assert finishing_moves(table(**piles, draw=3)) is None


@pytest.mark.parametrize("row", recorded_games(), ids=lambda row: name(row["rules"]))
def test_recorded_games_can_be_finished_once_all_is_face_up(row):
    *playing, won = row["positions"]
    open_tables = [position for position in playing if not any(position.hidden)]
    for position in open_tables[::20]:
        assert position.play(" ".join(finishing_moves(position))).won
    assert finishing_moves(won) is None


@pytest.mark.parametrize("rules", [*MANY_RULES[::5], Rules(draw=2)], ids=name)
def test_clicks_and_sweeps_are_legal_and_blind_to_cards_that_stay_hidden(rules):
    for position in wander(rules, 2, 60):
        other = position._replace(stock=position.stock[::-1])
        for assist in (all_home, safe_moves):
            moves = assist(position)
            assert position.play(" ".join(moves)).home == position.home + len(moves)
            assert assist(other) == moves
        for source in ("w", "1", "5", "f1"):
            assert best_move(position, source, 1) in (None, *position.legal_moves)

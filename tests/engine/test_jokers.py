from itertools import product

import pytest

from klondike.engine.building import is_run
from klondike.engine.cards import IS_RED, JOKERS, RANK
from klondike.engine.layout import Layout
from tests.engine.tables import refusal, table, up_to


@pytest.mark.parametrize(
    ("column", "run", "in_joker", "in_joker_color"),
    [
        ("8S", "XR", True, True),
        ("8S", "XB", True, False),
        ("8S XR", "6C", True, True),
        ("8S XR", "6D", False, False),
        ("8S XR", "5C", False, False),
        ("XR", "4C", True, True),
        ("XR", "4D", True, False),
        ("XR", "KC", False, False),
        ("AS", "XR", False, False),
        ("2S XR", "XB", False, False),
        ("2S XR", "AC", False, False),
        ("8S", "XR 6C", True, True),
        ("9S", "XR 6C", False, False),
        ("XB XR", "JC", True, True),
        ("XB XR", "QC", False, False),
        ("", "XR", True, True),
        ("", "XR QC", True, True),
        ("", "XR JC", False, False),
        ("", "XR XB JD", True, True),
    ],
)
def test_a_column_takes_what_can_be_read_as_a_run(column, run, in_joker, in_joker_color):
    size = len(run.split())
    move = "2-1" if size == 1 else f"2-1/{size}"
    for variant, legal in (("joker", in_joker), ("joker-color", in_joker_color)):
        assert (move in table(column, f"3D | {run}", variant=variant).legal_moves) == legal


@pytest.mark.parametrize("keep_colour", [False, True])
def test_reading_a_run_agrees_with_trying_every_reading(keep_colour):
    def fits(card, rank, red):
        if card in JOKERS:
            return rank >= 1 and (IS_RED[card] == red or not keep_colour)
        return (RANK[card], IS_RED[card]) == (rank, red)

    cards = ["XR", "XB", "AS", "2H", "2S", "3S", "JH", "QS", "KH", "KS"]
    for run in (*product(cards, repeat=2), *product(cards, repeat=3)):
        readable = any(
            all(fits(card, rank - i, red != bool(i % 2)) for i, card in enumerate(run))
            for rank, red in product(range(1, 14), (False, True))
        )
        assert is_run(run, Layout(jokers_keep_colour=keep_colour)) == readable, run


def test_a_joker_has_no_memory():
    position = table("XR 6C", "7D", "JS", variant="joker").play("1-2 3-1")
    assert position.columns[0] == ("XR", "JS")


def test_on_a_foundation_a_joker_stands_for_the_next_card():
    position = table("XR", "2C", "3C", variant="joker").play("1-f1")
    assert position.play("2-f1").foundations[0] == ("XR", "2C")
    assert "does not take" in refusal(position, "3-f1")


def test_the_real_card_slides_in_directly_above_its_joker():
    position = table("2C", "3C", "5C", home=["AC XR XB 4C"], variant="joker")
    assert " ".join(position.play("2-f 3-f 1-f").foundations[0]) == "AC XR 2C XB 3C 4C 5C"


def test_taking_the_real_card_back_leaves_the_joker_standing_in():
    position = table("3H", "3C", home=["AC XR 2C"], variant="joker").play("f1-1 2-f1 1-f1")
    assert position.foundations[0] == ("AC", "XR", "2C", "3C")


def test_a_finished_foundation_takes_jokers_and_the_game_waits_for_them():
    home = [up_to(f"K{suit}") for suit in "CDHS"]
    position = table("XR", "XB", home=home, variant="joker").play("1-f1")
    assert not position.won
    assert position.play("2-f1").won


@pytest.mark.parametrize("clubs", ["", up_to("KC")])
def test_in_joker_color_a_joker_keeps_its_colour_on_foundations(clubs):
    position = table("XR", home=[clubs], variant="joker-color")
    assert [move for move in position.legal_moves if "-f" in move] == ["1-f2", "1-f3"]
    assert "own colour" in refusal(position, "1-f1")

"""No command that plays fair tells anything about cards that have not been seen."""

import json

import pytest

from tests.twins import GAMES, twins


@pytest.mark.parametrize(("number", "moves"), GAMES)
def test_shuffling_the_unseen_cards_changes_no_answer(klondike, number, moves):
    def answers(deal):
        written = klondike("replay", deal, "--moves", moves, "--format", "position")[1]
        starts = [(deal, "--moves", moves), (written,)]
        commands = [("replay",), ("replay", "--json"), ("hint",), ("hint", "--json")]
        told = [klondike(*command, *start) for command in commands for start in starts]
        return [*told, klondike("deal", deal), klondike("deal", written)]

    one, other = map(answers, twins(number, moves))
    assert one == other
    assert {status for status, _, _ in one} == {0}


def test_a_dead_deal_is_called_so_once_its_stock_has_been_seen(klondike):
    records = (klondike("replay", 2, "--moves", "d " * count, "--json")[1] for count in (0, 7, 8))
    assert [json.loads(record)["stuck"] for record in records] == [False, False, True]


def test_a_written_deal_gets_the_hint_of_the_deal(klondike):
    written = klondike("deal", 2, "--format", "position")[1]
    of_deal, of_text = (json.loads(klondike("hint", each, "--json")[1]) for each in (2, written))
    assert of_text["chance"] == of_deal["chance"] > 0.1

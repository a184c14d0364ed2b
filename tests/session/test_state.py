"""What the session tells the page."""

import random

import pytest

from klondike import Rules
from klondike.session.state import state_json
from tests.sessions import act, arranged

OF_THE_SESSION = ("uid", "revision", "seconds")
BLACK = "2C 2S 3C 3S 4C 4S 5C"
IDLE = "7C 7D 7H 7S 8C 8D 8H 8S 9C 9D 9H 9S TC TD TH TS JC JD JH JS QC QD QH"


def told(session):
    """All that the page hears of the game without asking for help that is marked as such."""
    state = state_json(session)
    answers = [act(session, f"coach/{name}") for name in ("stock", "chance", "hint", "options")]
    return {name: value for name, value in state.items() if name not in OF_THE_SESSION}, answers


def shuffled_where_unseen(cards, seen, chance):
    unseen = [card for card in cards if card not in seen]
    chance.shuffle(unseen)
    return [card if card in seen else unseen.pop() for card in cards]


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=1, scoring="vegas")], ids=str)
@pytest.mark.parametrize("deal", [2, 7, arranged(BLACK, f"AH {IDLE}")], ids=["2", "7", "dead"])
def test_nothing_depends_on_the_unseen_cards(session, elsewhere, deal, rules):
    chance = random.Random(1)
    session.new_game(deal, rules)
    cards = session.game.cards
    session.new_game(" ".join(cards), rules)
    seen = set()
    for count in range(30):
        view = session.game.view
        seen |= {*view.waste, *(card for column in view.columns for card in column)}
        if count in (0, 1, 3, 7, 12, 29):
            elsewhere.new_game(" ".join(shuffled_where_unseen(cards, seen, chance)), rules)
            for move in session.game.moves:
                elsewhere.play(move)
            assert told(elsewhere) == told(session)
        if legal := session.game.legal_moves:
            session.play(chance.choice(legal))


def test_no_more_moves_is_said_only_once_the_stock_has_been_seen(session):
    session.new_game(arranged(BLACK, f"AH {IDLE}"), Rules())
    said = [act(session, "game/play", moves="d")["stuck"] for _ in range(8)]
    assert said == [False] * 7 + [True]


def test_only_whole_passes_without_a_move_are_idle(session):
    session.new_game(arranged("AC 9D 9H 9S 9C KD KS"), Rules())

    def idle_after(moves):
        return act(session, "game/play", moves=moves)["idle_passes"]

    assert [idle_after("d " * count) for count in (7, 1, 8, 1, 2)] == [0, 1, 1, 2, 2]
    assert idle_after("1-f1") == 0
    assert [idle_after("d " * count) for count in (7, 8, 1)] == [0, 0, 1]

import random

import pytest

from klondike import Position, Rules
from klondike.coach.casual import play_greedily
from klondike.engine.rules import VARIANTS


def moves_of(position):
    return [str(move) for move, _ in play_greedily(position)]


def table(columns, hidden=(), stock="", waste="", rules=None):
    """Only the cards that matter. Each column is a string."""

    def piles(texts):
        return tuple(tuple(text.split()) for text in [*texts, *[""] * (7 - len(texts))])

    cards = {"stock": tuple(stock.split()), "waste": tuple(waste.split())}
    start = Position.deal(0, rules or Rules())
    return start._replace(columns=piles(columns), hidden=piles(hidden), **cards)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    "options", [{}, {"draw": 1, "scoring": "vegas"}, {"turn_by_hand": True, "spaces": "any"}]
)
def test_every_game_is_legal_and_ends_only_when_drawing_is_no_use(variant, options):
    for deal in range(3):
        start = Position.deal(deal, Rules(variant, **options))
        end = start.play(" ".join(moves_of(start)))
        assert not end.stock
        assert not [move for move in end.legal_moves if "-f" in move or move[0] in "wt"]


def test_a_card_goes_home_before_anything_else():
    assert moves_of(table(["9H", "TS", "AC"], ["2D"]))[0] == "3-f1"


def test_it_digs_where_most_cards_lie_face_down():
    assert moves_of(table(["9H", "9D", "TS"], ["2D", "3D 4D"], waste="9H"))[0] == "2-3"


def test_it_neither_splits_a_run_nor_shuffles_a_king():
    assert moves_of(table(["TS 9H", "TC", "KD"], ["2D"])) == []


def test_it_gives_up_after_one_pass_without_a_play():
    assert moves_of(table(["TS"], stock="2C 3C 4C 5C")) == ["d", "d"]
    assert moves_of(table(["TS"], stock="2C 3C 9H 5C")) == ["d", "w-1", "d", "d", "d"]


def test_a_joker_goes_home_from_a_column_only_at_the_last():
    position = table(["5S XR"], ["9D"], stock="9C", rules=Rules("joker"))
    assert moves_of(position)[:2] == ["d", "1-f1"]


def test_hidden_cards_do_not_sway_it():
    def until_a_new_card(position):
        unseen = position.view.hidden, position.view.stock
        for move, after in play_greedily(position):
            yield move
            if (after.view.hidden, after.view.stock) != unseen:
                return

    chance = random.Random(0)
    for deal in range(50):
        start = Position.deal(deal)
        cards = [*start.stock, *(card for pile in start.hidden for card in pile)]
        chance.shuffle(cards)
        hidden = tuple(tuple(cards.pop() for _ in pile) for pile in start.hidden)
        other = start._replace(hidden=hidden, stock=tuple(cards))
        assert list(until_a_new_card(other)) == list(until_a_new_card(start))


def test_where_a_space_takes_any_card_it_digs_but_never_hops_between_spaces():
    position = table(["5S", "9H"], ["2D"], rules=Rules(spaces="any"))
    assert moves_of(position) == ["1-3"]

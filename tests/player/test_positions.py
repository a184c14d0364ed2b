"""Hints and games from positions, with cards that are not named."""

import random

import pytest

from klondike import Game, InvalidRulesError, KlondikeError, Position, Rules
from klondike.engine.layout import Layout
from klondike.engine.unknown import has_unknown, unnamed_tops
from klondike.formats import write_position
from klondike.player import autoplay, chance, fair_win_rate, hint, options
from klondike.player.search.rule_fields import empty_table
from tests.engine.tables import name
from tests.player.histories import meander

RULES = [Rules(), Rules(draw=1), Rules(scoring="vegas"), Rules("half", spaces="any")]


def forgetting(position, choices):
    """The position with its face-down cards unnamed, and a third of its talon too."""

    def blanked(pile):
        return tuple("??" if choices.random() < 0.3 else card for card in pile)

    return position._replace(
        hidden=tuple(("??",) * len(pile) for pile in position.hidden),
        stock=blanked(position.stock),
        waste=blanked(position.waste[:-1]) + position.waste[-1:],
    )


@pytest.mark.parametrize("rules", RULES, ids=name)
def test_plans_stop_at_the_first_unnamed_card(rules):
    for seed in range(6):
        real = meander(rules, seed, 6 * seed).position
        typed = forgetting(real, random.Random(seed))
        assert 0 <= chance(typed).win <= 1
        for option in options(typed):
            real.play(option.moves)
            assert not unnamed_tops(typed.play(option.moves[:-1]))


@pytest.mark.parametrize("rules", RULES, ids=name)
def test_autoplay_deals_the_unnamed_cards_by_its_seed(rules):
    typed = forgetting(meander(rules, 1, 12).position, random.Random(1))
    one, other = autoplay(typed, rules), autoplay(typed, rules, seed=1)
    assert one.moves
    assert not has_unknown(one.start)
    assert one.start.hidden != other.start.hidden
    assert one.start.columns == typed.columns


def test_stock_cards_count_once_seen_and_face_down_ones_never():
    start = Game(4).position
    assert chance(start) == chance(Game(4).views) == chance(start._replace(stock=("??",) * 24))
    seen = start.with_unseen([False] * 24)
    assert chance(seen) != chance(start)
    blind = seen._replace(hidden=tuple(("??",) * len(pile) for pile in start.hidden))
    assert options(seen) == options(blind)


def test_a_written_deal_gives_away_nothing_of_its_stock():
    written = Position.deal(write_position(Game(2).position))
    assert options(written) == options(Game(2).views)
    assert autoplay(written).moves == autoplay(2).moves


def test_a_face_up_card_needs_its_name():
    blind = Game(4).position._replace(stock=("??",) * 24)
    with pytest.raises(KlondikeError, match="needs a name"):
        hint(blind.play("d"))


def test_views_that_no_game_has_never_reach_a_kernel():
    view = Game(4).view
    with pytest.raises(KlondikeError, match="do not make up the pack"):
        hint([view._replace(stock=90)])
    with pytest.raises(KlondikeError, match="too many cards"):
        hint([view._replace(hidden=(21, 0, 0, 0, 0, 0, 0))])


def test_a_game_that_the_search_cannot_hold_is_refused():
    rules = Rules(draw=5, passes=77)
    vars(rules)["layout"] = Layout(7, "CDHS", laps=3)
    with pytest.raises(InvalidRulesError, match="cannot hold"):
        empty_table(rules)


def test_the_house_rules_are_put_to_use():
    def wins(**rules):
        return sum(fair_win_rate(number, Rules(**rules), games=1) for number in range(60))

    assert wins(build="suit") < wins() < min(wins(spaces="any"), wins(build="any"))

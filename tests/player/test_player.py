"""The fair player: what it may know, that it always ends, and that it plays well."""

import random
from itertools import takewhile

import pytest

from klondike import Game, KlondikeError, Rules
from klondike.engine.stuck import is_stuck
from klondike.player import autoplay, fair_win_rate, hint, is_ready, prepare
from klondike.player.detour import detour
from klondike.player.memory import remember
from klondike.player.planner import plan
from klondike.player.search import calls
from klondike.player.search.playout import cards_home
from tests.engine.tables import MANY_RULES, name
from tests.player.histories import HOUSE_RULES, follow_hints, meander

ONE_PACK = [rules for rules in MANY_RULES if "double" not in rules.variant]
ODD_RULES = [
    Rules(draw=2),
    Rules(draw=7, passes=2),
    Rules(passes=999),
    Rules(passes=0, scoring="vegas"),
]


def fresh_hint(views):
    plan.cache_clear()
    detour.cache_clear()
    return hint(views)


def twin_of(game, count, chance):
    """Another deal that looks the same for the first `count` moves. One pack only."""
    views = game.views[: count + 1]
    seen = {card for view in views for pile in (*view.columns, view.waste) for card in pile}
    unseen = [card for card in game.cards if card not in seen]
    chance.shuffle(unseen)
    return [card if card in seen else unseen.pop() for card in game.cards]


def moves_until_they_look_different(one, other):
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(one.views, other.views, strict=False))
    count = len(list(alike))
    return one.moves[:count], other.moves[:count]


@pytest.mark.parametrize("rules", ONE_PACK[::3], ids=name)
def test_autoplay_makes_the_same_moves_until_two_deals_look_different(rules):
    """It is handed the whole deal, so it could peek. A hint is given views alone."""
    chance, game = random.Random(1), autoplay(5, rules)
    for count in range(0, min(len(game.moves), 40), 19):
        plan.cache_clear()
        other = autoplay(twin_of(game, count, chance), rules)
        assert other.cards != game.cards
        ours, theirs = moves_until_they_look_different(game, other)
        assert ours == theirs
        assert len(ours) > count


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=1, scoring="vegas")], ids=name)
def test_a_quick_game_does_not_depend_on_cards_that_it_never_saw(rules, monkeypatch):
    """Its kernel holds the face-down cards. Where one that peeked went would depend on them all."""
    ends = []

    def watched(nodes, *arguments):
        home = cards_home(nodes, *arguments)
        ends.append(nodes[0].copy())
        return home

    monkeypatch.setattr(calls, "cards_home", watched)
    chance, checked = random.Random(1), 0
    for number in range(30):
        fair_win_rate(number, rules, games=1)
        cards, left = list(Game(number).cards), ends[-1]["hidden"]
        places = [at for n, column in enumerate(rules.layout.places) for at in column[: left[n]]]
        shuffled = chance.sample([cards[at] for at in places], len(places))
        for place, card in zip(places, shuffled, strict=True):
            cards[place] = card
        fair_win_rate(cards, rules, games=1)
        for field in ("face_up", "lengths", "heights", "talon", "hidden"):
            assert (ends[-1][field] == ends[-2][field]).all()
        checked += len(places) > 5
    assert checked > 5


def test_the_stock_is_known_only_once_it_has_been_turned():
    game = Game(3)
    order = game.position.stock
    game.play("d d d")
    assert remember(game.views)[3].stock == ("??",) * 15
    game.play("d d d d d d d1 d")
    assert remember(game.views)[11].stock == order[4:] == game.position.stock


@pytest.mark.parametrize("wrong", [Game(1).positions, Game(1).view, ()])
def test_a_hint_takes_nothing_but_views(wrong):
    with pytest.raises(TypeError, match=r"Game\.views"):
        hint(wrong)


@pytest.mark.parametrize("rules", MANY_RULES[::3] + ODD_RULES + HOUSE_RULES, ids=repr)
def test_following_hints_ends_from_any_history(rules):
    for seed in range(1 if "double" in rules.variant else 2):
        game = meander(rules, seed, 30 + 70 * seed)
        for _ in follow_hints(game):
            pass
        assert not [move for move in game.legal_moves if "-f" in move]


def test_hints_end_after_two_thousand_idle_moves():
    game = meander(Rules(), 4, 60)
    game.play("d " * 2000)
    assert sum(1 for _ in follow_hints(game)) > 0


def test_a_detour_of_take_backs_does_not_lose_a_won_game():
    moves = next(game for game in map(autoplay, range(20)) if game.won)
    game = Game(moves.cards)
    game.play(" ".join(moves.moves[:-20]))
    for _ in range(12):
        game.play(next(move for move in game.legal_moves if move[0] == "f"))
    assert len(list(follow_hints(game))) >= 32
    assert game.won


@pytest.mark.parametrize(("number", "rules"), [(166, Rules("half")), (15, Rules("joker"))])
def test_hints_take_cards_back_before_they_give_up(number, rules):
    game = Game(number, rules)
    while found := fresh_hint(game.views):
        game.play(found.move)
        assert len(game.moves) < 1000, "the hints go in circles"
    assert game.won


def test_nothing_helps_when_there_are_no_more_moves():
    stuck = [game for n in range(40) if is_stuck((game := autoplay(n, Rules("half"))).position)]
    assert stuck
    for game in stuck:
        if "d" in game.legal_moves:
            game.play("d")
        assert hint(game.views) is None


@pytest.mark.parametrize("rules", [Rules(), Rules(scoring="vegas", turn_by_hand=True)], ids=name)
def test_autoplay_makes_the_moves_of_hints_that_remember_nothing(rules):
    played, game = autoplay(2, rules), Game(2, rules)
    while found := fresh_hint(game.views):
        game.play(found.move)
    assert game.moves == played.moves


def test_any_whole_number_is_a_seed():
    assert all(hint(Game(1).views, seed=seed) for seed in (-1, 2**200))


def test_win_rates_are_repeatable_and_tell_deals_apart():
    rates = [fair_win_rate(number, games=10) for number in range(30)]
    assert rates == [fair_win_rate(number, games=10) for number in range(30)]
    assert {0, 1} < set(rates)
    with pytest.raises(KlondikeError, match="games must be 1 or more"):
        fair_win_rate(1, games=0)


def test_it_is_ready_once_prepared():
    prepare()
    assert is_ready()


@pytest.mark.parametrize("scoring", ["standard", "none"])
def test_hints_reach_a_card_within_two_passes_from_anywhere_in_the_stock(scoring):
    """With two copies of each card there is always another to draw towards."""
    played = autoplay(98, Rules("double", draw=1, scoring=scoring, passes=0))
    for length, draws in ((150, 7), (200, 23)):
        game = played.rewound(length)
        game.play("d " * draws)
        first = game.view.pass_number
        list(takewhile(lambda each: each[0].move == "d", follow_hints(game)))
        assert game.view.pass_number <= first + 1

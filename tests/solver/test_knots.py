"""Losses that an easier game proves: the knot shown to people, and buried jokers."""

import random
from collections import Counter

from klondike import Game, Position, Rules, solve
from klondike.engine.cards import JOKERS
from klondike.solver import knot
from klondike.solver.budget import Budget
from klondike.solver.general.decide import Store
from klondike.solver.general.search import explore
from klondike.solver.onepack.jokers import jokers_stay_buried
from klondike.solver.onepack.smallest_knot import outcome_of
from klondike.solver.onepack.state import BIT
from klondike.solver.outcomes import LOST, WON
from tests.solver.positions import STOCKS, midgame, small_position


def test_the_knot_of_a_card_above_all_its_places():
    text = """stock: 8D 9D TD JD QD KD 7C 8C 9C TC JC QC KC
        home: 5C 7D 3H 5S
        1: (6S) (4H) (6C) 5H
        2: (6H) (7H) (8H) (9H) KH
        3: (7S) (8S) (9S) KS
        4: (TH) (JH) QH
        5: (TS) (JS) QS
        6:
        7:"""
    assert sorted(knot(Position.deal(text))) == ["4H", "5H", "6C", "6S"]


def test_a_knot_loses_wherever_the_other_cards_lie():
    chance, rules, knots = random.Random(0), Rules(draw=1), 0
    for deal in range(200):
        cards = Game(deal).cards
        position = Position.deal(cards, rules)
        if solve(position, node_limit=2000).verdict == "loss" and (found := knot(position)):
            knots += 1
            for _ in range(5):
                others = [card for card in cards if card not in found]
                chance.shuffle(others)
                mixed = [card if card in found else others.pop() for card in cards]
                assert solve(Position.deal(mixed, rules), node_limit=5000).verdict != "win"
    assert knots >= 3


def test_setting_cards_free_never_loses_a_game_that_can_be_won():
    chance, winnable = random.Random(1), 0
    for seed in range(200):
        variant, spaces = chance.choice(["classic", "half"]), chance.choice(["king", "king", "any"])
        rules = Rules(variant, *chance.choice(STOCKS), spaces=spaces)
        position = (small_position if seed % 2 else midgame)(rules, seed)
        if solve(position, node_limit=1000).verdict == "win":
            winnable += 1
            for free in (1, 2, 5, 20):
                kept = chance.sample(rules.layout.pack, len(rules.layout.pack) - free)
                assert outcome_of(position, sum(map(BIT.get, kept)), Budget(), 500) != LOST
    assert winnable >= 50


def test_there_is_no_knot_in_a_winnable_game_or_with_jokers_or_out_of_time():
    assert knot(Position.deal(2, Rules(draw=1))) is None
    assert knot(Position.deal(536, Rules("joker"))) is None
    assert knot(lost := Position.deal(39, Rules(draw=1)))
    assert knot(lost, cancelled=lambda: True) is None


def test_buried_jokers_agree_with_the_general_search():
    found = Counter()
    for deal in range(700):
        position = Position.deal(deal, Rules("joker-color", *STOCKS[deal % len(STOCKS)]))
        depths = [
            (column, pile.index(joker))
            for column, pile in enumerate(position.hidden)
            for joker in JOKERS
            if joker in pile
        ]
        if len(depths) < len(JOKERS):
            continue
        store = Store.holding(3000, position)
        outcome = explore(*store, 2500)
        hidden = store.nodes["board"]["hidden"][: store.stored].min(axis=0)
        dug_up = any(hidden[column] <= depth for column, depth in depths)
        if dug_up or outcome in (WON, LOST):
            assert jokers_stay_buried(position, Budget(), 100_000) != dug_up, deal
            found[dug_up] += 1
    assert found[True] >= 30 and found[False] >= 5


def test_buried_jokers_prove_a_loss_that_takes_the_general_search_millions_of_nodes():
    assert solve(Position.deal(536, Rules("joker", draw=1)), node_limit=10_000).verdict == "loss"


def test_a_knot_settles_a_deal_whose_game_has_millions_of_positions():
    assert solve(Position.deal(70_011_135), node_limit=50_000).verdict == "loss"

"""Whatever the engine and the environment tell a player stays the same if unseen cards move."""

import random

import gymnasium
import numpy as np
import pytest

from klondike import Position, Rules
from klondike.engine.assist import all_home, finishing_moves, safe_moves
from klondike.engine.cards import UNKNOWN
from klondike.engine.stuck import is_stuck
from tests.engine.tables import name, recorded_games, wander

RULES = [Rules(), Rules("half"), Rules("half", 1, passes=1), Rules("joker", 5, turn_by_hand=True)]


def permuted(position, chance):
    unseen = [seen == UNKNOWN for seen in position.seen_stock]
    cards = [card for card, flag in zip(position.stock, unseen, strict=True) if flag]
    cards += sum(position.hidden, ())
    chance.shuffle(cards)
    return position._replace(
        hidden=tuple(tuple(cards.pop() for _ in pile) for pile in position.hidden),
        stock=tuple(
            cards.pop() if flag else c for c, flag in zip(position.stock, unseen, strict=True)
        ),
    )


def told(position):
    # Later moves of a sweep may use a card that it has turned up.
    aids = all_home(position)[:1], safe_moves(position)[:1], finishing_moves(position) is None
    return position.view, str(position), position.legal_moves, is_stuck(position), aids


@pytest.mark.parametrize("rules", RULES, ids=name)
def test_the_engine_tells_the_same(rules):
    chance = random.Random(0)
    for seed in range(12):
        for position in list(wander(rules, seed, 40))[::4]:
            assert told(permuted(position, chance)) == told(position)


def test_finishing_is_offered_whatever_the_order_of_an_unseen_stock():
    chance = random.Random(0)
    for row in recorded_games():
        uncovered = [each for each in row["positions"] if each.stock and not any(each.hidden)]
        for position in uncovered[::10]:
            position = position.with_unseen([True] * len(position.stock))
            assert told(permuted(position, chance)) == told(position)


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
def test_the_environment_tells_the_same_until_a_new_card_shows(mode):
    keywords = {"end_when_stuck": True, "remember_stock": True}
    env = gymnasium.make_vec("klondike.env:Klondike-v0", 1, mode, **keywords)
    chance = random.Random(0)

    def steps(start, draws):
        results = [env.reset(options={"deal": start}), *(env.step([0]) for _ in range(draws))]
        return [
            [np.asarray(part).tolist() for part in (*r[:-1], r[-1]["action_mask"])] for r in results
        ]

    # Deal 2 is dead, and with its stock in another order it is not.
    for deal in (2, 3, 42):
        for draws in range(1, 8):
            drawn = Position.deal(deal).play("d " * draws)
            twin = permuted(drawn, chance)
            start = Position.deal(deal)
            other = start._replace(hidden=twin.hidden, stock=twin.waste + twin.stock)
            assert steps(other, draws) == steps(start, draws)

"""Games as a person might leave them, and games played on by hints."""

import random

from klondike import Game, Rules
from klondike.player import hint

HOUSE_RULES = [
    Rules(take_backs=False),
    Rules(build="suit", draw=1),
    Rules(build="any"),
    Rules("joker-color", build="suit", spaces="any"),
    Rules("joker", build="any", scoring="vegas", take_backs=False),
    Rules("half", build="any"),
    Rules("double-wrap", build="suit"),
]


def meander(rules, seed, length):
    """Hints mixed with any legal move, take-backs and the one-card trick included."""
    chance, game = random.Random(seed), Game(seed, rules)
    while len(game.moves) < length and (moves := game.legal_moves):
        if chance.random() < 0.15 and (found := hint(game.views)):
            moves = [found.move]
        elif chance.random() < 0.05 and rules.draw > 1 and game.view.stock:
            moves = ["d1"]
        game.play(chance.choice(moves))
    return game


def follow_hints(game, seed=0):
    """Yields each hint with the position that it is for, and then plays it."""
    views = list(game.views)
    while found := hint(views, seed=seed):
        yield found, game.position
        game.play(found.move)
        views.append(game.view)
        assert len(views) < 3000, "the hints go in circles"

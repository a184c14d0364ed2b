"""Pairs of deals that a player cannot tell apart."""

import random
from itertools import chain

from klondike import Game


def twins(number, moves):
    """A deal's cards, and the same with all that these moves leave unseen shuffled."""
    game = Game(number)
    game.play(moves)
    stock = zip(game.position.stock, game.position.seen_stock, strict=True)
    unseen = [*chain(*game.position.hidden), *(card for card, seen in stock if card != seen)]
    others = dict(zip(unseen, random.Random(number).sample(unseen, len(unseen)), strict=True))
    return " ".join(game.cards), " ".join(others.get(card, card) for card in game.cards)


# Deal 2 is dead as dealt, which only a pass through its stock shows.
GAMES = [(2, ""), (2, "d d d"), (2, "d " * 8), (7, "7-f d d"), (42, "d " * 10)]

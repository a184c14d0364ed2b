"""Games for the coach to judge."""

from klondike import Game, Rules
from klondike.coach.casual import play_greedily

BLUNDER = 40
"""In `blundered`, this move takes 3♠ from the waste too soon, and so loses 10♣ and the game."""


def greedy_game(deal, rules=None):
    game = Game(deal, rules or Rules())
    game.play([str(move) for move, _ in play_greedily(game.position)])
    return game


def blundered():
    return greedy_game(205)

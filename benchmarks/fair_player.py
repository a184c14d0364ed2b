"""The fair player's strength and speed on one core, and how long a hint takes.

    python benchmarks/fair_player.py --games 100 --variant classic --draw 3 --scoring standard

Hints are timed with nothing cached, in games where half of the moves are made at random.
"""

import argparse
import random
import statistics
import time

from klondike import Game, Rules
from klondike.odds.tally import wilson
from klondike.player import autoplay, chances, fair_win_rate, hint, options
from klondike.player.detour import detour
from klondike.player.planner import plan, value
from klondike.player.player import warm_up

HINTS = 400
GAME_LENGTH = 200
RATED_DEALS = 10


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def spread(seconds):
    figures = statistics.mean(seconds), statistics.quantiles(seconds, n=20)[-1], max(seconds)
    return "mean {:.0f} ms, 95th percentile {:.0f} ms, longest {:.0f} ms".format(
        *(1000 * figure for figure in figures)
    )


def forget():
    for cached in (plan, value, detour):
        cached.cache_clear()


def hint_times(rules):
    """Of each hint, of its options after it, and of the chances of each whole game."""
    chance, times, rivals, wholes = random.Random(0), [], [], []
    while len(times) < HINTS:
        game = Game(chance.getrandbits(63), rules)
        while game.legal_moves and len(game.moves) < GAME_LENGTH:
            forget()
            found, seconds = timed(hint, game.views)
            times.append(seconds)
            rivals.append(timed(options, game.views)[1])
            obeys = found and chance.random() < 0.5
            game.play(found.move if obeys else chance.choice(game.legal_moves))
        forget()
        wholes.append(timed(list, chances(game.views))[1])
    return times, rivals, wholes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--variant", default="classic")
    parser.add_argument("--draw", type=int, default=3)
    parser.add_argument("--scoring", default="standard")
    parser.add_argument("--spaces", default="king")
    given = vars(parser.parse_args())
    count, rules = given.pop("games"), Rules(**given)
    warm_up()

    games, seconds = zip(*(timed(autoplay, number, rules) for number in range(count)), strict=True)
    wins = sum(game.won for game in games)
    low, high = wilson(wins, count)
    print(f"{rules}: won {wins} of {count}, {wins / count:.1%} ({low:.1%} to {high:.1%})")
    print(f"mean score {statistics.mean(game.score for game in games):.2f}")
    print(f"a game: {spread(seconds)}")
    labels = ("a hint", "its options", "the chances of a game")
    for label, times in zip(labels, hint_times(rules), strict=True):
        print(f"{label}: {spread(times)}")
    print(f"a win rate: {spread([timed(fair_win_rate, n, rules)[1] for n in range(RATED_DEALS)])}")


if __name__ == "__main__":
    main()

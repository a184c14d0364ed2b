"""Measure what each habit of the guide is worth, and find a position that shows it.

    python -m tools.measure_habits [--deals N] > src/klondike/player/habits.json

A simple player plays each `classic` draw-three deal once with every habit, and once more for each
habit with that one broken. An example is the first moment at which two such games part, in a deal
that the habit won, where the coach's chances and its quick games both say that the habit is right.
"""

import argparse
import json
import math
from itertools import chain, islice
from typing import Any

import numpy as np

from klondike import Game, Position
from klondike.player import play_out, rate
from klondike.player.instructions import SPACE, instructions
from klondike.player.memory import remember, shows_blank
from klondike.player.search.calls import habit_games
from klondike.player.search.habits import HABITS
from klondike.player.search.spelling import spell_out

FIRST_DEAL = 1_000_000
_TOUR = "d " * 9
_LATEST_EXAMPLE = 36
"""In the simple player's moves."""
_CANDIDATES = 120
_LONGEST_LINE = 3


def play(deal: int) -> list[tuple[bool, list[list[int]]]]:
    """Whether it won and its moves, with no habit broken and then with each."""
    games = habit_games(Position.deal(deal))
    return [(won, moves[: _LATEST_EXAMPLE + _LONGEST_LINE].tolist()) for won, moves in games]


def parting(deal: int, habit: int) -> dict[str, Any] | None:
    games = play(deal)
    kept, broken = games[0][1], games[1 + habit][1]
    same = next((n for n, move in enumerate(kept) if broken[n : n + 1] != [move]), len(kept))
    if same > _LATEST_EXAMPLE or same >= min(len(kept), len(broken)):
        return None
    game = Game(deal)
    game.play(_TOUR)
    for leap in kept[:same]:
        game.play(spell_out(game.position, *leap))
    good, bad = _line(game, kept[same:][:_LONGEST_LINE]), _line(game, broken[same:][:1])
    if not _is_telling(HABITS[habit], game, good, bad):
        return None
    return {
        "deal": deal,
        "moves": " ".join(game.moves),
        "good": good,
        "bad": bad,
        "good_chance": round(rate(game.views, good).win, 2),
        "bad_chance": round(rate(game.views, bad).win, 2),
    }


def _is_telling(habit: str, game: Game, good: str, bad: str) -> bool:
    """Whether the good line shows the habit at work, and is not merely the better one."""
    now = remember(game.views)[-1]
    steps, slips = (instructions(*now.plan(line.split())) for line in (good, bad))
    if habit == "wait":
        return any(step.onto == slips[0].card for step in steps)
    if habit == "purpose":
        return len(steps) > 1 and steps[1].onto == steps[0].card and "w-" in good.lstrip("d ")[:2]
    return habit != "space" or any(step.onto == SPACE for step in steps)


def _line(game: Game, leaps: list[list[int]]) -> str:
    """As far as the next new card, or just the first move if none comes."""
    position, steps = game.position, []
    for leap in leaps:
        steps.append(spell_out(position, *leap))
        position = position.play(steps[-1])
    now = remember(game.views)[-1]
    whole = now.plan(chain(*steps))
    return " ".join(whole.moves if shows_blank(whole.views[-1]) else now.plan(steps[0]).moves)


def example(habit: int, deals: list[int]) -> dict[str, Any]:
    partings = filter(None, (parting(deal, habit) for deal in deals))
    found = sorted(islice(partings, _CANDIDATES), key=lambda e: e["bad_chance"] - e["good_chance"])
    return next(each for each in found if _holds_up(each))


def _holds_up(found: dict[str, Any]) -> bool:
    game = Game(found["deal"])
    game.play(found["moves"])
    good, bad = np.array(play_out(game.views, [found["good"], found["bad"]], games=200)) == 52
    return _interval(good, bad)[1] > 0


def _interval(kept: Any, broken: Any) -> tuple[float, float, float]:
    """The mean difference in points, and its 95% interval."""
    gains = 100.0 * kept - 100.0 * broken
    mean, margin = float(gains.mean()), 1.96 * float(gains.std()) / math.sqrt(len(gains))
    return round(mean, 1), round(mean - margin, 1), round(mean + margin, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=20_000)
    deals = FIRST_DEAL + np.arange(parser.parse_args().deals)
    kept, *others = np.array([[won for won, _ in play(deal)] for deal in deals.tolist()]).T
    habits: list[dict[str, Any]] = [
        {"id": name}
        | dict(zip(("worth", "low", "high"), _interval(kept, broken), strict=True))
        | example(habit, deals[kept & ~broken].tolist())
        for habit, (name, broken) in enumerate(zip(HABITS, others, strict=True))
    ]
    habits.sort(key=lambda habit: -habit["worth"])
    whole = {"version": 1, "deals": len(deals), "win_rate": round(kept.mean(), 4), "habits": habits}
    print(json.dumps(whole, indent=1))


if __name__ == "__main__":
    main()

"""Fit the model that turns the search's payoff into a chance.

    python -m tools.calibrate_fair_player FOLDER [--quick-games N]

It plays quick games under all kinds of rules into FOLDER/quick.jsonl until there are N. The coach's
own games, which `benchmarks.fair_strength` leaves in FOLDER/coach.jsonl, join them in the fit,
which starts from the shipped calibration.
FOLDER/calibration.json is the result, to be copied beside the weights.
"""

import argparse
import json
import random
from pathlib import Path
from typing import Any

from klondike import Rules
from klondike.engine.rules import MAX_DRAW
from tools.training import games
from tools.training.fitting import fit_all

FIRST_DEAL = 7_000_000
_VARIANTS = {"classic": 50, "half": 24, "joker": 8, "joker-color": 8, "double": 2, "double-wrap": 2}
_HOUSE_RULES: list[dict[str, Any]] = [
    {"spaces": "any"},
    {"take_backs": False},
    {"build": "suit"},
    {"build": "any"},
]


def rules_of(deal: int) -> Rules:
    """Mostly the usual games, and now and then any other."""
    choices = random.Random(-deal)
    [variant] = choices.choices(list(_VARIANTS), list(_VARIANTS.values()))
    draw = choices.choice((1, 3)) if choices.random() < 0.85 else choices.randint(2, MAX_DRAW)
    passes = None if choices.random() < 0.8 else choices.choice((0, 1, 2, 3, 3, 4, 6))
    scoring = choices.choice(("vegas", "vegas", "standard", "standard", "none"))
    house_rule = choices.choice(_HOUSE_RULES) if choices.random() < 0.3 else {}
    return Rules(variant, draw, passes, scoring, **house_rule)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--quick-games", type=int, default=40_000)
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    path = given.folder / "quick.jsonl"
    deals = range(FIRST_DEAL + len(games.read(path)), FIRST_DEAL + given.quick_games)
    games.append(path, games.quick_games((deal, rules_of(deal)) for deal in deals))
    fitted = fit_all(games.read(path), games.read(given.folder / "coach.jsonl"))
    text = json.dumps(fitted).replace("], ", "],\n")
    (given.folder / "calibration.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

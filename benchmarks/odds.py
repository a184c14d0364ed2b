"""Survey the solver and the greedy player, and keep the summaries in benchmarks/measured.json.

The runs go in FOLDER, so this can be stopped and started again. Empty the folder after any change
to a player. `python -m benchmarks.odds_report` then rewrites the tables, the chart and the page's
figures.

    python -m benchmarks.odds FOLDER [--jobs N] [--only PATTERN]

With `--only`, such as `greedy` or `build=suit`, the other surveys keep their summaries.
"""

import argparse
import re
from pathlib import Path

from benchmarks import measured
from klondike import Rules
from klondike.engine import codec
from klondike.odds import survey
from klondike.odds.words import estimate_in_words

PLAYERS = ("solver", "greedy")
# Deals for each of the two players. The solver's `classic` in draw one and three is in staged/.
PLAN = {
    **{Rules(draw=draw): (0, 25_000) for draw in (3, 1)},
    **{Rules(draw=draw): (10_000, 0) for draw in (2, 4, 5, 6, 7)},
    **{Rules(draw=draw, scoring="vegas"): (10_000, 25_000) for draw in (3, 1)},
    **{
        Rules(variant, draw): (50_000, 25_000) if variant == "half" else (10_000, 5000)
        for variant in ("double", "double-wrap", "half", "joker", "joker-color")
        for draw in (3, 1)
    },
    Rules(spaces="any"): (50_000, 5000),
    Rules(draw=1, spaces="any"): (20_000, 5000),
    **{Rules(draw=draw, take_backs=False): (20_000, 2000) for draw in (3, 1)},
    **{Rules(draw=draw, build=way): (2000, 2000) for way in ("suit", "any") for draw in (3, 1)},
}


def surveys(folder, jobs, only):
    for rules, sizes in PLAN.items():
        for player, deals in zip(PLAYERS, sizes, strict=True):
            output = folder / f"{codec.to_key(rules)}&{player}.csv"
            if not (deals and re.search(only, output.stem)):
                continue
            odds = survey(deals, rules, player=player, jobs=jobs, output=output)
            print(f"{output.stem}: {estimate_in_words(odds)}", flush=True)
            yield measured.Measured(rules, player, odds)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--only", default="")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    measured.save(list(surveys(asked.folder, asked.jobs, asked.only)))


if __name__ == "__main__":
    main()

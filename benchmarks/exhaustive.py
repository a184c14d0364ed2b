"""The solver against a search of every legal move, on small positions of every kind.

    python -m benchmarks.exhaustive [--positions 100] [--goal win|cards|shortest] [VARIANT...]

Each variant is tried under every mix of the house rules.
A win proves itself by its replay. What is counted is the claims that only a search can confirm:
a loss, or that no line is better.
"""

import argparse
import sys
from collections import Counter
from itertools import product

from klondike.engine.rules import VARIANTS, Rules
from tests.solver.comparing import compare
from tests.solver.positions import HOUSE_RULES


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--start", type=int, default=1000)
    parser.add_argument("--goal", default="win", choices=["win", "cards", "shortest"])
    parser.add_argument("--build", help="only this way of building")
    asked = parser.parse_args()
    wrong = 0
    for variant, house_rules in product(asked.variants, HOUSE_RULES):
        if asked.build not in (None, house_rules["build"]):
            continue
        counts, rules = Counter(), Rules(variant, **house_rules)
        for seed in range(asked.start, asked.start + asked.positions):
            counts[finding := compare(variant, asked.goal, seed, **house_rules)] += 1
            if finding == "wrong":
                print(f"wrong: {rules}, seed {seed}", flush=True)
        print(f"{rules}: {dict(sorted(counts.items()))}", flush=True)
        wrong += counts["wrong"]
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())

"""How often the interval of a staged survey covers the truth, by simulation.

The true chances of each stage are taken from a staged survey's file. Deals that its last stage
left undecided are made all wins, and then all losses, and the worse of the two is shown.

    python -m benchmarks.odds_coverage FILE
"""

import sys
from pathlib import Path

import numpy as np

from klondike.odds.staged import FORMAT
from klondike.odds.stages import Count, estimate

RUNS = 20_000


def coverage(plan, truth, deals, runs=RUNS, seed=0):
    """The share of simulated surveys whose interval holds the true chance of a win."""
    chances = [np.array([c.wins, c.losses, c.unknown]) / max(c.tried, 1) for c in truth]
    won, undecided = 0.0, 1.0
    for win, _, unknown in chances:
        won, undecided = won + undecided * win, undecided * unknown
    random, covered = np.random.default_rng(seed), np.zeros(2)
    for _ in range(runs):
        counts, waiting = [], deals
        for stage, chance in zip(plan, chances, strict=True):
            tried = int(random.binomial(waiting, 1 / stage.one_in))
            wins, losses, waiting = map(int, random.multinomial(tried, chance))
            counts.append(Count(tried, wins, losses))
        found = estimate(counts)
        covered += [found.low <= true <= found.high for true in (won, won + undecided)]
    return min(covered) / runs


if __name__ == "__main__":
    _, (odds, plan, counts) = FORMAT.read(Path(sys.argv[1]))
    for deals in (100, 10_000, 1_000_000, odds.deals):
        print(f"{deals:>12,} deals: {coverage(plan, counts, deals):.2%} of {RUNS:,} surveys")

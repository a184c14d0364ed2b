"""Counting outcomes, and what the counts say."""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

from klondike.solver import Verdict

Z_95 = NormalDist().inv_cdf(0.975)
_TRAIL_SPACING = 1.02


class Outcome(NamedTuple):
    """The solver fills in the nodes and its budget, and the others any Vegas dollars."""

    deal: int
    verdict: Verdict
    dollars: int | None = None
    nodes: int | None = None
    node_limit: int | None = None
    memory_mb: int | None = None


class Odds(NamedTuple):
    """A survey's counts. `low` and `high` are the 95% interval of the share of wins.

    `dollars` is the mean Vegas result of a game, and `dollars_margin` half of its 95% interval.
    Both are None for the solver or under other scoring, and the margin for a single game.
    """

    deals: int
    wins: int
    losses: int
    unknown: int
    low: float
    high: float
    dollars: float | None = None
    dollars_margin: float | None = None


def wilson(successes: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% score interval, which stays honest near 0 and 1."""
    centre = successes + Z_95**2 / 2
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    scale = trials + Z_95**2
    low = (centre - spread) / scale if successes else 0.0
    high = (centre + spread) / scale if successes < trials else 1.0
    return low, high


class Tally:
    """Sums are whole numbers, so the result does not depend on the order or the machine."""

    def __init__(self, outcomes: Iterable[Outcome] = ()) -> None:
        self.deals = 0
        self.trail: list[Odds] = []
        """The estimate as it grew, ever more thinly: under 1,000 entries for a billion deals."""
        self._verdicts: Counter[str] = Counter()
        self._dollars: Counter[int] = Counter()
        for outcome in outcomes:
            self.add(outcome)

    def add(self, outcome: Outcome) -> None:
        self.deals += 1
        self._verdicts[outcome.verdict] += 1
        if outcome.dollars is not None:
            self._dollars[outcome.dollars] += 1
        if not self.trail or self.deals >= self.trail[-1].deals * _TRAIL_SPACING:
            self.trail.append(self.odds())

    def revise(self, outcome: Outcome) -> None:
        """Count a second try at a deal that was undecided."""
        self._verdicts["unknown"] -= 1
        self._verdicts[outcome.verdict] += 1

    def odds(self) -> Odds:
        """Undecided deals count as losses for the low end, and as wins for the high end."""
        wins, losses, unknown = (self._verdicts[name] for name in ("win", "loss", "unknown"))
        low, high = wilson(wins, self.deals)[0], wilson(wins + unknown, self.deals)[1]
        return Odds(self.deals, wins, losses, unknown, low, high, *self._mean_dollars())

    def _mean_dollars(self) -> tuple[float | None, float | None]:
        if not self._dollars:
            return None, None
        games = self.deals
        total = sum(dollars * times for dollars, times in self._dollars.items())
        if games == 1:
            return total / games, None
        squares = sum(dollars**2 * times for dollars, times in self._dollars.items())
        variance = (games * squares - total**2) / (games * (games - 1))
        return total / games, Z_95 * math.sqrt(variance / games)

"""A ceiling on blind play: the share that can be won, less what not seeing is proved to cost.

docs/research/ceiling.md has the argument.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from klondike.engine.position import Position
from klondike.engine.shuffle import MAX_DEAL_NUMBER
from klondike.odds.players import Method, solve_batch
from klondike.odds.running import Run
from klondike.odds.summary import SummaryFormat
from klondike.odds.tally import Z_95, Odds
from klondike.solver.budget import OutOfBudgetError
from klondike.solver.support import ONE_PACK

# The file's sums are in these units, so a change to either needs a new version of it.
SOLVED, WEIGHED = 160, 80
"""For each deal: other deals for the all-seeing rate, and look-alikes for the cost."""
_SCOUTED, _RISKY = 40, 2
"""A choice is worth weighing if every exit spoils that many of so many look-alikes."""
_MOST_TOLD = 8
_NODES = 700_000
_LEAST_SQUARES = 0.01
"""Keeps a few deals that happen to agree from claiming a narrow interval."""


@dataclass(frozen=True)
class Ceiling:
    """`low` and `high` are the 95% interval of `ceiling`."""

    deals: int
    ceiling: float
    low: float
    high: float
    all_seen: float
    """The share of other deals that the solver does not prove lost."""


class Sums(NamedTuple):
    """Whole numbers, so the result does not depend on the order or the machine."""

    deals: int = 0
    not_lost: int = 0
    left: int = 0
    """Of those, once the cost is taken off."""
    squares: int = 0

    @property
    def result(self) -> Ceiling:
        mean = self.left / SOLVED / self.deals
        squares = self.squares / SOLVED**2 - self.deals * mean**2 + _LEAST_SQUARES
        margin = Z_95 * math.sqrt(squares / self.deals / max(self.deals - 1, 1))
        shares = (min(max(share, 0), 1) for share in (mean, mean - margin, mean + margin))
        return Ceiling(self.deals, *shares, all_seen=self.not_lost / SOLVED / self.deals)  # type: ignore[misc]

    @property
    def odds(self) -> Odds:
        """As if a player reached the ceiling."""
        found = self.result
        wins = round(found.ceiling * self.deals)
        return Odds(self.deals, wins, self.deals - wins, 0, found.low, found.high)


FORMAT = SummaryFormat("a ceiling", 1, lambda content: Sums(**content["sums"]))


def measure_ceiling(run: Run, deals: range, method: Method, output: Path | None) -> Ceiling:
    with FORMAT.resuming(output, method.rules, deals) as (found, keep):
        sums = found or Sums()
        for more in run.map(method, partial(_sums_of, method), deals[sums.deals :]):
            sums = Sums(*map(sum, zip(sums, more, strict=True)))
            keep({"sums": sums._asdict()})
            run.report(sums.odds)
    return sums.result


def _sums_of(method: Method, deal: int) -> Sums:
    chance = Random(deal)
    others = [chance.randint(0, MAX_DEAL_NUMBER) for _ in range(SOLVED)]
    not_lost = sum(verdict != "loss" for verdict, _ in solve_batch(method, others))
    left = not_lost - spoiled(Position.deal(deal, method.rules), chance) * SOLVED // WEIGHED
    return Sums(1, not_lost, left, left**2)


def spoiled(start: Position, chance: Random) -> int:
    """Of `WEIGHED` deals that look like this one, how many even the best blind play must spoil.

    As long as the player has a safe exit, it is told the card behind that one.
    """
    if not ONE_PACK.allows(start.rules):
        return 0
    from klondike.solver.onepack.exits import LookAlikes, face_down_after_safe_moves

    untold, proved = face_down_after_safe_moves(start), 0
    with suppress(OutOfBudgetError):
        for _ in range(_MOST_TOLD):
            if sum(untold) < 2:
                return 0
            scouted = LookAlikes([*_look_alikes(start, untold, chance, _SCOUTED)], untold, _NODES)
            if (safe := next(scouted.exits(_RISKY), None)) is None:
                break
            untold[safe.column] -= 1
        else:
            return 0
        weighed = LookAlikes([*_look_alikes(start, untold, chance, WEIGHED)], untold, 2 * _NODES)
        # Each higher claim takes longer, and running out leaves the last one standing.
        while proved < weighed.winnable:
            claim = min(2 * proved + 1, weighed.winnable)
            proved = min((each.spoiled for each in weighed.exits(claim)), default=claim)
            if proved < claim:
                break
    return proved


def _look_alikes(
    start: Position, untold: Sequence[int], chance: Random, count: int
) -> Iterator[Position]:
    columns = [*zip(start.hidden, untold, strict=True)]
    # Sorted, so that nothing of their true order is left.
    cards = sorted(card for hidden, size in columns for card in hidden[:size])
    for _ in range(count):
        chance.shuffle(cards)
        deck = iter(cards)
        hidden = ((*(next(deck) for _ in range(size)), *down[size:]) for down, size in columns)
        yield start._replace(hidden=tuple(hidden))

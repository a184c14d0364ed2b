"""A survey of millions of deals by the solver, in stages. It keeps counts and no rows."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from klondike.odds.players import Method, solve_batch
from klondike.odds.running import Run
from klondike.odds.stages import Count, Stage, added, estimate, last_stage
from klondike.odds.summary import SummaryFormat
from klondike.odds.tally import Odds
from klondike.solver import Verdict

# The least variance for the time, by the costs of `classic` in draw one and in draw three.
PLAN = (
    Stage(300, 1),
    Stage(1200, 2),
    Stage(10_000, 2),
    Stage(50_000, 2),
    Stage(300_000, 2),
    Stage(2_000_000, 2),
    Stage(200_000_000, 3),
)

_BATCH = 5000


class StagedOdds(NamedTuple):
    """`odds` has the counts that deciding every deal is estimated to give, and their interval."""

    odds: Odds
    plan: tuple[Stage, ...]
    counts: tuple[Count, ...]

    def stages(self) -> list[dict[str, int]]:
        return [s._asdict() | c._asdict() for s, c in zip(self.plan, self.counts, strict=True)]


def summed_up(plan: Sequence[Stage], counts: Sequence[Count]) -> StagedOdds:
    deals, shares = counts[0].tried, estimate(counts)
    wins = round(deals * shares.wins)
    losses = min(round(deals * shares.losses), deals - wins)
    odds = Odds(deals, wins, losses, deals - wins - losses, shares.low, shares.high)
    return StagedOdds(odds, tuple(plan), tuple(counts))


def count_in_stages(run: Run, deals: range, method: Method, output: Path | None) -> StagedOdds:
    """A file goes on under the plan that it began with."""
    with FORMAT.resuming(output, method.rules, deals) as (found, keep):
        plan, counts = (found.plan, [*found.counts]) if found else (PLAN, [Count()] * len(PLAN))
        batches = _batches(deals[counts[0].tried :])
        for more in run.map(method, partial(_count_batch, method, plan), batches):
            counts = added(counts, more)
            keep({"stages": (found := summed_up(plan, counts)).stages()})
            run.report(found.odds)
    return summed_up(plan, counts)


def _from_content(content: dict[str, Any]) -> StagedOdds:
    plan = [Stage(*map(stage.__getitem__, Stage._fields)) for stage in content["stages"]]
    counts = [Count(*map(stage.__getitem__, Count._fields)) for stage in content["stages"]]
    figures = [figure for part in (*plan, *counts) for figure in part]
    if (
        not all(type(figure) is int and figure >= 0 for figure in figures)
        or min(map(min, plan)) < 1
        or min(count.unknown for count in counts) < 0
        or any(after.tried > before.unknown for before, after in pairwise(counts))
    ):
        raise ValueError
    return summed_up(plan, counts)


FORMAT = SummaryFormat("a staged survey", 2, _from_content, first_with_checksum=2)


def _batches(deals: range) -> Iterator[range]:
    for first in range(deals.start, deals.stop, _BATCH):
        yield range(first, min(first + _BATCH, deals.stop))


def _count_batch(method: Method, plan: Sequence[Stage], deals: Sequence[int]) -> list[Count]:
    """Each deal is searched once, as far as its lot allows. Its nodes tell where it was decided."""
    groups: list[list[int]] = [[] for _ in plan]
    for deal in deals:
        groups[last_stage(deal, plan)].append(deal)
    found: list[list[Verdict]] = [[] for _ in plan]
    for last, group in enumerate(groups):
        budget = method._replace(node_limit=plan[last].node_limit)
        for verdict, nodes in solve_batch(budget, group) if group else ():
            for stage, verdicts in zip(plan[: last + 1], found, strict=False):
                verdicts.append(verdict if nodes < stage.node_limit else "unknown")
                if verdicts[-1] != "unknown":
                    break
    return [Count(len(each), each.count("win"), each.count("loss")) for each in found]

"""A survey of millions of deals by the solver, in stages. It keeps counts and no rows."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from klondike.engine import codec
from klondike.engine.errors import KlondikeError
from klondike.formats.checksum import checksum
from klondike.odds.files import holding, replacing
from klondike.odds.players import Method, solve_batch
from klondike.odds.running import Run
from klondike.odds.stages import Count, Stage, added, estimate, last_stage
from klondike.odds.tally import Odds
from klondike.solver import Verdict

VERSION = 2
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
_SECONDS_BETWEEN_SAVES = 5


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
    heading = {"rules": codec.to_key(method.rules), "start": deals.start}
    with holding(output) if output else nullcontext():
        plan: Sequence[Stage] = PLAN
        counts = [Count()] * len(PLAN)
        if output and output.exists() and output.stat().st_size:
            _, plan, saved = _resumed(output, heading, deals)
            counts = list(saved)
        saved_at = time.monotonic()
        batches = _batches(deals[counts[0].tried :])
        try:
            for more in run.map(method, partial(_count_batch, method, plan), batches):
                counts = added(counts, more)
                if output and time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    _save(output, heading, summed_up(plan, counts))
                    saved_at = time.monotonic()
                run.report(summed_up(plan, counts).odds)
        finally:
            if output and counts[0].tried:
                _save(output, heading, summed_up(plan, counts))
    return summed_up(plan, counts)


def read_summary(path: Path) -> tuple[dict[str, Any], StagedOdds]:
    """A staged survey's file: its rules and first deal, and its result."""
    try:
        summary = json.loads(path.read_bytes())
        if summary["version"] > VERSION:
            raise KlondikeError(f"{path} is from a later release")
        is_checked = summary["version"] != 1 or "checksum" in summary
        if is_checked and summary.pop("checksum") != checksum(summary):
            raise ValueError
        plan = [Stage(*map(stage.__getitem__, Stage._fields)) for stage in summary["stages"]]
        counts = [Count(*map(stage.__getitem__, Count._fields)) for stage in summary["stages"]]
        figures = [figure for part in (*plan, *counts) for figure in part]
        if not all(type(figure) is int and figure >= 0 for figure in figures):
            raise ValueError
        if min(map(min, plan)) < 1 or min(count.unknown for count in counts) < 0:
            raise ValueError
        if any(after.tried > before.unknown for before, after in pairwise(counts)):
            raise ValueError
        heading = {name: summary[name] for name in ("rules", "start")}
        return heading, summed_up(plan, counts)
    except KlondikeError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise KlondikeError(f"{path} is not the file of a staged survey, or is damaged") from None


def _resumed(path: Path, heading: dict[str, Any], deals: range) -> StagedOdds:
    found, result = read_summary(path)
    for name, wanted in heading.items():
        if found[name] != wanted:
            raise KlondikeError(
                f"{path} was made with {name} {found[name]}, not {wanted}; choose another file"
            )
    if deals.start + result.odds.deals > deals.stop:
        raise KlondikeError(
            f"{path} already sums up {result.odds.deals} deals; ask for that many or more"
        )
    return result


def _save(path: Path, heading: dict[str, Any], result: StagedOdds) -> None:
    content = {"version": VERSION, **heading, "stages": result.stages()}
    with replacing(path) as fresh:
        fresh.write_text(json.dumps(content | {"checksum": checksum(content)}, indent=1) + "\n")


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

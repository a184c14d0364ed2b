"""Getting deals played: here or on a cluster, and only those that a file lacks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from klondike.odds.cluster import Cluster, connect
from klondike.odds.deals import Deals
from klondike.odds.players import Method, play_batch, prepare
from klondike.odds.strategies import Strategy, StrategyError
from klondike.odds.survey_file import SurveyFile, open_survey_file
from klondike.odds.tally import Odds, Outcome, Tally
from klondike.parallel import Item, Result, ordered_map

# Enough deals to outweigh the cost of sending them to another process.
_BATCH = {"solver": 200, "fair": 1, "greedy": 50}
_BATCH_OF_A_STRATEGY = 10
_FEWEST_BATCHES = 32
_COUNTED = 10**9
"""`len` refuses the longest ranges."""


@contextmanager
def start_run(
    deals: Deals, jobs: int, scheduler: str | None, on_progress: Callable[[Odds], object] | None
) -> Iterator["Run"]:
    with nullcontext() if scheduler is None else connect(scheduler) as cluster:
        yield Run(deals, jobs, cluster, on_progress or _ignore)


def _ignore(_news: object) -> None:
    pass


@dataclass
class Run:
    deals: Deals
    jobs: int
    cluster: Cluster | None
    report: Callable[[Odds], object]

    def map(
        self, method: Method, function: Callable[[Item], Result], batches: Iterable[Item]
    ) -> Iterator[Result]:
        """The result of each batch, in order, from a function that plays by this method."""
        if self.cluster:
            return self.cluster.map(function, batches)
        prepare(method)
        return ordered_map(function, batches, self.jobs)

    def check(self, method: Method, output: Path | None) -> None:
        """Refuse a file that this method cannot resume."""
        if output and output.exists():
            with open_survey_file(output, method, self.deals):
                pass

    def count(
        self, method: Method, output: Path | None, note: Callable[[Outcome], None] = _ignore
    ) -> Tally:
        """`note` gets the final outcome of every deal, in any order."""
        if output is None:
            return self._add(Tally(), self._play(method, [self.deals.numbers]), note)
        with open_survey_file(output, method, self.deals) as file:
            tally = Tally(file.outcomes())
            if self._retry(file, method, tally):
                tally = Tally(file.outcomes())
            if note is not _ignore:
                for outcome in file.outcomes():
                    note(outcome)
            return self._add(tally, file.extend(self._play(method, file.missing())), note)

    def _add(
        self, tally: Tally, outcomes: Iterator[Outcome], note: Callable[[Outcome], None]
    ) -> Tally:
        try:
            for outcome in outcomes:
                tally.add(outcome)
                note(outcome)
                self.report(tally.odds())
        except StrategyError as error:
            error.odds = tally.odds() if tally.deals else None
            raise
        return tally

    def _retry(self, file: SurveyFile, method: Method, tally: Tally) -> bool:
        """Give a second try wherever the budget is now larger, and say whether there was one."""
        if not (tally.deals and tally.odds().unknown):
            return False
        undecided = [each.deal for each in file.outcomes() if method.may_decide(each)]
        if not undecided:
            return False
        self.report(tally.odds())
        # These deals are the slow ones, so each is sent, and saved, by itself.
        for outcome in file.revise(self._send(method, undecided, 1)):
            tally.revise(outcome)
            self.report(tally.odds())
        return True

    def _play(self, method: Method, stretches: list[Sequence[int]]) -> Iterator[Outcome]:
        if total := sum(len(stretch[:_COUNTED]) for stretch in stretches):
            usual = _BATCH.get(str(method.player), _BATCH_OF_A_STRATEGY)
            size = max(min(usual, total // _FEWEST_BATCHES), 1)
            yield from self._send(method, chain.from_iterable(stretches), size)

    def _send(self, method: Method, deals: Iterable[int], size: int) -> Iterator[Outcome]:
        """The outcomes in the order of the deals."""
        strategy = method.player if isinstance(method.player, Strategy) else None
        if strategy and (self.cluster or self.jobs > 1):
            method = method._replace(player=strategy.packed())
        remaining = map(self.deals.to_play, deals)
        batches = iter(lambda: list(islice(remaining, size)), [])
        with strategy.playing() if strategy else nullcontext():
            for outcomes, fault in self.map(method, partial(play_batch, method), batches):
                yield from outcomes
                if fault:
                    raise fault

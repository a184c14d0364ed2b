"""A survey's file, which may be killed at any moment and taken up again.

The file alone says what is left to do: the deals that have no row. New deals are appended.
Second tries are appended to a file beside it, and then merged into a copy that replaces the file
in one step. Memory stays flat as long as the rows are in the order of their deals.
"""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, pairwise
from operator import attrgetter
from pathlib import Path

from klondike.engine.errors import KlondikeError
from klondike.odds.csv_file import CsvFile, Row
from klondike.odds.deals import Deals
from klondike.odds.files import beside, holding, replacing
from klondike.odds.players import Method
from klondike.odds.rows import COLUMNS, HEADER, VERSION, RowFormat, version_of
from klondike.odds.tally import Outcome

_DEAL = attrgetter("deal")


class SurveyFile:
    """The file's part in surveying `deals`. Its rows for other deals are left as they are."""

    def __init__(self, path: Path, method: Method, deals: Deals) -> None:
        self._path, self._deals, self._format = path, deals, RowFormat(method, deals.digest)
        self._retries = beside(path, "retries")
        if _is_unwritten(path):
            self._retries.unlink(missing_ok=True)
            path.write_bytes(HEADER.encode())
        held = (outcome.deal for outcome in self._read(path))
        self._in_order = not sum(first > second for first, second in pairwise(held))
        self._merge_retries()
        # An earlier version's header, with no row below it, may lack this survey's rules.
        if version_of(_csv(path).columns) < VERSION and next(self._read(path), None) is None:
            self._rewrite({})

    def outcomes(self) -> Iterator[Outcome]:
        """Those that it holds of `deals`, in their order."""
        held = (outcome for outcome in self._read(self._path) if outcome.deal in self._deals)
        for deal, copies in groupby(held if self._in_order else sorted(held, key=_DEAL), _DEAL):
            first, *others = copies
            if any(other[:3] != first[:3] for other in others):
                raise KlondikeError(
                    f"{self._path} has different results for deal {deal}; delete one of its rows"
                )
            yield first

    def missing(self) -> list[Sequence[int]]:
        """The stretches of `deals` that have no row."""
        gaps, expected = [], 0
        for outcome in self.outcomes():
            if (place := self._deals.place_of(outcome.deal)) > expected:
                gaps.append(self._deals.numbers[expected:place])
            expected = place + 1
        return [*gaps, self._deals.numbers[expected:]]

    def extend(self, outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
        """Pass on the outcomes of missing deals, saving each one first."""
        return self._append(self._path, outcomes)

    def revise(self, outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
        """Pass on new outcomes of deals that it holds, saving each one first."""
        self._retries.write_bytes(HEADER.encode())
        yield from self._append(self._retries, outcomes)
        self._merge_retries()

    def _append(self, path: Path, outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
        table = _csv(path)
        version = {"version": str(version_of(table.columns))}
        with table.appending() as append:
            for outcome in outcomes:
                append(self._format.row(outcome) | version)
                yield outcome

    def _read(self, path: Path) -> Iterator[Outcome]:
        """A last line that a kill cut short is removed."""
        table = _csv(path)
        rows = table.rows()
        for number, row in rows:
            try:
                if outcome := self._format.outcome(row):
                    yield outcome
            except KlondikeError as error:
                is_unfinished = next(rows, None) is None and table.ends_mid_line
                if not (is_unfinished and self._format.is_cut_short(row, table.columns)):
                    raise KlondikeError(f"{path}, line {number}: {error}") from None
                table.drop_last_line()

    def _merge_retries(self) -> None:
        if not _is_unwritten(self._retries):
            self._rewrite({outcome.deal: outcome for outcome in self._read(self._retries)})
        self._retries.unlink(missing_ok=True)

    def _rewrite(self, revised: dict[int, Outcome]) -> None:
        """With today's columns."""

        def latest(row: Row) -> Row:
            old = self._format.outcome(row)
            return self._format.row(revised.get(old.deal, old)) if old else {}

        with replacing(self._path) as merged:
            _csv(self._path).copy(merged, COLUMNS, latest)
            shutil.copymode(self._path, merged)


@contextmanager
def open_survey_file(path: Path, method: Method, deals: Deals) -> Iterator[SurveyFile]:
    with holding(path):
        yield SurveyFile(path, method, deals)


def _csv(path: Path) -> CsvFile:
    return CsvFile(path, ("deal", "verdict"))


def _is_unwritten(path: Path) -> bool:
    """Whether it is absent, or a kill came before its header was whole."""
    if not path.exists():
        return True
    return path.stat().st_size <= len(HEADER) and HEADER.encode().startswith(path.read_bytes())

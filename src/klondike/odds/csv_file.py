"""A survey's CSV file in whatever shape a spreadsheet left it. Writing keeps that shape.

The separator, the order of the columns, and any title, notes and columns of the user's all stay.
A data frame library would rewrite the whole file, and cannot append a row that survives a kill.
"""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

from klondike.engine.errors import KlondikeError

Row = dict[str, str]

_SEPARATORS = ",;\t|"
_MOST_TITLE_LINES = 50
_LONGEST_HEADER = 10_000


class CsvFile:
    """The header is the first line that names every one of the `landmarks`."""

    def __init__(self, path: Path, landmarks: Sequence[str]) -> None:
        self.path = path
        with _open(path, "r") as file:
            self._top: list[str] = []
            for line in islice(iter(lambda: file.readline(_LONGEST_HEADER), ""), _MOST_TITLE_LINES):
                self._top.append(line)
                for self._separator in _SEPARATORS:
                    self.columns = _names(line, self._separator)
                    if set(landmarks) <= set(self.columns):
                        self._line_end = line[len(line.rstrip("\r\n")) :] or "\n"
                        return
        raise KlondikeError(
            f"{path} is not a survey: no line names the columns {' and '.join(landmarks)} "
            "(a spreadsheet must save it as CSV in UTF-8)"
        )

    def rows(self) -> Iterator[tuple[int, Row]]:
        """Each row below the header, with its line number. A short row lacks its last cells."""
        for number, cells in self._cells():
            yield number, dict(zip(self.columns, cells, strict=False))

    @property
    def ends_mid_line(self) -> bool:
        with self.path.open("rb") as file:
            file.seek(-1, 2)
            return file.read() not in b"\r\n"

    def drop_last_line(self) -> None:
        with self.path.open("rb+") as file:
            start = file.seek(max(0, self.path.stat().st_size - _LONGEST_HEADER))
            tail = file.read()
            file.truncate(start + max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1)

    @contextmanager
    def appending(self) -> Iterator[Callable[[Mapping[str, str]], None]]:
        """A function that adds a row, and hands it to the system at once."""
        unfinished = self.ends_mid_line
        with _open(self.path, "a") as file:
            file.write(self._line_end * unfinished)
            write = self._writer(file)

            def append(row: Mapping[str, str]) -> None:
                write([row.get(column, "") for column in self.columns])
                file.flush()

            yield append

    def copy(self, to: Path, columns: Iterable[str], change: Callable[[Row], Row]) -> None:
        """Copy it with any of `columns` that it lacks, and the cells that `change` gives a row."""
        added = [column for column in columns if column not in self.columns]
        width, names = len(self.columns), self.columns + added
        *title, header = self._top
        with _open(to, "w") as file:
            header = self._separator.join([header.rstrip("\r\n"), *added])
            file.writelines([*title, header, self._line_end])
            write = self._writer(file)
            for _, cells in self._cells():
                if changes := change(dict(zip(self.columns, cells, strict=False))):
                    known = [*cells, *[""] * width][:width] + [""] * len(added)
                    cells = [*map(changes.get, names, known), *cells[width:]]
                write(cells)

    def _cells(self) -> Iterator[tuple[int, list[str]]]:
        above = len(self._top)
        with _open(self.path, "r") as file:
            reader = csv.reader(islice(file, above, None), delimiter=self._separator)
            try:
                for cells in reader:
                    yield above + reader.line_num, cells
            except csv.Error as error:
                place = f"{self.path}, line {above + reader.line_num}"
                raise KlondikeError(f"{place}: {error}") from None

    def _writer(self, file: IO[str]) -> Callable[[Iterable[str]], object]:
        return csv.writer(file, delimiter=self._separator, lineterminator=self._line_end).writerow


def _open(path: Path, mode: str) -> IO[str]:
    # Our cells are ASCII, and the user's notes pass through in whatever encoding they have.
    return path.open(mode, encoding="utf-8", errors="surrogateescape", newline="")


def _names(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line.removeprefix("\ufeff")], delimiter=separator), [])
    return ["_".join(cell.lower().split()) for cell in cells]

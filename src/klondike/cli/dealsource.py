"""The DEAL argument: a number, a line of cards, a position, a file, or `-` for standard input."""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

from klondike.engine.errors import InvalidDealError, KlondikeError, on_line, quoted
from klondike.engine.position import Position
from klondike.engine.rules import DEFAULT_RULES, Rules
from klondike.formats.deals import (
    Checked,
    looks_like_deal,
    position_of,
    read_deal,
    read_entry,
)
from klondike.formats.entries import Entry, entries
from klondike.formats.files import lines_of

_STDIN = "-"


class GivenDeal(NamedTuple):
    """One checked deal or position, and where it came from. It pickles, so a worker can have it."""

    deal: Checked
    """What `Game` and `autoplay` take."""
    rules: Rules
    line: int | None = None
    """Its line in a file or on standard input."""

    @property
    def number(self) -> int | None:
        return self.deal if isinstance(self.deal, int) else None

    @property
    def label(self) -> str:
        """A heading for people: `Deal 42`, `Line 3`, or just `Deal` or `Position`."""
        if self.number is not None:
            return f"Deal {self.number}"
        if self.line is not None:
            return f"Line {self.line}"
        return "Position" if isinstance(self.deal, Position) else "Deal"

    @property
    def origin(self) -> dict[str, int]:
        """The JSON fields that say which deal this is: `number` and `line`, where it has them."""
        fields = {"number": self.number, "line": self.line}
        return {name: value for name, value in fields.items() if value is not None}

    def position(self, moves: str = "") -> Position:
        """The table after these moves. A refusal names the deal's line."""
        with on_line(self.line):
            return position_of(self.deal, self.rules).play(moves)


def read_deals(argument: str, rules: Rules) -> Iterator[GivenDeal]:
    """Each deal as soon as its lines arrive. A wrong one raises when its turn comes."""
    if argument != _STDIN and not _is_path(argument):
        if not looks_like_deal(argument):
            raise InvalidDealError(
                f"{quoted(argument, 200)} is not a deal number, a line of cards, a position "
                "or an existing file"
            )
        yield GivenDeal(read_deal(argument, rules), rules)
        return
    empty = True
    for entry in _entries(argument, rules):
        empty = False
        yield GivenDeal(read_entry(entry, rules), rules, entry.line)
    if empty:
        place = "standard input" if argument == _STDIN else quoted(argument, 200)
        raise InvalidDealError(f"there is no deal in {place}")


def count_deals(argument: str, rules: Rules = DEFAULT_RULES) -> int | None:
    """How many deals are to come, for a progress bar. None if they can be read only once."""
    if argument != _STDIN and not _is_path(argument):
        return 1
    if argument == _STDIN or not Path(argument).is_file():
        return None
    try:
        return sum(1 for _ in _entries(argument, rules))
    except KlondikeError:
        return None


def _is_path(argument: str) -> bool:
    # Unlike Path.exists, this is simply False for text that is too long to be a name.
    return not argument.isdecimal() and os.path.exists(argument)  # noqa: PTH110


def _entries(argument: str, rules: Rules) -> Iterator[Entry]:
    if argument != _STDIN:
        with Path(argument).open("rb") as file:
            yield from entries(lines_of(file), rules)
    elif sys.stdin is not None:
        yield from entries(lines_of(cast(io.BufferedReader, sys.stdin.buffer)), rules)

"""What commands print: JSON lines, text for people, and progress."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from klondike.formats.drawing import printable

if TYPE_CHECKING:
    from rich.console import Console

Item = TypeVar("Item")


def print_json(record: Mapping[str, object]) -> None:
    """One object on one line, flushed so that a pipe gets each answer as it is ready."""
    print(json.dumps(record), flush=True)


def say(text: str = "", style: str | None = None) -> None:
    """One line for people. It is never read as markup, and never wrapped."""
    console().print(printable(text), style=style)


def warn(message: str) -> None:
    """One line on standard error, with any control character in it made harmless."""
    shown = "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in message)
    print(printable(f"klondike: {shown}"), file=sys.stderr)


@cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, soft_wrap=True, markup=False, emoji=False, highlight=False)


def progress(items: Iterable[Item], total: int | None, label: str = "deals") -> Iterator[Item]:
    """The items, with a bar if standard error is a terminal. Results scroll above it."""
    typing = total is None and sys.stdin is not None and sys.stdin.isatty()
    if total == 1 or typing or not sys.stderr.isatty():
        yield from items
        return
    from rich import progress as bars

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn() if total else bars.TimeElapsedColumn(),
        # Lines scroll above a bar only if they share its console.
        console=console() if sys.stdout.isatty() else console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        yield from bar.track(items, total, description=label)

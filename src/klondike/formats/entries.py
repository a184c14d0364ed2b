"""Splitting text into its deals and positions, each as soon as it is whole."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from klondike.engine.errors import InvalidPositionError, on_line, quoted
from klondike.engine.notation import STOCK
from klondike.engine.rules import Rules
from klondike.formats.labels import (
    BOARDS,
    DRAW_COUNT,
    REMARK,
    TOP_FIRST,
    Line,
    is_remark,
    labelled,
    opens_position,
)
from klondike.formats.pysol import pysol_number
from klondike.formats.remarks import check_rules_named
from klondike.formats.shootme import GAME
from klondike.formats.tokens import CARDS, check_length, plain, tidy, words_of
from klondike.formats.typed import NUMBER, number_in

_MOST_REMARKS = 20
_SHOOTME_PILES = 13
_YEAR = re.compile(r"\W*(?:19|20)[0-9]{2}\W*")
_BOXES = re.compile("[╭░]")


class Entry(NamedTuple):
    line: int
    """Where it starts."""
    content: str | list[Line]
    """A deal's text, or a position's lines."""


def entries(texts: Iterable[str], rules: Rules) -> Iterator[Entry]:
    """A deal is one line, or JSON up to its closing brace. Words around them are passed over."""
    lines, width = _tidied(texts), rules.layout.columns
    position, held = _Gathered(width), _Held()
    for number, text in lines:
        if text is None:
            continue
        is_words = not _is_deal(text) and is_remark(text)
        if is_words or DRAW_COUNT in text.lower():
            with on_line(number):
                check_rules_named(text, rules)
        if not is_words and position.ends_before(text):
            yield position.entry()
            position = _Gathered(width)
        if position.lines:
            if not is_words:
                position.add(number, text)
        elif not re.search(r"[\w?{]", text):
            held.heads_list = True
        elif is_words or _may_be_title(text):
            yield from held.add(number, text.strip())
        elif opens_position(text) or _is_first_line(text, width):
            held.above_position()
            position.add(number, text)
        else:
            yield from held.above_deal()
            yield Entry(number, _to_closing_brace(number, text.strip(), lines))
    if position.lines:
        yield position.entry()
    yield from held.at_end()


def _tidied(texts: Iterable[str]) -> Iterator[tuple[int, str | None]]:
    """A line that is only a comment is None, since it is not a blank line."""
    for number, text in enumerate(texts, 1):
        with on_line(number):
            check_length(len(text))
            if _BOXES.search(text):
                message = "this is a picture of a table: write its cards with --format position"
                raise InvalidPositionError(message, "picture")
            game = pysol_number(shown := plain(text))
        tidied = tidy(text) if game is None else f"pysol:{game}"
        yield number, None if shown.strip() and not tidied else tidied


def _to_closing_brace(start: int, text: str, lines: Iterator[tuple[int, str | None]]) -> str:
    depth = text.count("{") - text.count("}") if text.startswith("{") else 0
    while depth > 0 and (line := next(lines, None)):
        more = line[1] or ""
        text += f"\n{more}"
        depth += more.count("{") - more.count("}")
        with on_line(start):
            check_length(len(text))
    return text


def _is_first_line(text: str, width: int) -> bool:
    """A lone card, a few after `1.` or the like, or a row with a card for every column."""
    line = next(labelled(0, text))
    words = words_of(line.text)
    return bool(words) and words[-1] in CARDS and (line.label == "1" or len(words) in (1, width))


def _is_deal(text: str) -> bool:
    """Wherever it stands. A bare number may be a column's."""
    text = text.strip()
    return text.startswith(("{", "pysol:")) or bool(GAME.fullmatch(text)) or _may_be_title(text)


def _may_be_title(text: str) -> bool:
    """`Deal 7`, `#7` or `2026`."""
    return bool(number_in(text) and (_YEAR.fullmatch(text) or re.match(r"\W*(#|[^\W\d])", text)))


class _Held:
    """Words and numbers that may be a title, until what follows them tells."""

    def __init__(self) -> None:
        self.heads_list = True
        """At the top, or after a blank line. Words amid a list are a mistyped deal."""
        self._number: Entry | None = None
        self._words: list[Entry] = []
        self._above = ""
        """What came last: a `deal`, a `position`, or nothing."""

    def add(self, line: int, text: str) -> Iterator[Entry]:
        if NUMBER.match(text) or len(self._words) == _MOST_REMARKS:
            if self._number:
                yield from self.above_deal()
            self._number = Entry(line, text)
        else:
            self._words.append(Entry(line, text))

    def above_deal(self) -> Iterator[Entry]:
        mistyped = [] if self.heads_list else self._words
        yield from sorted([*filter(None, [self._number]), *mistyped])
        self._number, self._words, self._above, self.heads_list = None, [], "deal", False

    def above_position(self) -> None:
        number = self._number
        text = str(number.content) if number else ""
        if number and number_in(text) and (self._above == "deal" or _YEAR.fullmatch(text)):
            with on_line(number.line):
                raise InvalidPositionError(
                    f"it is ambiguous whether {quoted(text)} is a deal or the title of "
                    "the position below: put `# ` before a title, or the deal after the position",
                    "ambiguous-title",
                )
        self._number, self._words, self._above, self.heads_list = None, [], "position", True

    def at_end(self) -> Iterator[Entry]:
        """Words with no deal at all are refused too."""
        self.heads_list = bool(self._above or self._number)
        return self.above_deal()


class _Gathered:
    """The lines of one position so far."""

    def __init__(self, width: int) -> None:
        self.lines: list[Line] = []
        self._width = width
        self._length = self._column = 0
        self._labels: set[str] = set()

    def add(self, number: int, text: str) -> None:
        lines = list(labelled(number, text))
        if lines and not (self.lines or lines[0].label) and is_remark(lines[0].text):
            # In `Game 1: stock: …` the number belongs to the title.
            del lines[: 2 if len(lines) > 2 and lines[1].is_column and not lines[1].text else 1]
        for line in lines:
            self.lines.append(line)
            self._labels.add(STOCK if line.label == TOP_FIRST else line.label)
            if line.is_column:
                self._column = max(int(line.label or self._column + 1), self._column)
        self._length += len(text) + 1
        with on_line(number):
            check_length(self._length)

    def entry(self) -> Entry:
        return Entry(self.lines[0].number, self.lines)

    def ends_before(self, text: str) -> bool:
        if not self.lines:
            return False
        if _is_deal(text):
            return True
        line = next(labelled(0, text), None)
        if line is not None and line.label in (REMARK, DRAW_COUNT):
            return False
        if self.lines[0].label in BOARDS:
            return bool(number_in(text) or (line and line.label in (self.lines[0].label, STOCK)))
        if self.lines[0].label == "0":
            return len(self.lines) >= _SHOOTME_PILES
        if line is not None and line.label in (STOCK, TOP_FIRST):
            return STOCK in self._labels and self._column > 0
        if self._column < self._width:
            return False
        if line is None:
            return STOCK in self._labels
        if line.is_column:
            return line.label == "1" or not self._is_extra_column(line, text)
        return line.label in self._labels and line.label not in "CDHS"

    def _is_extra_column(self, line: Line, text: str) -> bool:
        """Too many columns are refused together, rather than read as the next deal."""
        if line.label:
            return opens_position(text) or bool(line.text)
        words = words_of(text)
        return len(words) < 2 * self._width + 6 and bool(words) and words[-1] in CARDS

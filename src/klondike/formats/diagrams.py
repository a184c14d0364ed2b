"""The layouts that other programs print, and tables in rows, as lines of our own form."""

import re
from collections import defaultdict

from klondike.engine.errors import InvalidPositionError, on_line
from klondike.engine.notation import STOCK, WASTE, is_foundation
from klondike.formats.labels import (
    DRAW_COUNT,
    MINIMAL,
    REMARK,
    SOLVITAIRE,
    TALON_ROWS,
    TOP_FIRST,
    Line,
)
from klondike.formats.piles import HOME
from klondike.formats.tokens import CLOSING, placed_tokens, tokens, words_of

_NUMBERED_PILES = {"0": WASTE, "8": STOCK, "9": "C", "10": "D", "11": "S", "12": "H"}
_HEIGHT = re.compile(r"\b([CDHS])-(10|[0A2-9TJQK])\b", re.IGNORECASE)
_ARROWS = re.compile(r"(.*)==>(.*)<==")
_DASHED_CARD = re.compile(r"-([A2-9TJQK][CDHS])")
_DEALT_STOCK = 24
_MINIMAL_ROWS = 7


def in_our_form(lines: list[Line], width: int) -> list[Line]:
    if lines[0].label == SOLVITAIRE:
        return _from_solvitaire(lines)
    if lines[0].label == MINIMAL:
        return _from_minimal(lines)
    lines = [line for line in lines if line.label != REMARK]
    labels = [line.label for line in lines]
    if DRAW_COUNT in labels:
        return _from_sigoden(lines)
    if _are_rows(rows := [line for line in lines if not line.label], width):
        return [line for line in lines if line.label] + _columns(rows)
    if labels[:1] == ["0"] and "12" in labels:
        renamed = (_NUMBERED_PILES.get(label, label) for label in labels)
        return [_from_top(Line(*line[:2], name)) for line, name in zip(lines, renamed, strict=True)]
    if labels[:13] == [WASTE, *"1234567", STOCK, *"CDSH"]:
        return list(map(_from_top, lines))
    if TOP_FIRST in labels:
        lines = [_unseen(line) if line.label == TOP_FIRST else line for line in lines]
        return [_reversed(line) if line.is_column else line for line in lines]
    has_heights = any(line.label == HOME and _HEIGHT.search(line.text) for line in lines)
    return [
        each for line in lines for each in _from_pysol(line, has_heights and WASTE not in labels)
    ]


def _reversed(line: Line) -> Line:
    backwards = " ".join(tokens(line.text)[::-1])
    return line._replace(text=backwards.translate(str.maketrans("()<>[]", ")(><][")))


def _unseen(stock: Line) -> Line:
    """A solver prints the whole stock, which no player has seen."""
    return Line(stock.number, f"({stock.text})", STOCK)


def _from_top(line: Line) -> Line:
    """Every pile is written from its top, with a dash before each face-down card."""
    line = line._replace(text=_DASHED_CARD.sub(r" (\1)", line.text))
    return line if line.label == STOCK else _reversed(line)


def _from_pysol(line: Line, talon_is_both: bool) -> list[Line]:
    """`Foundations: H-2 C-0`, and `Talon: the waste from its top ==> the stock <==`."""
    if line.label == HOME:
        tops = _HEIGHT.sub(lambda top: "" if top[2] == "0" else top[2] + top[1], line.text)
        return [line._replace(text=tops)]
    if line.label != STOCK:
        return [line]
    if halves := _ARROWS.fullmatch(line.text):
        return [_reversed(Line(line.number, halves[1], WASTE)), line._replace(text=halves[2])]
    if talon_is_both and 0 < len(words_of(line.text)) != _DEALT_STOCK:
        with on_line(line.number):
            raise InvalidPositionError(
                "it is ambiguous which of these cards are in the waste: add a line waste:",
                "ambiguous-talon",
            )
    return [line]


def _from_sigoden(lines: list[Line]) -> list[Line]:
    """The stock is drawn from its end, and any foundation may have any suit."""
    tops = [line.text for line in lines if is_foundation(line.label)]
    piles = [line for line in lines if not is_foundation(line.label) and line.label != DRAW_COUNT]
    home = [Line(lines[0].number, " ".join(tops), HOME)] if tops else []
    return home + [_unseen(_reversed(line)) if line.label == STOCK else line for line in piles]


def _from_solvitaire(lines: list[Line]) -> list[Line]:
    """The foundations' tops, rows of the columns, and rows of the stock and the waste."""
    rows: defaultdict[str, list[Line]] = defaultdict(list)
    for line in lines:
        heading = line.label or next(reversed(rows))
        rows[heading] += [] if line.label else [line]
    tops = " ".join(line.text for line in rows[SOLVITAIRE])
    talon = _columns(rows[TALON_ROWS])
    piles = [_unseen(_reversed(stock)) for stock in talon[:1]]
    piles += [waste._replace(label=WASTE) for waste in talon[1:]]
    return [Line(lines[0].number, tops, HOME), *piles, *_columns(rows[REMARK])]


def _from_minimal(lines: list[Line]) -> list[Line]:
    """A fresh deal: seven rows, with `+` before each face-up card, and then the stock."""
    rows = [line._replace(text=line.text.replace("+", " ")) for line in lines if not line.label]
    stock = " ".join(line.text for line in rows[_MINIMAL_ROWS:])
    if len(words_of(stock)) != _DEALT_STOCK:
        raise InvalidPositionError("MinimalKlondike's board is read only as it was dealt")
    return [_unseen(Line(rows[_MINIMAL_ROWS].number, stock)), *_columns(rows[:_MINIMAL_ROWS])]


def _are_rows(lines: list[Line], width: int) -> bool:
    """The first has a card for each column, and a later one begins under another than the first."""
    rows = [_cells(line) for line in lines]
    if not rows or len(rows[0]) != width:
        return False
    return any(row[0][0] >= rows[0][1][0] for row in rows if row)


def _cells(row: Line) -> list[tuple[int, str]]:
    """Its cards, each after how far along it is. `[` keeps the place of an empty pile."""
    found = placed_tokens(re.sub("[,;]", "\t", row.text).expandtabs())
    down = {at + 1 for at, token in found if token == "("}
    return [
        (at - 1, f"({token})") if at in down else (at, token.strip("["))
        for at, token in found
        if token not in ("(", *CLOSING)
    ]


def _columns(rows: list[Line]) -> list[Line]:
    """Each card goes to the column whose first card is nearest above it."""
    columns: dict[int, list[str]] = {at: [] for at, _ in _cells(rows[0])} if rows else {}
    for row in rows if columns else ():
        for at, card in _cells(row):
            columns[min(columns, key=lambda start: abs(start - at))].append(card)
    return [Line(rows[0].number, " ".join(cards)) for cards in columns.values()]

"""The table as lines of text."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from klondike.engine.cards import IS_RED, JOKERS, SUIT_SYMBOLS, Card, Pile, pretty
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES
from klondike.engine.view import View

Ink = Literal["black", "red", "back", "faint"]
Line = list[tuple[str, Ink]]

_INNER = 4
_PITCH = _INNER + 3
_COLUMNS_TOP = 6
_WIDEST_FAN = 3
_AS_ASCII = str.maketrans(
    {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
    | {"…": "...", "−": "-", "–": "-", "±": "+/-", "·": "-", "→": "->"}
    | dict(zip("╭╮╰╯─│░", "..''-|#", strict=True))
)


def draw_table(view: View, face_down: Sequence[Pile] | None = None) -> list[Line]:
    """Each line as pieces of text with their ink. `face_down` cards, if given, are named."""
    sheet = _Sheet()
    _draw_talon(sheet, view)
    first = first_foundation_place(view)
    for index, pile in enumerate(view.foundations):
        x = (first + index) * _PITCH
        sheet.write(x + 2, 0, FOUNDATION_NAMES[index], "faint")
        if pile:
            sheet.face(x, 1, pile[-1])
        else:
            sheet.space(x, 1, SUIT_SYMBOLS[view.rules.layout.foundations[index]])
    for index, (count, face_up) in enumerate(zip(view.hidden, view.columns, strict=True)):
        x = index * _PITCH
        sheet.write(x + 2, _COLUMNS_TOP, COLUMN_NAMES[index], "faint")
        sheet.space(x, _COLUMNS_TOP + 1)
        for depth in range(count):
            label = _label(face_down[index][depth]) if face_down else ""
            sheet.back(x, _COLUMNS_TOP + 1 + depth, label)
        for depth, card in enumerate(face_up, count):
            sheet.face(x, _COLUMNS_TOP + 1 + depth, card)
    return sheet.lines()


def table_text(view: View, face_down: Sequence[Pile] | None = None) -> str:
    return "\n".join("".join(text for text, _ in line) for line in draw_table(view, face_down))


def first_foundation_place(view: View) -> int:
    """The column above which the foundations start, clear of the stock and the waste."""
    return max(len(view.columns) - len(view.foundations), 3)


def spread_waste(view: View) -> Pile:
    return view.waste[-min(view.fan, _WIDEST_FAN) :]


def printable(text: str) -> str:
    """The text, with suit letters for symbols where standard output has no symbols."""
    return text if can_print("♣♦♥♠╭░−") else text.translate(_AS_ASCII)


def can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def _draw_talon(sheet: _Sheet, view: View) -> None:
    sheet.write(0, 0, f"d ({view.stock})", "faint")
    if view.stock:
        sheet.back(0, 1)
    else:
        sheet.space(0, 1, "O" if view.waste and view.passes_left != 0 else "X")
    x = _PITCH
    sheet.write(x, 0, f"w ({len(view.waste)})", "faint")
    sheet.space(x, 1)
    for card in spread_waste(view):
        sheet.face(x, 1, card)
        x += len(_label(card)) + 1


def _label(card: Card) -> str:
    return card if card in JOKERS else pretty(card)


class _Sheet:
    """A grid of characters, where what is drawn later covers what was there."""

    def __init__(self) -> None:
        self._rows: list[list[tuple[str, Ink]]] = []

    def write(self, x: int, y: int, text: str, ink: Ink) -> None:
        self._rows += [[] for _ in range(y + 1 - len(self._rows))]
        row = self._rows[y]
        row += [(" ", "black")] * (x - len(row))
        row[x : x + len(text)] = [(character, ink) for character in text]

    def face(self, x: int, y: int, card: Card) -> None:
        label = _label(card)
        self._box(x, y, label, ("", label.rjust(_INNER)), "red" if IS_RED.get(card) else "black")

    def back(self, x: int, y: int, label: str = "") -> None:
        self._box(x, y, label.rjust(_INNER, "░"), ("░" * _INNER,) * 2, "back")

    def space(self, x: int, y: int, mark: str = "") -> None:
        self._box(x, y, "", (f" {mark}", ""), "faint")

    def _box(self, x: int, y: int, title: str, inside: tuple[str, str], ink: Ink) -> None:
        sides = (f"│{text:{_INNER}}│" for text in inside)
        for down, text in enumerate((f"╭{title:─<{_INNER}}╮", *sides, f"╰{'─' * _INNER}╯")):
            self.write(x, y + down, text, ink)

    def lines(self) -> list[Line]:
        return [
            [
                ("".join(character for character, _ in cells), ink)
                for ink, cells in groupby(row, key=lambda cell: cell[1])
            ]
            for row in self._rows
        ]

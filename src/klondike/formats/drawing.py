"""The table as lines of text."""

import sys
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from klondike.engine.cards import IS_RED, JOKERS, SUIT_SYMBOLS, Card, Pile, pretty
from klondike.engine.view import View
from klondike.formats.tiles import tiles_of

Ink = Literal["black", "red", "back", "faint"]
Line = list[tuple[str, Ink]]

_INNER = 4
_PITCH = _INNER + 3
_COLUMNS_TOP = 7
_AS_ASCII = str.maketrans(
    {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
    | {"…": "...", "−": "-", "–": "-", "±": "+/-", "·": "-", "→": "->"}
    | dict(zip("╭╮╰╯─│░", "..''-|#", strict=True))
)


def draw_table(view: View, face_down: Sequence[Pile] | None = None) -> list[Line]:
    """Each line as pieces of text with their ink. `face_down` cards, if given, are named."""
    sheet = _Sheet()
    for tile in tiles_of(view, face_down):
        x = tile.place * _PITCH + sum(len(_label(card)) + 1 for card in tile.fanned)
        y = 1 if tile.depth is None else _COLUMNS_TOP + tile.depth
        if tile.kind == "space":
            # The stock's and the waste's names are longer, since they have a count.
            sheet.write(x + 2 * (len(tile.name) <= 2), y - 1, tile.name, "faint")
            sheet.box(x, y, "", f" {SUIT_SYMBOLS.get(tile.card, '')}", "", "faint")
        elif tile.kind == "back":
            shaded = "░" * _INNER
            sheet.box(x, y, _label(tile.card).rjust(_INNER, "░"), shaded, shaded, "back")
        else:
            ink: Ink = "red" if IS_RED.get(tile.card) else "black"
            sheet.box(x, y, _label(tile.card), "", _label(tile.card).rjust(_INNER), ink)
    if not view.stock:
        sheet.write(2, 2, "O" if view.waste and view.passes_left != 0 else "X", "faint")
    return sheet.lines()


def table_text(view: View, face_down: Sequence[Pile] | None = None) -> str:
    return "\n".join("".join(text for text, _ in line) for line in draw_table(view, face_down))


def printable(text: str) -> str:
    """The text, with suit letters for symbols where standard output has no symbols."""
    return text if can_print("♣♦♥♠╭░−") else text.translate(_AS_ASCII)


def can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def _label(card: Card) -> str:
    return card if card in ("", *JOKERS) else pretty(card)


class _Sheet:
    """A grid of characters, where what is drawn later covers what was there."""

    def __init__(self) -> None:
        self._rows: list[list[tuple[str, Ink]]] = []

    def write(self, x: int, y: int, text: str, ink: Ink) -> None:
        self._rows += [[] for _ in range(y + 1 - len(self._rows))]
        row = self._rows[y]
        row += [(" ", "black")] * (x - len(row))
        row[x : x + len(text)] = [(character, ink) for character in text]

    def box(self, x: int, y: int, title: str, upper: str, lower: str, ink: Ink) -> None:
        sides = (f"│{text:{_INNER}}│" for text in (upper, lower))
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

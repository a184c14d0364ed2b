"""The table as an SVG picture, for a notebook."""

from collections.abc import Iterator

from klondike.engine.cards import IS_RED, JOKERS, SUIT_SYMBOLS, UNKNOWN, Card, pretty
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES
from klondike.engine.view import View
from klondike.formats.drawing import first_foundation_place, spread_waste

_WIDTH, _HEIGHT, _GAP = 52, 72, 10
_PITCH = _WIDTH + _GAP
_TOP, _COLUMNS_TOP = 24, 124
_DOWN_STEP, _UP_STEP, _FAN_STEP = 7, 20, 28
_FELT, _CHALK, _BACK, _RED, _BLACK = "#1b6b3f", "#d5ecdc", "#2b4f9e", "#c01722", "#17191c"
# This asks for the plain symbol, which some systems would else draw as an emoji.
_PLAIN = "\ufe0e"


def table_svg(view: View) -> str:
    first = first_foundation_place(view)
    places = max(len(view.columns), first + len(view.foundations))
    longest = max(
        down * _DOWN_STEP + max(len(up) - 1, 0) * _UP_STEP
        for down, up in zip(view.hidden, view.columns, strict=True)
    )
    width, height = _GAP + places * _PITCH, _COLUMNS_TOP + longest + _HEIGHT + _GAP
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" role="img" '
            f'aria-label="A table of {view.rules.variant} Klondike">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{_FELT}"/>',
            *_talon(view),
            *_foundations(view, first),
            *_columns(view),
            "</svg>",
        ]
    )


def _talon(view: View) -> Iterator[str]:
    yield _place(0, _TOP, f"d ({view.stock})")
    if view.stock:
        yield _back(_GAP, _TOP)
    yield _place(1, _TOP, f"w ({len(view.waste)})")
    for index, card in enumerate(spread_waste(view)):
        yield _face(_GAP + _PITCH + index * _FAN_STEP, _TOP, card)


def _foundations(view: View, first: int) -> Iterator[str]:
    suits = view.rules.layout.foundations
    for index, pile in enumerate(view.foundations):
        yield _place(first + index, _TOP, FOUNDATION_NAMES[index])
        x = _GAP + (first + index) * _PITCH
        yield (
            _face(x, _TOP, pile[-1]) if pile else _pip(x, _TOP, SUIT_SYMBOLS[suits[index]], _CHALK)
        )


def _columns(view: View) -> Iterator[str]:
    for index, (down, up) in enumerate(zip(view.hidden, view.columns, strict=True)):
        x = _GAP + index * _PITCH
        yield _place(index, _COLUMNS_TOP, COLUMN_NAMES[index])
        for depth in range(down):
            yield _back(x, _COLUMNS_TOP + depth * _DOWN_STEP)
        for depth, card in enumerate(up):
            yield _face(x, _COLUMNS_TOP + down * _DOWN_STEP + depth * _UP_STEP, card)


def _place(index: int, y: int, name: str) -> str:
    """A pile's outline, under its name in a move."""
    x = _GAP + index * _PITCH
    label = f'<text x="{x + 2}" y="{y - 7}" font-size="12" fill="{_CHALK}">{name}</text>'
    return label + _outline(x, y, "none", "#67a481")


def _back(x: int, y: int) -> str:
    return _outline(x, y, _BACK, "#fff")


def _face(x: int, y: int, card: Card) -> str:
    ink = _RED if IS_RED.get(card) else _BLACK
    is_plain = card not in (*JOKERS, UNKNOWN)
    corner = pretty(card) + _PLAIN if is_plain else card
    pip = SUIT_SYMBOLS[card[1]] if is_plain else "?" if card == UNKNOWN else "★"
    index = f'<text x="{x + 3}" y="{y + 15}" font-size="12" font-weight="bold" fill="{ink}">'
    return f"{_outline(x, y, '#fff', '#555')}{index}{corner}</text>{_pip(x, y, pip, ink)}"


def _pip(x: int, y: int, sign: str, ink: str) -> str:
    return (
        f'<text x="{x + _WIDTH // 2 + 4}" y="{y + 54}" font-size="30" text-anchor="middle" '
        f'fill="{ink}">{sign}{_PLAIN}</text>'
    )


def _outline(x: int, y: int, fill: str, stroke: str) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="5" '
        f'fill="{fill}" stroke="{stroke}"/>'
    )

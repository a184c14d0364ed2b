"""The table as an SVG picture, for a notebook."""

from klondike.engine.cards import IS_RED, JOKERS, SUIT_SYMBOLS, UNKNOWN, Card, pretty
from klondike.engine.view import View
from klondike.formats.tiles import Tile, tiles_of

_WIDTH, _HEIGHT, _GAP = 52, 72, 10
_PITCH = _WIDTH + _GAP
_TOP, _COLUMNS_TOP = 24, 124
_DOWN_STEP, _UP_STEP, _FAN_STEP = 7, 20, 28
_FELT, _CHALK, _BACK, _RED, _BLACK = "#1b6b3f", "#d5ecdc", "#2b4f9e", "#c01722", "#17191c"
# This asks for the plain symbol, which some systems would else draw as an emoji.
_PLAIN = "\ufe0e"


def table_svg(view: View) -> str:
    tiles = [(*_corner(view, tile), tile) for tile in tiles_of(view)]
    width = max(x for x, _, _ in tiles) + _PITCH
    height = max(y for _, y, _ in tiles) + _HEIGHT + _GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" role="img" '
        f'aria-label="A table of {view.rules.variant} Klondike">'
        f'<rect width="{width}" height="{height}" rx="8" fill="{_FELT}"/>'
        f"{''.join(_drawn(*tile) for tile in tiles)}</svg>"
    )


def _corner(view: View, tile: Tile) -> tuple[int, int]:
    x = _GAP + tile.place * _PITCH + len(tile.fanned) * _FAN_STEP
    if tile.depth is None:
        return x, _TOP
    down = min(tile.depth, view.hidden[tile.place])
    return x, _COLUMNS_TOP + down * _DOWN_STEP + (tile.depth - down) * _UP_STEP


def _drawn(x: int, y: int, tile: Tile) -> str:
    if tile.kind != "space":
        return _face(x, y, tile.card) if tile.kind == "face" else _outline(x, y, _BACK, "#fff")
    name = f'<text x="{x + 2}" y="{y - 7}" font-size="12" fill="{_CHALK}">{tile.name}</text>'
    suit = _pip(x, y, SUIT_SYMBOLS[tile.card], _CHALK) if tile.card else ""
    return name + _outline(x, y, "none", "#67a481") + suit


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

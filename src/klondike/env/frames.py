"""The table as pixels. Every frame of a variant has the same size, as a video needs."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from klondike.engine.cards import IS_RED, JOKERS, KING, Card, Pile
from klondike.engine.view import View
from klondike.formats.tiles import tiles_of

try:
    from PIL import Image, ImageDraw, ImageFont
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'rgb_array needs Pillow: install this package with its "gym" extra'
    ) from error

_WIDTH, _HEIGHT, _GAP, _OVERLAP = 56, 76, 8, 20
_PITCH, _COLUMNS_TOP = _WIDTH + _GAP, _HEIGHT + 3 * _GAP
_FAN_STEP = 34
_FELT, _SPACE, _FAINT = "#1b6b47", "#175c3d", "#7fb59c"
_FACE, _REVEALED, _BACK, _EDGE = "#ffffff", "#b9c6dd", "#2f56a3", "#222222"
# Cards are drawn large and then reduced, which smooths their edges.
_ZOOM = 4

# Each suit in a square from −1 to 1: circles as (x, y, radius), and polygons.
_STEM = ((0, 0.1), (0.35, 1), (-0.35, 1))
_Circle = tuple[float, float, float]
_Polygon = Sequence[tuple[float, float]]
_SUITS: dict[str, tuple[list[_Circle], list[_Polygon]]] = {
    "C": ([(0, -0.52, 0.45), (-0.5, 0.2, 0.45), (0.5, 0.2, 0.45), (0, 0, 0.25)], [_STEM]),
    "D": ([], [((0, -1), (0.78, 0), (0, 1), (-0.78, 0))]),
    "H": (
        [(-0.45, -0.42, 0.5), (0.45, -0.42, 0.5)],
        [((-0.86, -0.12), (0, -0.3), (0.86, -0.12), (0, 1))],
    ),
    "S": (
        [(-0.42, 0.22, 0.45), (0.42, 0.22, 0.45)],
        [((-0.77, -0.07), (0, -1), (0.77, -0.07), (0, 0.3)), _STEM],
    ),
}


def draw_frame(view: View, face_down: Sequence[Pile] | None = None) -> NDArray[np.uint8]:
    """`face_down` cards, if given, are named on a tinted face."""
    tiles = list(tiles_of(view, face_down))
    width = _GAP + (max(tile.place for tile in tiles) + 1) * _PITCH
    deepest = len(view.columns) - 2 + KING
    frame = Image.new("RGB", (width, _COLUMNS_TOP + deepest * _OVERLAP + _HEIGHT + _GAP), _FELT)
    for tile in tiles:
        if tile.kind == "space":
            picture = _card(_SPACE, _FAINT, suit=tile.card)
        elif tile.card:
            picture = _face(tile.card, _FACE if tile.kind == "face" else _REVEALED)
        else:
            picture = _card(_BACK, _FACE, str(view.stock) if tile.depth is None else "")
        x = _GAP + tile.place * _PITCH + len(tile.fanned) * _FAN_STEP
        y = _GAP if tile.depth is None else _COLUMNS_TOP + tile.depth * _OVERLAP
        frame.paste(picture, (x, y), picture)
    return np.array(frame)


def _face(card: Card, paper: str) -> Image.Image:
    ink = "#c4161c" if IS_RED[card] else "#111111"
    if card in JOKERS:
        return _card(paper, ink, "Joker")
    return _card(paper, ink, card[0].replace("T", "10"), card[1])


@cache
def _card(paper: str, ink: str = _FACE, label: str = "", suit: str = "") -> Image.Image:
    picture = Image.new("RGBA", (_WIDTH * _ZOOM, _HEIGHT * _ZOOM))
    pen = ImageDraw.Draw(picture)
    edge = _FAINT if paper == _SPACE else _EDGE
    pen.rounded_rectangle(
        (0, 0, picture.width - 1, picture.height - 1), 5 * _ZOOM, paper, edge, _ZOOM
    )
    font = ImageFont.load_default(16 * _ZOOM)
    pen.text((3 * _ZOOM, _ZOOM), label, ink, font, stroke_width=1)
    if suit:
        _draw_suit(pen, suit, ink, _WIDTH / 2, _HEIGHT * 0.6, 15)
    if suit and label:
        _draw_suit(pen, suit, ink, 10 + font.getlength(label) / _ZOOM, 11, 6)
    return picture.reduce(_ZOOM)


def _draw_suit(
    pen: ImageDraw.ImageDraw, suit: str, ink: str, left: float, top: float, size: float
) -> None:
    def point(x: float, y: float) -> tuple[float, float]:
        return (left + x * size) * _ZOOM, (top + y * size) * _ZOOM

    circles, polygons = _SUITS[suit]
    for x, y, radius in circles:
        pen.ellipse([point(x - radius, y - radius), point(x + radius, y + radius)], ink)
    for corners in polygons:
        pen.polygon([point(*corner) for corner in corners], ink)

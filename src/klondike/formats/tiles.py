"""What a picture of the table shows, whether it is drawn in text, in SVG or in pixels."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from klondike.engine.cards import Pile
from klondike.engine.view import View

_WIDEST_FAN = 3


class Tile(NamedTuple):
    kind: Literal["space", "back", "face"]
    place: int
    """The column that it is in, or above."""
    depth: int | None = None
    """How far down its column, or None in the top row."""
    card: str = ""
    """Of a back, only if it is revealed. Of a foundation's space, the suit."""
    name: str = ""
    """Of a space: its pile's name in a move."""
    fanned: Pile = ()
    """The waste cards that show to its left."""


def tiles_of(view: View, face_down: Sequence[Pile] | None = None) -> Iterator[Tile]:
    """Later ones cover earlier ones. `face_down` cards, if given, are revealed."""
    layout = view.rules.layout
    yield Tile("space", 0, name=f"d ({view.stock})")
    if view.stock:
        yield Tile("back", 0)
    yield Tile("space", 1, name=f"w ({len(view.waste)})")
    fan = view.waste[-min(view.fan, _WIDEST_FAN) :]
    for index, card in enumerate(fan):
        yield Tile("face", 1, card=card, fanned=fan[:index])
    first = max(layout.columns - len(layout.foundations), 3)
    for name, index in layout.foundation_at.items():
        yield Tile("space", first + index, card=layout.foundations[index], name=name)
        for card in view.foundations[index][-1:]:
            yield Tile("face", first + index, card=card)
    for name, place in layout.column_at.items():
        yield Tile("space", place, 0, name=name)
        for depth in range(view.hidden[place]):
            yield Tile("back", place, depth, face_down[place][depth] if face_down else "")
        for depth, card in enumerate(view.columns[place], view.hidden[place]):
            yield Tile("face", place, depth, card)

"""Where each pile and card lies on a screen of a given size."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from textual.geometry import Region

from klondike.engine import codec
from klondike.engine.cards import Card
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES, WASTE
from klondike.engine.view import View

STOCK = "stock"
SMALLEST = (80, 21)
"""The columns and rows in which every position fits."""

_FAN_STEP = 4
_WIDEST_FAN = 3
_CARD_HEIGHT = 4
_WIDEST_TABLE = 100
_LEAST_PITCH = 7


class Spot(NamedTuple):
    """The top `size` cards of a pile."""

    pile: str
    size: int = 1


class Tile(NamedTuple):
    """The part of the screen that a card takes, or a pile's empty place."""

    region: Region
    card: Card | None = None
    down: int = 0
    """How many face-down cards it stands for."""
    depth: int = 1
    """How many cards go along when it is picked up. None do from under the top of the waste."""


class Pile(NamedTuple):
    area: Region
    """From its label down: a card dropped anywhere in here goes to this pile."""
    tiles: list[Tile]


def view_from(shown: Mapping[str, Any], rule_fields: Mapping[str, Any]) -> View:
    """A view as the session sends it. The points and an unlimited pass are not in it."""
    rules, piles = codec.from_fields(rule_fields), shown["piles"]
    columns = [piles[name] for name in COLUMN_NAMES if name in piles]
    return View(
        rules,
        hidden=tuple(pile["down"] for pile in columns),
        columns=tuple(tuple(pile["up"]) for pile in columns),
        foundations=tuple(tuple(piles[name]["up"]) for name in FOUNDATION_NAMES if name in piles),
        stock=piles[STOCK]["down"],
        waste=tuple(piles[WASTE]["up"]),
        fan=shown["fan"],
        pass_number=rules.pass_limit - shown["passes_left"] if rules.pass_limit else 1,
        points=0,
    )


def least_width(view: View) -> int:
    return _slots(view) * _LEAST_PITCH + 1


def _slots(view: View) -> int:
    return max(len(view.columns), 3 + len(view.foundations))


def face_up(view: View, pile: str) -> tuple[Card, ...]:
    if pile == STOCK:
        return ()
    if pile == WASTE:
        return view.waste
    if pile in FOUNDATION_NAMES:
        return view.foundations[FOUNDATION_NAMES.index(pile)]
    return view.columns[COLUMN_NAMES.index(pile)]


def lay_out(view: View, width: int, height: int) -> dict[str, Pile]:
    """Every pile by name: the top row from the left, and then the columns."""
    slots = _slots(view)
    pitch = min(max(min(width, _WIDEST_TABLE) // slots, _LEAST_PITCH), 10)
    card_width = min(pitch - 1, 7)
    span = (slots - 1) * pitch + card_width
    left = max((width - span) // 2, 0)
    top_height = _CARD_HEIGHT if height > SMALLEST[1] + 1 else _CARD_HEIGHT - 1

    def in_top_row(slot: int, cards: tuple[Card, ...], down: int = 0) -> Pile:
        place = Region(left + slot * pitch, 1, card_width, top_height)
        tiles = [
            Tile(place.translate((index * _FAN_STEP, 0)), card, depth=int(index == len(cards) - 1))
            for index, card in enumerate(cards)
        ] or [Tile(place, down=down)]
        return Pile(place.union(tiles[-1].region).grow((1, 1, 0, 0)), tiles)

    piles = {
        STOCK: in_top_row(0, (), view.stock),
        WASTE: in_top_row(1, view.waste[-min(view.fan, _WIDEST_FAN) :]),
    }
    for index, cards in enumerate(view.foundations):
        piles[FOUNDATION_NAMES[index]] = in_top_row(
            slots - len(view.foundations) + index, cards[-1:]
        )

    top = top_height + 2 + (height > SMALLEST[1] + 2)
    step = (span - card_width) // (len(view.columns) - 1)
    for index, (down, cards) in enumerate(zip(view.hidden, view.columns, strict=True)):
        room = Region(left + index * step, top, card_width, max(height - top, 1))
        margin = (step - card_width) // 2
        area = room.grow((1, step - card_width - margin, 0, margin))
        piles[COLUMN_NAMES[index]] = Pile(area, _column(room, down, cards))
    return piles


def _column(room: Region, down: int, cards: tuple[Card, ...]) -> list[Tile]:
    """One row a card. When that is too long, face-down cards share a row, which counts them."""
    covered = max(len(cards) - 1, 0)
    rows = min(down, max(room.height - covered - _CARD_HEIGHT, 1))
    counts = [down - rows + 1, *[1] * (rows - 1)] if down else []
    tiles = [Tile(room, down=count, depth=0) for count in counts]
    tiles += [Tile(room, card, depth=len(cards) - index) for index, card in enumerate(cards)]
    tiles = tiles or [Tile(room)]
    tiles[-1] = tiles[-1]._replace(depth=1)
    return [
        tile._replace(
            region=Region(room.x, room.y + row, room.width, min(_CARD_HEIGHT, room.height - row))
        )
        for row, tile in enumerate(tiles)
    ]


def spot_at(piles: dict[str, Pile], x: int, y: int) -> Spot | None:
    """The cards that a click here takes hold of."""
    for name, pile in piles.items():
        for tile in reversed(pile.tiles):
            if tile.region.contains(x, y):
                return Spot(name, tile.depth) if tile.depth else None
    return None


def pile_at(piles: dict[str, Pile], x: int, y: int) -> str | None:
    return next((name for name, pile in piles.items() if pile.area.contains(x, y)), None)

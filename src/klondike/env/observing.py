"""A position as an array of card codes. docs/research/environment.md has the layout."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from klondike.engine.cards import KING, Pile
from klondike.engine.layout import Layout
from klondike.engine.position import Position
from klondike.engine.rules import VARIANTS

Observation: TypeAlias = NDArray[np.uint8]

CARD_CODES = {card: code for code, card in enumerate(VARIANTS["joker"].pack, 1)}
FACE_DOWN = len(CARD_CODES) + 1

_UINT8 = np.dtype(np.uint8)


class Observer:
    """Keeps the observation in parts, and rewrites only those that a move has changed."""

    def __init__(self, layout: Layout, reveal: bool, remember_stock: bool) -> None:
        self._reveal, self._remember_stock = reveal, remember_stock
        self._first_pass = 1
        self._column_slots = layout.columns - 1 + KING
        self._foundation_slots = layout.full_height + 2 * layout.jokers
        self._talon_slots = layout.talon_size
        self.size = (
            layout.columns * self._column_slots
            + len(layout.foundations) * self._foundation_slots
            + 2 * self._talon_slots
            + 2
        )
        self._parts: list[bytes] = []
        """Each column, then the foundations, then the talon."""

    def start(self, now: Position) -> Observation:
        self._first_pass = now.pass_number
        columns = zip(now.hidden, now.columns, strict=True)
        self._parts = [
            *(_codes(*column, self._reveal, self._column_slots) for column in columns),
            self._foundations(now),
            self._talon(now),
        ]
        return self.follow(now, now)

    def follow(self, last: Position, now: Position) -> Observation:
        parts, old_columns = self._parts, last.columns
        if now.columns is not old_columns:
            for index, cards in enumerate(now.columns):
                if cards is not old_columns[index]:
                    parts[index] = _codes(
                        now.hidden[index], cards, self._reveal, self._column_slots
                    )
        if now.foundations is not last.foundations:
            parts[-2] = self._foundations(now)
        if now.waste is not last.waste:
            parts[-1] = self._talon(now)
        return np.frombuffer(bytearray().join(parts), _UINT8)

    def _foundations(self, now: Position) -> bytes:
        slots = self._foundation_slots
        return b"".join([_codes((), pile, False, slots) for pile in now.foundations])

    def _talon(self, now: Position) -> bytes:
        limit = now.rules.pass_limit
        passes_left = min(limit - now.pass_number, FACE_DOWN) if limit else FACE_DOWN
        waste = _codes((), now.waste[::-1], False, self._talon_slots)
        # Once the waste has been turned over, every card of the stock has been through it.
        remembered = self._remember_stock and now.pass_number > self._first_pass
        stock = _codes(now.stock, (), self._reveal or remembered, self._talon_slots)
        return waste + stock + bytes((now.fan, passes_left))


@lru_cache(maxsize=1024)
def _codes(face_down: Pile, face_up: Pile, reveal: bool, slots: int) -> bytes:
    hidden = [CARD_CODES[card] for card in face_down] if reveal else [FACE_DOWN] * len(face_down)
    return bytes([*hidden, *map(CARD_CODES.__getitem__, face_up)]).ljust(slots, b"\0")

"""A position as an array of card codes. docs/research/environment.md has the layout."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from klondike.engine.cards import KING, UNKNOWN, Pile
from klondike.engine.layout import Layout
from klondike.engine.position import Position
from klondike.engine.rules import VARIANTS

Observation: TypeAlias = NDArray[np.uint8]

CARD_CODES = {card: code for code, card in enumerate(VARIANTS["joker"].pack, 1)}
FACE_DOWN = len(CARD_CODES) + 1

_code_of = (CARD_CODES | {UNKNOWN: FACE_DOWN}).__getitem__
_UINT8 = np.dtype(np.uint8)


class Observer:
    """Keeps the observation in parts, and rewrites only those that a move has changed."""

    def __init__(self, layout: Layout, reveal: bool, remember_stock: bool) -> None:
        self.reveal, self.remember_stock = reveal, remember_stock
        self.column_slots = layout.columns - 1 + KING
        self.foundation_slots = layout.full_height + 2 * layout.jokers
        self.talon_slots = layout.talon_size
        self.size = (
            layout.columns * self.column_slots
            + len(layout.foundations) * self.foundation_slots
            + 2 * self.talon_slots
            + 2
        )
        self._parts: list[bytes] = []
        """Each column, then the foundations, then the talon."""

    def start(self, now: Position) -> Observation:
        columns = zip(now.hidden, now.columns, strict=True)
        self._parts = [
            *(_codes(*column, self.reveal, self.column_slots) for column in columns),
            self._foundations(now),
            self._talon(now),
        ]
        return self.follow(now, now)

    def follow(self, last: Position, now: Position) -> Observation:
        parts, old_columns = self._parts, last.columns
        if now.columns is not old_columns:
            for index, cards in enumerate(now.columns):
                if cards is not old_columns[index]:
                    parts[index] = _codes(now.hidden[index], cards, self.reveal, self.column_slots)
        if now.foundations is not last.foundations:
            parts[-2] = self._foundations(now)
        if now.waste is not last.waste:
            parts[-1] = self._talon(now)
        return np.frombuffer(bytearray().join(parts), _UINT8)

    def _foundations(self, now: Position) -> bytes:
        slots = self.foundation_slots
        return b"".join([_codes((), pile, False, slots) for pile in now.foundations])

    def _talon(self, now: Position) -> bytes:
        limit = now.rules.pass_limit
        passes_left = min(limit - now.pass_number, FACE_DOWN) if limit else FACE_DOWN
        stock = now.stock if self.reveal or not self.remember_stock else now.seen_stock
        waste = _codes((), now.waste[::-1], False, self.talon_slots)
        left = _codes(stock, (), self.reveal or self.remember_stock, self.talon_slots)
        return waste + left + bytes((now.fan, passes_left))


@lru_cache(maxsize=1024)
def _codes(face_down: Pile, face_up: Pile, reveal: bool, slots: int) -> bytes:
    hidden = map(_code_of, face_down) if reveal else [FACE_DOWN] * len(face_down)
    return bytes([*hidden, *map(_code_of, face_up)]).ljust(slots, b"\0")

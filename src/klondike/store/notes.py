"""Small JSON values by topic and key: deals whose cards were shown, reviews, puzzles.

Exports carry them, and of two notes with one topic and key the later stands. A note whose key is
a game's uid is deleted with that game's record. A value may have come from a file, so check it.
"""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from klondike.engine.position import Position
from klondike.store.tables import Table
from klondike.store.valid import Json, Name, Time

_SHOWN = "shown"


class Note(NamedTuple):
    topic: Name
    key: Name
    updated: Time
    value: Any


class NoteRow(NamedTuple):
    topic: Name
    key: Name
    updated: Time
    value: Json

    @property
    def note(self) -> Note:
        return Note(self.topic, self.key, self.updated, json.loads(self.value))


TABLE = Table("notes", NoteRow, key="key, topic")


def put(db: sqlite3.Connection, topic: str, key: str, value: object) -> None:
    TABLE.put(db, NoteRow(topic, key, time.time(), json.dumps(value)))


def get(db: sqlite3.Connection, topic: str, key: str) -> Any:
    """Its value, or None."""
    row = _row(db, topic, key)
    return row and row.note.value


def delete(db: sqlite3.Connection, topic: str, key: str) -> None:
    db.execute("DELETE FROM notes WHERE topic = ? AND key = ?", (topic, key))


def on_topic(db: sqlite3.Connection, topic: str) -> list[Note]:
    """Oldest first."""
    return [row.note for row in TABLE.select(db, "WHERE topic = ? ORDER BY updated", (topic,))]


def every(db: sqlite3.Connection) -> list[Note]:
    return [row.note for row in TABLE.select(db)]


def merge(db: sqlite3.Connection, new: Iterable[Note]) -> None:
    for topic, key, updated, value in new:
        if (ours := _row(db, topic, key)) is None or ours.updated < updated:
            TABLE.put(db, NoteRow(topic, key, updated, json.dumps(value)))


def _row(db: sqlite3.Connection, topic: str, key: str) -> NoteRow | None:
    return TABLE.first(db, "WHERE topic = ? AND key = ?", topic, key)


def shown(start: Position) -> Note:
    """The note that this deal's hidden cards have been shown, under whatever rules."""
    piles = "/".join(" ".join(pile) for pile in (*start.hidden, *start.columns, start.stock))
    return Note(_SHOWN, hashlib.sha256(piles.encode()).hexdigest()[:20], time.time(), True)


def was_shown(db: sqlite3.Connection, start: Position) -> bool:
    return bool(get(db, _SHOWN, shown(start).key))

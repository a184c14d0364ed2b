"""The record of each game, and the one definition of played, won and abandoned.

- A game is *played* from its first move on, even if that move is undone or the deal restarted.
  Until then it is `untouched`, and if it is replaced it leaves no record.
- It is `won` once it has reached a win.
- It is `abandoned` if it was played, not won, and another game took its place.
- The game on the table is `playing` in between, and counts as neither won nor lost.

A won or abandoned record is final. Playing on from one makes a new game, of mode `practice`.
"""

import json
import secrets
import sqlite3
import zlib
from typing import Any, Literal, NamedTuple

from klondike.engine import codec
from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.position import Position
from klondike.game import Game
from klondike.store.tables import Table, require
from klondike.store.valid import (
    Amount,
    Count,
    DealNumber,
    Name,
    RulesKey,
    Seconds,
    Switch,
    Time,
    Uid,
)

Outcome = Literal["untouched", "playing", "won", "abandoned"]
Mode = Literal["counted", "practice", "position"]
"""Only counted games are in the statistics, or play for the balance."""


class Record(NamedTuple):
    """A row of the table of games."""

    uid: Uid
    rules: RulesKey
    number: DealNumber | None
    label: Name | None
    """How the deal was chosen, such as `daily:2026-03-01`."""
    started: Time
    updated: Time
    outcome: Outcome
    assisted: Switch
    moves: Count
    seconds: Seconds
    score: Amount
    balance: Amount | None = None
    """What the game left of the cumulative Vegas balance, if it played for that."""
    verdict: Literal["win", "loss", "unknown"] | None = None
    mode: Mode = "counted"
    began_alone: Switch = False
    """Its first move was made without help, so it stays in the unassisted record."""
    restarted: Switch = False
    """It shows an earlier attempt that got further. Vegas dollars are those of the latest."""
    hints: Count = 0
    undos: Count = 0

    @property
    def is_final(self) -> bool:
        return self.outcome in ("won", "abandoned")


TABLE = Table("games", Record, key="uid")


def new_uid() -> str:
    """A name for one game that no other game has, on any machine."""
    return secrets.token_hex(16)


def figures(game: Game) -> dict[str, Any]:
    """The fields of a record that follow from its game."""
    return {
        "rules": codec.to_key(game.rules),
        "number": game.number,
        "assisted": game.assisted,
        "moves": len(game.moves),
        "seconds": game.seconds,
        "score": game.score,
    }


def encode(game: Game) -> str:
    return json.dumps(game.to_dict(), separators=(",", ":"))


def decode(save: str) -> Game:
    return Game.from_dict(parse(save))


def parse(save: str) -> dict[str, Any]:
    try:
        return dict(json.loads(save))
    except (ValueError, TypeError) as error:
        raise KlondikeError(f"bad save: {error}") from None


def start_of(save: str) -> Position:
    """Where a saved game began, without playing its moves."""
    return Game.from_dict(parse(save) | {"steps": [], "cursor": 0}).position


def is_intact(save: object, checksum: object) -> bool:
    return isinstance(save, str) and zlib.crc32(save.encode()) == checksum


def write(db: sqlite3.Connection, record: Record, save: str | None = None) -> None:
    """Add a record or replace it. Without `save`, it keeps the one that it has."""
    TABLE.put(db, record)
    if save is not None:
        db.execute(
            "REPLACE INTO saves SELECT id, ?, ? FROM games WHERE uid = ?",
            (save, zlib.crc32(save.encode()), record.uid),
        )


def read(db: sqlite3.Connection, uid: str) -> Record | None:
    return TABLE.first(db, "WHERE uid = ?", uid)


def save_of(db: sqlite3.Connection, uid: str) -> str:
    """The save of a game that has a record."""
    query = "SELECT save, saves.checksum FROM games JOIN saves USING (id) WHERE uid = ?"
    row = db.execute(query, (uid,)).fetchone()
    require(row and is_intact(*row))
    return str(row["save"])


def leave(db: sqlite3.Connection, uid: str) -> None:
    """Close the record of a game that another is about to replace."""
    db.execute("DELETE FROM games WHERE uid = ? AND outcome = 'untouched'", (uid,))
    if (record := read(db, uid)) and record.outcome == "playing":
        write(db, record._replace(outcome="abandoned"))


def load(db: sqlite3.Connection, uid: str) -> Game:
    """The game that a record shows."""
    if (record := read(db, uid)) is None:
        raise KlondikeError(f"there is no stored game {quoted(uid, 32)}")
    game = decode(save_of(db, uid))
    game.assisted |= bool(record.assisted)
    game.seconds = record.seconds
    return game

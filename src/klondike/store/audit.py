"""Telling a damaged database from a sound one. SQLite itself notices few flipped bits."""

import sqlite3

from klondike.store import current, games, ledger, notes, schema, settings
from klondike.store.tables import require

# The parts of SQLite's header that are the same in every file of ours, by their offsets.
_HEADER = {
    0: b"SQLite format 3\0" + schema.PAGE_BYTES.to_bytes(2, "big"),
    20: b"\0\x40\x20\x20",
    44: (4).to_bytes(4, "big"),
    52: (1).to_bytes(8, "big"),
    64: bytes(4),
}
_JOURNALS = (b"\1\1", b"\2\2")
_BROKEN_LINKS = (
    "SELECT 1 FROM games WHERE id NOT IN (SELECT id FROM saves)",
    "SELECT 1 FROM saves WHERE id NOT IN (SELECT id FROM games)",
    """SELECT 1 FROM games
        WHERE outcome IN ('untouched', 'playing') AND uid NOT IN (SELECT uid FROM current_game)""",
    "SELECT 1 FROM current_game WHERE uid NOT IN (SELECT uid FROM games)",
    "SELECT 1 FROM current_game WHERE bank != (SELECT coalesce(sum(amount), 0) FROM ledger)",
)


def check_header(header: bytes) -> None:
    require(header[18:20] in _JOURNALS)
    require(all(header[at : at + len(fixed)] == fixed for at, fixed in _HEADER.items()))


def check_schema(db: sqlite3.Connection) -> None:
    found = db.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
    require({sql for (sql,) in found}.issuperset(schema.STATEMENTS))


def check_pages(db: sqlite3.Connection) -> None:
    """This compares each index with its table too. The statistics read only indexes."""
    require(db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")


def check_links(db: sqlite3.Connection) -> None:
    require(not any(db.execute(query).fetchone() for query in _BROKEN_LINKS))


def check_rows(db: sqlite3.Connection) -> None:
    check_links(db)
    for table in (games.TABLE, current.TABLE, settings.TABLE, ledger.TABLE, notes.TABLE):
        list(table.select(db))
    for save, checksum in db.execute("SELECT save, checksum FROM saves"):
        require(games.is_intact(save, checksum))

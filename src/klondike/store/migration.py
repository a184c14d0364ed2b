"""Bringing a database up to today's format, inside the caller's transaction.

Earlier versions have few checksums, so their copies of a fact are compared before a row gets one.
"""

import json
import sqlite3

from klondike.engine import codec
from klondike.engine.errors import KlondikeError
from klondike.store import audit, current, games, ledger, notes, schema, settings
from klondike.store.games import Record
from klondike.store.tables import DamageError, require

_OLD_TABLES = ("games", "saves", "sitting", "settings", "ledger", "notes")


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """From `version`, where 0 is an empty file."""
    query = f"SELECT type, name FROM sqlite_master WHERE sql NOT NULL AND tbl_name IN {_OLD_TABLES}"
    old = db.execute(query).fetchall()
    tables = [name for kind, name in old if kind == "table"]
    for kind, name in old:
        renaming = f'ALTER TABLE "{name}" RENAME TO "old_{name}"'
        db.execute(renaming if kind == "table" else f'DROP {kind} "{name}"')
    for statement in schema.STATEMENTS:
        db.execute(statement)
    if version:
        try:
            _copy(db, version)
        except KlondikeError as error:
            raise DamageError(str(error)) from None
        audit.check_links(db)
    for name in reversed(tables):
        db.execute(f'DROP TABLE "old_{name}"')
    db.execute(f"PRAGMA user_version = {schema.VERSION}")


def _copy(db: sqlite3.Connection, version: int) -> None:
    _copy_games(db, version)
    bank = 0
    for row in db.execute("SELECT * FROM old_sitting"):
        table = current.TABLE.checked({"win_closed": False} | dict(row))
        _compare_table_with_its_record(db, table)
        current.write(db, table)
        bank = table.bank
    options = {name: json.loads(value) for name, value in db.execute("SELECT * FROM old_settings")}
    settings.write(db, settings.EARLIER_DEFAULTS | options)
    if version == 1:
        ledger.put(
            db, ledger.reconstructed([*games.TABLE.select(db, "ORDER BY updated, id")], bank)
        )
        return
    for row in db.execute("SELECT * FROM old_ledger ORDER BY rowid"):
        ledger.put(db, [ledger.Entry(*row)])
    for row in db.execute("SELECT * FROM old_notes"):
        notes.TABLE.put(db, notes.TABLE.checked(dict(row)))


def _copy_games(db: sqlite3.Connection, version: int) -> None:
    require(not db.execute("SELECT id FROM old_saves EXCEPT SELECT id FROM old_games").fetchone())
    for row in db.execute("SELECT * FROM old_games LEFT JOIN old_saves USING (id) ORDER BY id"):
        values = Record._field_defaults | {"began_alone": not row["assisted"]} | dict(row)
        record, save = games.TABLE.checked(values), row["save"]
        if values.get("checksum") is None:
            game = games.decode(save)
            require((game.number, codec.to_key(game.rules)) == (record.number, record.rules))
        else:
            require(games.is_intact(save, values["checksum"]))
            deal = games.parse(save)["deal"]
            require(record.number == (deal if isinstance(deal, int) else None))
        games.write(db, record, save)
        if version == 1 and record.assisted:
            notes.merge(db, [notes.shown(games.start_of(save))])


def _compare_table_with_its_record(db: sqlite3.Connection, table: current.Current) -> None:
    record, ours = games.read(db, table.uid), games.decode(table.save)
    theirs = games.decode(games.save_of(db, table.uid))
    require(record and ours.start == theirs.start)
    # Version 1 let a won game be played on, and a restart leaves the longer attempt in the record.
    if record and not (record.is_final or record.restarted):
        require((ours.moves, ours.redone().moves) == (theirs.moves, theirs.redone().moves))

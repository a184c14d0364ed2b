"""Writing the export file. docs/playing/statistics.md describes the format."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any

from klondike.engine.errors import KlondikeError
from klondike.store import contents, current, fields, games, ledger, notes, settings

FORMAT = "klondike-export"
VERSION = 2


def write(db: sqlite3.Connection) -> bytes:
    """Everything, with one game a line. A game that an import would refuse is only named."""
    table = current.read(db)
    record = table and games.read(db, table.uid)
    in_progress = record.uid if record and record.outcome == "playing" else None
    unplayed = record.uid if record and record.outcome == "untouched" else ""
    lines, unreadable = [], []
    for row in db.execute(
        """SELECT * FROM games LEFT JOIN saves USING (id)
        WHERE outcome != 'untouched' ORDER BY updated, id"""
    ):
        try:
            entry = _entry(dict(row))
        except KlondikeError:
            unreadable.append(str(row["uid"]))
            continue
        if table and row["uid"] == in_progress and row["restarted"]:
            entry["table"] = _portable(games.decode(current.read_save(db)).to_dict(), table.seconds)
        lines.append(_line(entry))
    entries = (e._replace(kind="unplayed") if e.game == unplayed else e for e in ledger.entries(db))
    head = {
        "format": FORMAT,
        "version": VERSION,
        "settings": settings.chosen(db),
        "balance": ledger.balance(db),
        "in_progress": in_progress,
        "unreadable": unreadable,
    }
    lists = (
        _list("ledger", (_line(contents.ledger_entry(e._asdict())._asdict()) for e in entries)),
        _list("notes", (_line(note._asdict()) for note in notes.every(db))),
        _list("games", lines),
    )
    return f"{json.dumps(head)[:-1]},\n{', '.join(lists)}}}\n".encode()


def _entry(row: dict[str, Any]) -> dict[str, Any]:
    save = games.parse(row["save"])
    if row["checksum"] not in (None, games.checksum(row["save"])):
        raise KlondikeError("its save is damaged")
    save = _portable(save, fields.field(row, "seconds", fields.is_time))
    save["assisted"] = bool(row["assisted"]) or save.get("assisted")
    entry = contents.sound_fields(row, {"uid": games.new_uid(), "started": 0, "updated": 0})
    if row["checksum"] is None:
        contents.stored_game(entry | {"save": save}, on_table=False)
    return entry | {"save": save}


def _portable(save: dict[str, Any], seconds: float) -> dict[str, Any]:
    """The deal as text, since many JSON tools round a long number, and the clock up to date."""
    return save | {"deal": str(save.get("deal")), "seconds": seconds}


def _line(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _list(name: str, lines: Iterable[str]) -> str:
    listed = ",\n".join(lines)
    return f'"{name}": [\n{listed}\n]'

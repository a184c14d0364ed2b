"""Writing the export file. docs/internals/storage.md describes the format."""

import json
import sqlite3
from typing import Any, Literal, get_args

from klondike.formats.checksum import checksum, with_checksum
from klondike.store import contents, current, games, ledger, notes, settings

FORMAT = "klondike-export"
VERSION = 3

Part = Literal["games", "settings", "ledger", "notes"]
"""Each has a checksum, so that damage to one need not cost the others."""


def write(db: sqlite3.Connection) -> bytes:
    """Everything, with one game a line."""
    table = current.read(db)
    in_progress, unplayed, lines = None, "", []
    for record in games.TABLE.select(db, "ORDER BY updated, id"):
        if record.outcome == "untouched":
            unplayed = record.uid
            continue
        save = _portable(games.save_of(db, record.uid), record.seconds)
        save["assisted"] |= bool(record.assisted)
        entry = {name: getattr(record, name) for name in contents.KEPT} | {"save": save}
        if table and record.outcome == "playing":
            in_progress = record.uid
            if record.restarted:
                entry["table"] = _portable(table.save, table.seconds)
        lines.append(with_checksum(entry))
    entries = (e._replace(kind="unplayed") if e.game == unplayed else e for e in ledger.entries(db))
    document: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "settings": settings.chosen(db),
        "balance": ledger.balance(db),
        "in_progress": in_progress,
        "ledger": [entry._asdict() for entry in entries],
        "notes": [note._asdict() for note in notes.every(db)],
    }
    document["checksums"] = {
        part: checksum_of(part, document | {"games": lines}) for part in get_args(Part)
    }
    listed = ",\n".join(lines)
    return f'{json.dumps(document)[:-1]},\n"games": [\n{listed}\n]}}\n'.encode()


def checksum_of(part: Part, document: dict[str, Any]) -> int:
    """Each game has its own, so that of `games` only shows that none is missing."""
    if part == "games":
        return checksum([document.get("in_progress"), len(document["games"])])
    if part == "ledger":
        return checksum([document.get("balance"), document.get("ledger")])
    return checksum(document.get(part))


def _portable(save: str, seconds: float) -> dict[str, Any]:
    """The deal as text, since many JSON tools round a long number, and the clock up to date."""
    saved = games.parse(save)
    return saved | {"deal": str(saved["deal"]), "seconds": seconds}

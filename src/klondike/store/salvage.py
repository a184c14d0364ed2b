"""What a damaged database still holds, checked as strictly as an imported file."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from klondike.engine.errors import KlondikeError
from klondike.game import Game
from klondike.store import contents, current, games, ledger, notes, pages, settings, valid
from klondike.store.contents import CheckedGame, Contents
from klondike.store.games import Record
from klondike.store.tables import Row, Table, is_intact

Rows = dict[int, tuple[Any, ...]]

# By whether its first column is its id, and by its length in any version.
_TABLES = {
    **dict.fromkeys([(True, 14), (True, 19), (True, 20)], "games"),
    **dict.fromkeys([(True, 2), (True, 3)], "saves"),
    **dict.fromkeys([(True, 7), (True, 8), (True, 9)], "current_game"),
    **dict.fromkeys([(False, 2), (False, 3)], "settings"),
    **dict.fromkeys([(False, 4), (False, 5)], "notes"),
    **dict.fromkeys([(False, 6), (False, 7)], "ledger"),
}


def read(data: bytes) -> Contents:
    tables: dict[str | None, Rows] = defaultdict(dict)
    for row_id, row in pages.rows(data):
        has_id = row[:1] == (None,)
        rows = tables[_TABLES.get((has_id, len(row)))]
        # A flipped bit can give a row the id of another.
        rows[-len(rows) if row_id in rows else row_id] = row[has_id:]
    table_row = next(iter(tables["current_game"].values()), ())
    table = valid.only_valid(current.Current, _named(current.TABLE, table_row))
    kept, unreadable = _games(tables["games"], tables["saves"], table)
    options = settings.known(_sound(settings.TABLE, tables["settings"]))
    if any(len(row) <= len(Record._fields) for row in tables["games"].values()):
        options = settings.EARLIER_DEFAULTS | options
    return Contents(
        games=kept,
        settings=options,
        ledger=_ledger(tables["ledger"], [each.record for each in kept], table.get("bank")),
        notes=[row.note for row in _sound(notes.TABLE, tables["notes"])],
        unreadable=unreadable,
    )


def _named(table: Table[Any], row: tuple[Any, ...]) -> dict[str, Any]:
    return dict(zip(table.row_type._fields, row, strict=False))


def _sound(table: Table[Row], rows: Rows) -> Iterator[Row]:
    """The rows that are valid, and agree with their checksum if their version has one."""
    for _, row in sorted(rows.items()):
        if len(row) == len(table.row_type._fields) or is_intact(row):
            with suppress(KlondikeError):
                yield table.checked(_named(table, row))


def _games(rows: Rows, saves: Rows, table: dict[str, Any]) -> tuple[list[CheckedGame], int]:
    """The games that can be played through, and how many others there were."""
    kept: dict[str, CheckedGame] = {}
    lost, when = 0, time.time()
    records = {key: valid.only_valid(Record, _named(games.TABLE, row)) for key, row in rows.items()}
    on_table = [
        *(key for key, each in records.items() if each.get("uid") == table.get("uid", "")),
        *(key for key, each in records.items() if each.get("outcome") in ("playing", "untouched")),
        max(saves, default=0),
    ][0]
    # Newest first, so that a game whose row is gone takes the time of the next.
    for key in sorted({*records, *saves, on_table}, reverse=True):
        row, (save, *checksum) = records.get(key, {}), saves.get(key, (None,))
        save = save if checksum in ([], [None]) or games.is_intact(save, *checksum) else None
        game: CheckedGame | None
        if save and row and key != on_table and is_intact(rows[key]) and Record(**row).is_final:
            game = CheckedGame(Record(**row), save)
        else:
            game = _replayed(row, when, save, table if key == on_table else None)
        if game is None:
            lost += bool(row or save) and row.get("outcome") != "untouched"
        elif game.record.outcome != "abandoned" or row or game.record.moves:
            when = game.record.started
            uid = games.new_uid() if game.record.uid in kept else game.record.uid
            kept[uid] = game._replace(record=game.record._replace(uid=uid))
    return sorted(kept.values(), key=lambda each: each.record.updated), lost


def _replayed(
    row: dict[str, Any], when: float, save: str | None, table: dict[str, Any] | None
) -> CheckedGame | None:
    """The game on the table is stored twice. The copy that its record agrees with comes first."""
    copies: list[Game] = []
    for text in (save, table and table.get("save")):
        with suppress(KlondikeError):
            saved = games.parse(text or "")
            if not valid.is_a(valid.Seconds, saved.get("seconds")):
                saved["seconds"] = 0
            copies.append(contents.replayed(saved))
    if not copies:
        return None
    game = min(copies, key=lambda each: each.number != row.get("number"))
    is_apart = row.get("restarted") and copies[-1].start == game.start
    laid = copies[-1] if is_apart else game
    laid.seconds = (table or {}).get("seconds", laid.seconds)
    game.assisted = laid.assisted = game.assisted or bool(row.get("assisted"))
    entry = {"uid": (table or {}).get("uid", games.new_uid()), "started": when, "updated": when}
    entry |= row | {"save": game.to_dict(), "table": is_apart and laid.to_dict()}
    with suppress(KlondikeError):
        checked = contents.checked_game(entry, on_table=table is not None)
        if table is not None and row.get("outcome") == "untouched":
            return checked._replace(record=checked.record._replace(outcome="untouched"))
        return checked
    return None


def _ledger(rows: Rows, records: list[Record], bank: int | None) -> list[ledger.Entry]:
    """The entries that can be read, with a last one for what the stored balance says is missing."""
    entries = list({entry.id: entry for entry in _sound(ledger.TABLE, rows)}.values())
    total = sum(entry.amount for entry in entries)
    if not entries or not valid.is_a(valid.Amount, total):
        return ledger.reconstructed(records, bank)
    is_whole = len(entries) == len(rows)
    latest = ledger.latest_balance(records)
    # The balance is stored three ways, so two that agree outvote the third.
    if bank not in (None, total) and (total != latest or not is_whole):
        entries.append(ledger.Entry(games.new_uid(), time.time(), "carried", (bank or 0) - total))
    return entries

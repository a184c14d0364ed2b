"""The cumulative Vegas balance, which is the sum of these entries and nothing else."""

import sqlite3
import time
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from klondike.store.games import Record, new_uid
from klondike.store.tables import Table
from klondike.store.valid import Amount, Name, Time, Uid

Kind = Literal["game", "unplayed", "reset", "carried"]
"""`carried` is money that moved before there was a ledger, and that no game accounts for."""


class Entry(NamedTuple):
    id: Name
    time: Time
    kind: Kind
    amount: Amount
    game: Uid | None = None
    deal: Name | None = None
    """The query of a link to the game, so that the entry outlives its record."""


TABLE = Table("ledger", Entry, key="id")
_NEWEST_FIRST = "ORDER BY time DESC, rowid DESC"


def balance(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(sum(amount), 0) FROM ledger").fetchone()[0])


def entries(db: sqlite3.Connection) -> list[Entry]:
    return list(TABLE.select(db, "ORDER BY time, rowid"))


def page(db: sqlite3.Connection, start: int, size: int) -> tuple[list[tuple[Entry, int]], int]:
    """Entries from the `start`-th newest on, each with the balance after it, and their count."""
    listed, after = [], balance(db)
    for entry in TABLE.select(db, f"{_NEWEST_FIRST} LIMIT ?", (start + size,)):
        listed.append((entry, after))
        after -= entry.amount
    return listed[start:], db.execute("SELECT count(*) FROM ledger").fetchone()[0]


def put(db: sqlite3.Connection, new: Iterable[Entry]) -> None:
    TABLE.put(db, *new)


def settle(db: sqlite3.Connection, record: Record) -> int:
    """Make a game's entries add up to its score, and return what that adds to the balance."""
    if change := _owed(db, record):
        last = _last(db)
        if last and last.game == record.uid:
            put(db, [last._replace(amount=last.amount + change)])
        else:
            put(db, [Entry(new_uid(), _now(db), "game", change, record.uid, deal_of(record))])
    return change


def revise(db: sqlite3.Connection, record: Record) -> None:
    """As `settle`, for a game that was played on elsewhere: its last entry, if any, changes."""
    if own := [entry._replace(kind="game") for entry in _of_game(db, record.uid)]:
        put(db, [*own[:-1], own[-1]._replace(amount=own[-1].amount + _owed(db, record))])


def forfeit(db: sqlite3.Connection, uid: str) -> None:
    """The stake of a deal that was never played stays paid."""
    put(db, [entry._replace(kind="unplayed") for entry in _of_game(db, uid)])


def stake(db: sqlite3.Connection, uid: str) -> int:
    """What the balance has paid for a deal since it was last reset."""
    query = """SELECT -coalesce(sum(amount), 0) FROM ledger AS paid WHERE game = ? AND NOT EXISTS (
        SELECT 1 FROM ledger WHERE kind = 'reset' AND (time, rowid) > (paid.time, paid.rowid))"""
    return int(db.execute(query, (uid,)).fetchone()[0])


def reset(db: sqlite3.Connection) -> None:
    if amount := balance(db):
        put(db, [Entry(new_uid(), _now(db), "reset", -amount)])


def clear(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM ledger")


def mend_resets(db: sqlite3.Connection) -> None:
    """After entries have been put among the others, make each reset end at 0 again."""
    running = 0
    for entry in entries(db):
        if entry.kind == "reset" and entry.amount != -running:
            put(db, [entry._replace(amount=-running)])
        running = 0 if entry.kind == "reset" else running + entry.amount


def latest_balance(records: Sequence[Record]) -> int:
    return next((each.balance for each in reversed(records) if each.balance is not None), 0)


def reconstructed(records: Iterable[Record], total: int | None = None) -> list[Entry]:
    """A ledger for games that recorded only the balance that each left, oldest first.

    The names follow from the games, so a database and its export get the same ledger.
    """
    made: list[Entry] = []
    running, uid, when = 0, "", 0.0
    for record in records:
        if record.balance is not None:
            uid, when = record.uid, record.updated
            if gap := record.balance - record.score - running:
                made.append(Entry(f"before-{uid}", when, "carried", gap))
            made.append(Entry(uid, when, "game", record.score, uid, deal_of(record)))
            running = record.balance
    if total is not None and total != running:
        made.append(Entry(f"after-{uid or total}", when or time.time(), "carried", total - running))
    return made


def _owed(db: sqlite3.Connection, record: Record) -> int:
    return record.score - sum(entry.amount for entry in _of_game(db, record.uid))


def _of_game(db: sqlite3.Connection, uid: str) -> list[Entry]:
    return list(TABLE.select(db, "WHERE game = ? ORDER BY time, rowid", (uid,)))


def deal_of(record: Record) -> str:
    return record.rules if record.number is None else f"deal={record.number}&{record.rules}"


def _last(db: sqlite3.Connection) -> Entry | None:
    return TABLE.first(db, _NEWEST_FIRST)


def _now(db: sqlite3.Connection) -> float:
    """A new entry comes last, even if the computer's clock was set back."""
    last = _last(db)
    return max(time.time(), last.time if last else 0)

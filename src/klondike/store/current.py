"""The one row that says which game is on the table, and holds it as it stands."""

import sqlite3
import time
from typing import NamedTuple

from klondike.store.tables import Table
from klondike.store.valid import Amount, Revision, Seconds, Switch, Time, Uid


class Current(NamedTuple):
    uid: Uid
    revision: Revision
    bank: Amount
    """The sum of the ledger, kept here so that a move need not add it up."""
    seconds: Seconds
    ticked: Time | None
    save: str
    win_closed: Switch = False


TABLE = Table("current_game", Current, key="id")


def read(db: sqlite3.Connection) -> Current | None:
    return TABLE.first(db)


def write(db: sqlite3.Connection, row: Current) -> None:
    db.execute("DELETE FROM current_game")
    TABLE.put(db, row)


def first_revision() -> int:
    """Starting from the time, no revision repeats one that an open page still holds."""
    return time.time_ns() // 1_000_000

"""The gate to the database: a row goes in only if it is valid, and comes out only if unchanged."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from klondike.engine.errors import KlondikeError
from klondike.store import valid

Row = TypeVar("Row", bound=NamedTuple)
Values = Sequence[object] | Mapping[str, object]

_FICKLE = {bool, float}


class DamageError(sqlite3.DatabaseError):
    """`Database` answers this by checking the whole file, and repairing it."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def require(is_sound: object) -> None:
    if not is_sound:
        raise DamageError("it is damaged")


def is_intact(row: Sequence[Any]) -> bool:
    """Whether a row's values agree with its last one, the checksum."""
    return bool(_checksum(row[:-1]) == row[-1])


def _checksum(values: Sequence[Any]) -> int:
    # SQLite gives a switch back as a number, and may store 2.0 as 2.
    stored = [int(v) if type(v) in _FICKLE and v % 1 == 0 else v for v in values]
    return zlib.crc32(ascii(stored).encode())


class Table(Generic[Row]):
    """Its columns are the fields of `row_type`, and then `checksum`."""

    def __init__(self, name: str, row_type: type[Row], *, key: str) -> None:
        self.name, self.row_type = name, row_type
        names = (*row_type._fields, "checksum")
        columns, marks = ", ".join(names), ", ".join("?" * len(names))
        updates = ", ".join(
            f"{each} = excluded.{each}" for each in names if each not in key.split(", ")
        )
        self._select = f"SELECT {columns} FROM {name}"
        self._put = f"""INSERT INTO {name} ({columns}) VALUES ({marks})
            ON CONFLICT ({key}) DO UPDATE SET {updates}"""

    def checked(self, values: object) -> Row:
        """A row from a JSON object. Raises `KlondikeError`."""
        return self.row_type._make(valid.checked(self.row_type, values))

    def put(self, db: sqlite3.Connection, *rows: Row) -> None:
        """Add rows, or replace those with the same keys."""
        for row in rows:
            try:
                values = valid.checked(self.row_type, row._asdict())
            except KlondikeError as error:
                raise DamageError(str(error)) from None
            db.execute(self._put, [*values, _checksum(values)])

    def select(
        self, db: sqlite3.Connection, clause: str = "", values: Values = ()
    ) -> Iterator[Row]:
        for row in db.execute(f"{self._select} {clause}", values):
            require(is_intact(row))
            yield self.row_type._make(row[:-1])

    def first(self, db: sqlite3.Connection, clause: str = "", *values: Any) -> Row | None:
        rows = [*self.select(db, f"{clause} LIMIT 1", values)]
        return rows[0] if rows else None

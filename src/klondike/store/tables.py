"""The gate to the database: a row goes in only if it is valid, and comes out only if unchanged."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from klondike.engine.errors import KlondikeError
from klondike.formats.checksum import checksum
from klondike.store import valid

Row = TypeVar("Row", bound=NamedTuple)
Values = Sequence[object] | Mapping[str, object]


class DamageError(sqlite3.DatabaseError):
    """`Database` answers this by checking the whole file, and repairing it."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def require(is_sound: object) -> None:
    if not is_sound:
        raise DamageError("it is damaged")


def is_intact(row: Sequence[object]) -> bool:
    """Whether a row's values agree with its last one, the checksum."""
    try:
        return checksum([*map(_as_stored, row[:-1])]) == row[-1]
    except TypeError:
        return False


def _as_stored(value: object) -> object:
    return int(value) if type(value) is bool else value


class Table(Generic[Row]):
    """Its columns are the fields of `row_type`, and then `checksum`."""

    def __init__(self, name: str, row_type: type[Row], *, key: str) -> None:
        self.name, self.row_type = name, row_type
        names = (*row_type._fields, "checksum")
        columns, marks = ", ".join(names), ", ".join("?" * len(names))
        self._select = f"SELECT {columns} FROM {name}"
        self._put = f"""INSERT INTO {name} ({columns}) VALUES ({marks})
            ON CONFLICT ({key}) DO UPDATE SET ({columns}) = ({marks})"""

    def checked(self, values: object) -> Row:
        """A row from a JSON object. Raises `KlondikeError`."""
        return self.row_type._make(valid.checked(self.row_type, values).values())

    def put(self, db: sqlite3.Connection, *rows: Row) -> None:
        """Add rows, or replace those with the same keys."""
        for row in rows:
            try:
                values = [*map(_as_stored, self.checked(row._asdict()))]
            except KlondikeError as error:
                raise DamageError(str(error)) from None
            db.execute(self._put, [*values, checksum(values)] * 2)

    def select(
        self, db: sqlite3.Connection, clause: str = "", values: Values = ()
    ) -> Iterator[Row]:
        for row in db.execute(f"{self._select} {clause}", values):  # type: ignore[arg-type]
            require(is_intact(row))
            yield self.row_type._make(row[:-1])

    def first(self, db: sqlite3.Connection, clause: str = "", *values: Any) -> Row | None:
        rows = [*self.select(db, f"{clause} LIMIT 1", values)]
        return rows[0] if rows else None

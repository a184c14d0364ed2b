"""Every row that a damaged SQLite file still holds, whatever became of its header and trees.

Each page of rows is put alone into a scratch database, as the whole of a table, for SQLite to read.
"""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from klondike.store.schema import PAGE_BYTES

_LEAF_OF_A_TABLE = 13
_MOST_COLUMNS = 24
_MOST_ROWS = PAGE_BYTES // 6
# A column that a row does not have reads as its default.
_ABSENT = b"absent"


def rows(data: bytes) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """Each row's id and values. A column that is the row's id reads as None."""
    with tempfile.TemporaryDirectory(prefix="klondike-") as folder:
        yield from _rows(data, Path(folder, "pages.db"))


def _rows(data: bytes, scratch: Path) -> Iterator[tuple[int, tuple[Any, ...]]]:
    with closing(sqlite3.connect(scratch)) as db:
        db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        columns = ", ".join(f"c{n} DEFAULT x'{_ABSENT.hex()}'" for n in range(_MOST_COLUMNS))
        db.execute(f"CREATE TABLE page ({columns})")
    first = bytearray(scratch.read_bytes()[:PAGE_BYTES])
    # With no length in the header, SQLite goes by the file's.
    first[28:32] = bytes(4)
    # The other pages stay where they are, since a long row spills into them.
    scratch.write_bytes(first + data[PAGE_BYTES:] + bytes(PAGE_BYTES - len(data) % PAGE_BYTES))
    free = _free_pages(data)
    for number in range(2, len(data) // PAGE_BYTES + 1):
        page = _page(data, number)
        if page[0] == _LEAF_OF_A_TABLE and number not in free:
            with scratch.open("r+b") as file:
                file.seek(PAGE_BYTES)
                file.write(page)
            yield from _rows_of_the_table(scratch, min(int.from_bytes(page[3:5]), _MOST_ROWS))


def _rows_of_the_table(scratch: Path, count: int) -> Iterator[tuple[int, tuple[Any, ...]]]:
    with closing(sqlite3.connect(scratch)) as db:
        db.text_factory = lambda text: text.decode(errors="replace")
        for place in range(count):
            # One at a time, so that a bad row costs no other.
            with suppress(sqlite3.DatabaseError, MemoryError):
                for row_id, *values in db.execute("SELECT rowid, * FROM page LIMIT ?, 1", (place,)):
                    yield row_id, tuple(value for value in values if value != _ABSENT)


def _free_pages(data: bytes) -> set[int]:
    """Pages that may hold deleted rows. A list that does not match its count is not trusted."""
    free: set[int] = set()
    trunk = int.from_bytes(data[32:36])
    while trunk and trunk not in free and (page := _page(data, trunk)):
        words = [int.from_bytes(page[at : at + 4]) for at in range(0, PAGE_BYTES, 4)]
        free |= {trunk, *words[2 : 2 + words[1]]}
        trunk = words[0]
    return free if len(free) == int.from_bytes(data[36:40]) else set()


def _page(data: bytes, number: int) -> bytes:
    return data[(number - 1) * PAGE_BYTES : number * PAGE_BYTES]

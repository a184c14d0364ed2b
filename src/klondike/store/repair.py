"""Replacing a damaged database with a new one that holds all that could be read of it."""

import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from klondike.store import audit, merging, migration, salvage, schema

_LOG_SUFFIXES = ("-wal", "-shm")


def repair(path: Path) -> tuple[Path, int, int]:
    """Where the original now is, and how many games were kept and lost.

    The original stays in place until the new file has passed the audit, so a failure loses nothing.
    """
    with tempfile.TemporaryDirectory(dir=path.parent, prefix="klondike-repair-") as name:
        folder = Path(name)
        contents = salvage.read(_with_its_log(path, folder / "damaged.db"))
        with closing(sqlite3.connect(folder / "new.db", isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            db.execute(f"PRAGMA page_size = {schema.PAGE_BYTES}")
            db.execute("PRAGMA fullfsync = ON")
            db.execute("BEGIN")
            with db:
                migration.upgrade(db, 0)
                merging.merge(db, contents)
                audit.check_rows(db)
        stamp = time.strftime("%Y%m%d-%H%M%S")
        names = (path.with_name(f"klondike-damaged-{stamp}-{number}.db") for number in count(1))
        aside = next(each for each in names if not each.exists())
        for suffix in (*_LOG_SUFFIXES, ""):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
        (folder / "new.db").rename(path)
    played = sum(each.record.outcome != "untouched" for each in contents.games)
    return aside, played, contents.unreadable


def _with_its_log(path: Path, copy: Path) -> bytes:
    """The file's bytes, with the latest moves, which may be only in the log."""
    shutil.copyfile(path, copy)
    with suppress(FileNotFoundError, sqlite3.Error, UnicodeError):
        shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        with closing(sqlite3.connect(copy)) as db:
            db.execute("PRAGMA writable_schema = ON")
            db.execute("PRAGMA wal_checkpoint")
    return copy.read_bytes()

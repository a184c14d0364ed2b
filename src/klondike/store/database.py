"""The SQLite file: where it is, and what happens when it is damaged, newer or unwritable."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote

from klondike.engine.errors import InvalidRulesError, KlondikeError
from klondike.store import audit, migration, schema
from klondike.store.tables import require

FILE_NAME = "klondike.db"
# Checking a larger file would slow every start. Each of its rows is checked when it is read.
_LARGEST_CHECKED_BYTES = 4_000_000
_BUSY_SECONDS = 5
_TROUBLES_OF_THE_MACHINE = {
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY),
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PERM, sqlite3.SQLITE_PROTOCOL),
}


class StorageError(KlondikeError):
    """The saved games could not be read or written. Nothing was changed."""


class RepairedError(StorageError):
    """Damage was met and repaired on the way, so trying again will work."""


class Notice(NamedTuple):
    """Something that happened to the saved games, which the player should know."""

    kind: Literal["set-aside", "unreadable-game"]
    path: Path
    kept: int = 0
    lost: int = 0

    def __str__(self) -> str:
        if self.kind == "set-aside":
            left = f"{self.kept} kept, {self.lost} lost" if self.kept else "none could be read"
            return f"the saved games were damaged: {left}. The file is set aside as {self.path}"
        return f"the last game could not be read; it stays in {self.path}, and a new one is dealt"


def home_folder() -> Path:
    if named := os.environ.get("KLONDIKE_HOME"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("klondike", appauthor=False)


class Database:
    """Safe to share between threads, and to open from several processes."""

    def __init__(
        self, folder: Path | None = None, *, journal: Literal["WAL", "MEMORY"] = "WAL"
    ) -> None:
        """`MEMORY` is for a caller that makes the file durable itself, as the site does."""
        self.path = (folder or home_folder()).absolute() / FILE_NAME
        self.notices: list[Notice] = []
        self._journal = journal
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._inode = 0
        self._is_checked = True
        self._connected()

    @contextmanager
    def writing(self, *, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """One transaction, all or nothing. If `durable`, it outlasts a power cut too."""
        with self._lock:
            connection = self._connected()
            with self._watching():
                connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                connection.execute("BEGIN IMMEDIATE")
                with connection:
                    yield connection

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A snapshot on a connection of its own, so that a long query delays no move."""
        if self._connection is None:
            self._connected()
        with self._watching(), closing(self._connect()) as connection:
            connection.execute("BEGIN")
            yield connection

    def check(self) -> None:
        """Check a file that was too large to be checked at the start. Raises `RepairedError`."""
        if not self._is_checked:
            with self.reading() as db:
                self._is_checked = True
                audit.check_pages(db)
                audit.check_rows(db)

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.row_factory = sqlite3.Row
        return connection

    def _connected(self) -> sqlite3.Connection:
        with self._lock, self._explaining():
            if self._connection and not self._is_in_place():
                self.close()
            if self._connection is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    self._connection = self._open()
                except Exception as error:
                    if not _may_be_damage(error) or not self.path.exists():
                        raise
                    self._repair()
                    self._connection = self._open()
            return self._connection

    def _is_in_place(self) -> bool:
        """False if the file was moved or deleted: what we wrote to it then would be lost."""
        return self.path.exists() and self.path.stat().st_ino == self._inode

    def _open(self) -> sqlite3.Connection:
        if self.path.exists() and self.path.stat().st_size:
            # A caller that closes and opens the same file often has it checked only once.
            seen, self._inode = self._is_in_place(), self.path.stat().st_ino
            if not seen:
                self._is_checked = self.path.stat().st_size <= _LARGEST_CHECKED_BYTES
            self._inspect(whole=not seen and self._is_checked)
        connection = self._connect()
        try:
            self._inode = self.path.stat().st_ino
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _inspect(self, *, whole: bool) -> None:
        """Look before opening for real, which could already alter a newer or foreign file."""
        logged = Path(f"{self.path}-wal").exists()
        if logged:
            # A log can hide that the file under it is no database at all, and would overwrite it.
            self._refuse_foreign_file()
        # Only a log that a crash left behind, or another launch, makes the file alone untrue.
        with closing(self._peek("mode=ro" if logged else "immutable=1")) as db:
            db.execute("BEGIN")
            version = _version(db)
            if version > schema.VERSION:
                raise StorageError(
                    f"{self.path} is from a newer version of klondike, and was left untouched: "
                    "upgrade, or set KLONDIKE_HOME to another folder"
                )
            if version <= 0:
                require(not db.execute("SELECT 1 FROM sqlite_master").fetchone())
                require(logged or self.path.stat().st_size <= schema.PAGE_BYTES)
                return
            if not logged and not self._connection:
                # Closing a file drops the locks that this process's connections hold on it.
                with self.path.open("rb") as file:
                    audit.check_header(file.read(100))
            if whole or version < schema.VERSION:
                audit.check_pages(db)
            if version == schema.VERSION:
                audit.check_schema(db)
                if whole:
                    audit.check_rows(db)

    def _peek(self, options: str) -> sqlite3.Connection:
        # `Path.as_uri` would make a host of a Windows share, which SQLite refuses.
        address = f"file:{quote(os.fsencode(self.path), safe='')}?{options}"
        return sqlite3.connect(address, _BUSY_SECONDS, uri=True)

    def _refuse_foreign_file(self) -> None:
        with closing(self._peek("immutable=1")) as connection:
            try:
                _version(connection)
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                    raise

    def _prepare(self, connection: sqlite3.Connection) -> None:
        connection.execute(f"PRAGMA page_size = {schema.PAGE_BYTES}")
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                connection.execute(f"PRAGMA journal_mode = {self._journal}")
                break
            except sqlite3.OperationalError as error:
                # When two first launches meet here, SQLite fails one without waiting.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
        # Without this, macOS reports a write as done while it is still in the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA foreign_keys = ON")
        # So that what a player has deleted cannot come back with a repair.
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            if (version := _version(connection)) < schema.VERSION:
                migration.upgrade(connection, version)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        """A failure that is nobody's fault may come from a damaged row, so the file is checked."""
        with self._explaining():
            try:
                yield
            except Exception as error:
                if not (_may_be_damage(error) and self._is_damaged()):
                    raise
                self._repair()
                raise RepairedError(f"{self.path} was damaged, and has been repaired") from None

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            advice = "check that the folder can be written to and that the disk is not full"
            advice = "start the game again" if _may_be_damage(error) else advice
            raise StorageError(f"cannot save in {self.path.parent} ({cause}): {advice}") from None

    def _is_damaged(self) -> bool:
        with self._lock:
            try:
                self._inspect(whole=True)
            except Exception as error:
                return _may_be_damage(error)
            return False

    def _repair(self) -> None:
        from klondike.store.repair import repair

        with self._lock:
            self.close()
            # Another launch may have put a sound file here already.
            if self._is_in_place():
                self.notices.append(Notice("set-aside", *repair(self.path)))


def _may_be_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", 0) & 0xFF not in _TROUBLES_OF_THE_MACHINE
    return isinstance(error, InvalidRulesError) or not isinstance(error, KlondikeError | OSError)


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])

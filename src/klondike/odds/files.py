"""Writing a survey's files so that neither a kill nor a second survey harms them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from klondike.engine.errors import KlondikeError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which then takes the place of `path` in one step."""
    yield (fresh := beside(path, "saving"))
    with fresh.open("ab") as file:
        os.fsync(file.fileno())
    fresh.replace(path.resolve())


@contextmanager
def holding(path: Path) -> Iterator[None]:
    """Only one survey at a time may hold a file. The system frees the lock if it is killed."""
    check_destination(path)
    lock = beside(path, "lock")
    with lock.open("ab") as file:
        try:
            _lock(file.fileno())
        except (BlockingIOError, PermissionError):
            raise KlondikeError(f"another survey is writing {path}") from None
        try:
            yield
        finally:
            # Windows removes no open file, and an empty one left there does no harm.
            with suppress(OSError):
                lock.unlink()


def check_destination(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise KlondikeError(f"cannot write {path}: it is not an ordinary file")
    if not path.parent.is_dir():
        raise KlondikeError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise KlondikeError(f"cannot write {path}: permission denied")


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        # Unlike flock, this is not passed on to forked workers, which outlive a kill for a moment.
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def beside(path: Path, role: str) -> Path:
    return Path(f"{path.resolve()}.{role}")

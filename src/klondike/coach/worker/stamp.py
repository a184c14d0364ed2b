"""A note on the disk that every kernel has been compiled."""

import hashlib
import os
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import platformdirs

_PACKAGES = ("engine", "kernels", "player", "solver")


def is_done() -> bool:
    """Whether an earlier launch has compiled this code. Asking Numba would cost 200 MB."""
    try:
        return _stamp().read_text(encoding="ascii", errors="replace") == _fingerprint()
    except OSError:
        return False


def mark_done() -> None:
    with suppress(OSError):
        _stamp().write_text(_fingerprint(), encoding="ascii")


def _stamp() -> Path:
    """It lies among the kernels, so that it goes when the cache is cleared."""
    cache = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("klondike", False)
    return Path(cache, "compiled-ahead")


def _fingerprint() -> str:
    root = Path(__file__).parents[2]
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {root!a}".encode())
    for package in _PACKAGES:
        for source in sorted((root / package).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()

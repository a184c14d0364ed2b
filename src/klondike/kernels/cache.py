"""Where compiled kernels are kept between runs.

Numba notices an edit only in a kernel's own file, not in the steps that it calls or the constants
that it compiles in. So each file of kernels has a folder named after all those sources.
"""

import ast
import hashlib
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_SOURCE_ROOT = Path(__file__).parents[2]
_OUR_FOLDER = re.compile(r"[\w.]+-[0-9a-f]{16}")
_VERSIONS_KEPT = 3
"""Of one file's kernels. More than one, since installations may share the cache."""
_SECONDS_KEPT_UNUSED = 90 * 24 * 3600


@cache
def cache_folder(source: Path, compiler: str) -> Path | None:
    """A writable folder for the kernels of this file, if there is one to be had."""
    digest = hashlib.sha256(compiler.encode())
    for each in sorted(compiled_sources(source)):
        digest.update(each.read_bytes())
    name = f"{source.parent.name}.{source.stem}-{digest.hexdigest()[:16]}"
    usual = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("klondike", False)
    roots: list[Callable[[], Path]] = [lambda: Path(usual), _private_temporary_folder]
    for root in roots:
        try:
            folder = root() / name
            is_new = not folder.exists()
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            os.utime(folder)
        except OSError:
            continue
        if is_new:
            # Another process may be pruning too.
            with suppress(OSError):
                _prune(folder.parent)
        return folder
    return None


def compiled_sources(source: Path) -> set[Path]:
    """This file, and every file of ours whose code or constants it may compile in."""
    found, waiting = {source}, [source]
    while waiting:
        waiting += (new := _imported_by(waiting.pop()) - found)
        found |= new
    return found


@cache
def _imported_by(source: Path) -> frozenset[Path]:
    modules = _imported_modules(ast.parse(source.read_bytes()).body)
    stems = [_SOURCE_ROOT.joinpath(*name.split(".")) for name in modules if "klondike." in name]
    files = (file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py"))
    return frozenset(filter(Path.is_file, files))


def _imported_modules(statements: list[ast.stmt]) -> Iterator[str]:
    for node in statements:
        if isinstance(node, ast.If):
            yield from _imported_modules(node.body + node.orelse)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names = [alias.name for alias in node.names]
            yield from (f"{node.module}.{name}" for name in names)
            # The engine's classes and functions are plain Python, which no kernel can call.
            if not node.module.startswith("klondike.engine") or any(map(str.isupper, names)):
                yield node.module


def _prune(root: Path) -> None:
    """Remove the folders of sources that have since changed or gone."""
    ours = (each for each in root.iterdir() if _OUR_FOLDER.fullmatch(each.name))
    newer: list[str] = []
    for used, folder in sorted(((each.stat().st_mtime, each) for each in ours), reverse=True):
        source = folder.name.rpartition("-")[0]
        unused = time.time() - used > _SECONDS_KEPT_UNUSED
        if (unused or newer.count(source) >= _VERSIONS_KEPT) and _holds_only_kernels(folder):
            shutil.rmtree(folder)
        newer.append(source)


def _holds_only_kernels(folder: Path) -> bool:
    """NUMBA_CACHE_DIR may name a folder that has other uses."""
    return all(each.is_dir() or {".nbi", ".nbc"} & {*each.suffixes} for each in folder.rglob("*"))


def _private_temporary_folder() -> Path:
    user = os.getuid() if hasattr(os, "getuid") else 0
    folder = Path(tempfile.gettempdir()) / f"klondike-kernels-{user}"
    folder.mkdir(mode=0o700, exist_ok=True)
    # Cached kernels are code, so a folder that someone else made is never used.
    if folder.lstat().st_uid != user:
        raise PermissionError(folder)
    return folder

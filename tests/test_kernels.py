import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

import klondike
from klondike.kernels import cache

PACKAGE = Path(klondike.__file__).parent


def folder_for(source):
    cache._imported_by.cache_clear()
    return cache.cache_folder.__wrapped__(source, "a compiler")


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A file of kernels in a small package, with a cache beside it."""
    files = {
        "solver/search.py": "from klondike.solver import steps",
        "solver/steps.py": "from klondike.solver.codes import WON\n"
        "from klondike.engine.position import Position",
        "solver/codes.py": "from klondike.engine.cards import KING",
        "engine/cards.py": "KING = 13",
        "engine/position.py": "",
    }
    for name, text in files.items():
        (tmp_path / "klondike" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "klondike" / name).write_text(text)
    monkeypatch.setattr(cache, "_SOURCE_ROOT", tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "klondike/solver/search.py"


def edit(path):
    path.write_text(path.read_text() + "\nEDITED = 1")


def test_an_edit_to_any_file_that_is_compiled_in_gets_a_new_cache(source):
    folders = {folder_for(source)}
    for name in ("solver/search", "solver/steps", "solver/codes", "engine/cards"):
        edit(source.parents[1] / f"{name}.py")
        folders.add(folder_for(source))
    assert len(folders) == 5
    edit(source.parents[1] / "engine/position.py")
    assert folder_for(source) in folders


def test_the_searches_depend_on_the_files_of_their_constants():
    for search in ("onepack/rounds.py", "general/search.py"):
        sources = cache.compiled_sources(PACKAGE / "solver" / search)
        needed = ("solver/outcomes.py", "kernels/codes.py", "engine/cards.py")
        assert {PACKAGE / name for name in needed} <= sources


def test_old_caches_are_pruned_and_nothing_else_is(source, tmp_path):
    def left_behind(name, days, file="search.explore-1.py311.nbi"):
        (folder := tmp_path / "cache" / name).mkdir(parents=True)
        (folder / file).touch()
        os.utime(folder, (time.time() - days * 86400,) * 2)
        return folder

    versions = [left_behind(f"solver.search-{days:016x}", days) for days in range(1, 6)]
    left_behind(f"onepack-{0:016x}", 400)
    others = [
        left_behind(f"general.line-{0:016x}", 30),
        left_behind("another_program", 400),
        left_behind(f"photos-{0:016x}", 400, "cat.jpg"),
    ]
    newest = folder_for(source)
    assert set(newest.parent.iterdir()) == {newest, *versions[:2], *others}


def test_without_a_usable_cache_folder_a_temporary_one_serves(source, tmp_path, monkeypatch):
    (tmp_path / "cache").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    folder = folder_for(source)
    assert folder.is_dir() and folder.parent.name.startswith("klondike-kernels-")


def test_one_file_has_all_of_numbas_private_names():
    private = re.compile(r"numba\.core|numba\.config|\b_nrt\b|\.stats\.cache_path")
    # The WebAssembly build drives the compiler itself, and is no part of a player's installation.
    sources = [
        each for each in PACKAGE.rglob("*.py") if "wasm" not in str(each.relative_to(PACKAGE))
    ]
    users = [each.name for each in sources if private.search(each.read_text(encoding="utf-8"))]
    assert users == ["internals.py"]


def test_compiling_is_announced_and_loading_from_the_cache_is_not(tmp_path):
    script = (
        "from klondike.solver.onepack.transpositions import copy_rows; import numpy as np;"
        "rows = np.zeros((2, 3), np.int64); copy_rows(rows, rows); copy_rows(rows[::2], rows)"
    )
    fresh = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    runs = [
        subprocess.run([sys.executable, "-c", script], env=fresh, capture_output=True, check=True)
        for _ in range(2)
    ]
    assert [run.stderr.count(b"compiling") for run in runs] == [1, 0]

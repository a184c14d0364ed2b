"""Run by the build, under Pyodide: finds out what the site imports, and turns that into bytecode.

Compiling at each visit would take seconds, and only Pyodide's own Python can write its bytecode.
"""

import sys
from importlib import import_module

_TABLE_PACKAGES = ("engine", "formats", "store", "session", "coach")


def _rehearse() -> None:
    """Do what both workers do, so that even the modules that are imported late get loaded."""
    from klondike.site.exercise import exercise_kernels, modules_of
    from klondike.site.in_browser.table import Table

    for _launch in range(2):
        table = Table("/rehearsal", "", print)
        for name in ("state", "stats/summary", "stats/export.json", "stats/export.csv"):
            assert table.respond(0, name, "{}").status == 200, name
        table.let_go()
    import_module("klondike.site.in_browser.coach")
    for package in _TABLE_PACKAGES:
        modules_of(package, but=("worker",))
    exercise_kernels()


def main(sources: str, compiled: str) -> None:
    """`sources` holds `site-packages`, which is on the path, and a copy of `stdlib`."""
    _rehearse()
    loaded = [getattr(module, "__dict__", {}).get("__file__") for module in sys.modules.values()]

    import py_compile
    from pathlib import Path

    archive = next(place for place in sys.path if place.endswith(".zip"))
    used = {Path(name.replace(archive, f"{sources}/stdlib")) for name in filter(None, loaded)}
    ours = set(Path(sources, "site-packages", "klondike").rglob("*.py"))
    for path in sorted(used | ours):
        if path.suffix == ".py" and path.is_relative_to(sources) and path.exists():
            name = path.relative_to(sources)
            py_compile.compile(
                str(path),
                str(Path(compiled, name).with_suffix(".pyc")),
                str(Path(*name.parts[1:])),
                doraise=True,
                # Others' docstrings are a third of their size.
                optimize=0 if path in ours else 2,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )

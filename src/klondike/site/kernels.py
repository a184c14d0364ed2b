"""Compiling and linking the kernels. Numba needs settings of its own, so this is a process."""

import json
import sys
import tempfile
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from klondike.engine.errors import KlondikeError
from klondike.kernels.wasm import LIBRARY, SIGNATURES
from klondike.site.exercise import KERNEL_PACKAGES, exercise_kernels
from klondike.site.tools import PACKAGE, cached, run

# What stays undefined, such as memcpy, is found in Pyodide.
_FOR_PYODIDE = ("--shared", "--experimental-pic", "--unresolved-symbols=import-dynamic")


def compiled_kernels() -> Path:
    """A folder with the coach's library and its signatures."""
    return _compiled("kernels", (*KERNEL_PACKAGES, "site/exercise.py"), _FOR_PYODIDE)


def compiled_board() -> bytes:
    """A module of its own, with the one kernel that the page calls."""
    return (_compiled("board", ("site/board_kernel.py",), ("--no-entry",)) / LIBRARY).read_bytes()


def _compiled(kind: str, parts: tuple[str, ...], link_flags: tuple[str, ...]) -> Path:
    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            settings = {"NUMBA_OPT": "0", "NUMBA_CACHE_DIR": scratch, "NUMBA_DISABLE_JIT": "0"}
            code = Path(scratch, "kernels.o")
            emit = (sys.executable, "-P", "-m", __name__, kind, code, folder / SIGNATURES)
            run("compile the kernels", *emit, env=settings)
            link = ("ziglang", "wasm-ld", *link_flags, "--export-dynamic", "--strip-all")
            run("link the kernels", sys.executable, "-m", *link, code, "-o", folder / LIBRARY)

    # The engine's constants are compiled in.
    tops = [PACKAGE / part for part in (*parts, "kernels", "engine", "site/kernels.py")]
    paths = [path for top in tops for path in (sorted(top.rglob("*.py")) or [top])]
    return cached(kind, [version("numba"), *(path.read_bytes() for path in paths)], make)


def _emit(kind: str, code: str, signatures: str) -> None:
    from klondike.kernels.internals import is_kernel
    from klondike.kernels.wasm.emitting import emit

    if kind == "board":
        import_module("klondike.site.board_kernel").warm_up()
    else:
        exercise_kernels()
    kernels = {
        value: None
        for name, module in sorted(sys.modules.items())
        if name.startswith("klondike.")
        for value in vars(module).values()
        if is_kernel(value)
    }
    compiled, described = emit(kernels)
    Path(code).write_bytes(compiled)
    Path(signatures).write_text(json.dumps(described), encoding="utf-8")


if __name__ == "__main__":
    try:
        _emit(*sys.argv[1:])
    except KlondikeError as error:
        sys.exit(str(error))

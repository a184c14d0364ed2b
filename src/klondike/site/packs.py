"""The packs: Python and its files, compressed by us because a host may not.

A pack is gzip of one line of JSON, from each file's path to its size, and then the files. The
interpreter's pack is gzip of that one file. What seldom changes has packs of its own, so that an
update need not download it again.
"""

import gzip
import io
import json
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from klondike.kernels.wasm import LIBRARY, SIGNATURES
from klondike.site import downloads
from klondike.site.kernels import compiled_kernels
from klondike.site.tools import PACKAGE, Files, cached, files_under, run, write_files

FOR_THE_TABLE = ("interpreter", "library", "game")
FOR_THE_COACH = ("numpy", "kernels")

_STANDARD_LIBRARY = "/lib/python3.14/"
_NOT_FOR_A_BROWSER = ("cli/", "server/", "terminal/", "web/", "site/", "coach/worker/", "env/")
_WANTED_ANYWAY = ("web/texts/", "site/__init__.py", "site/exercise.py", "site/in_browser/")
_COACH_DATA = (".npy", LIBRARY, SIGNATURES)
# A module that the rehearsal did not load may still be imported some day, so it comes as source.
# These are left out, for their size: no game needs them.
_NEEDLESS = tuple(
    """
    _pydatetime _pydecimal _pyio _pyrepl _sysconfig_vars argparse asyncio bdb cProfile concurrent
    configparser dbm doctest email ftplib html http imaplib mailbox mimetypes modulefinder
    multiprocessing optparse pdb pickletools plistlib poplib profile pstats pydoc smtplib
    socketserver ssl tarfile tomllib trace.py unittest urllib/request wave webbrowser wsgiref xml
    """.split()  # noqa: SIM905
)
_PARTS_OF_NUMPY = tuple(f"numpy/{part}/" for part in ("_core", "_utils", "lib", "linalg", "ma"))


def packs(say: Callable[[str], None]) -> Files:
    """Each pack, by name."""
    ours = {
        f"klondike/{name}": content
        for name, content in files_under(PACKAGE).items()
        if name.startswith(_WANTED_ANYWAY) or not name.startswith(_NOT_FOR_A_BROWSER)
    }
    say("Compiling the kernels to WebAssembly (a few minutes at first)")
    library = files_under(compiled_kernels())
    ours |= {f"klondike/kernels/wasm/{name}": content for name, content in library.items()}
    say("Packing Python")
    inputs: list[bytes | str] = [*downloads.PYODIDE, *downloads.NUMPY, *ours, *ours.values()]
    inputs.append(Path(__file__).read_bytes())
    return files_under(cached("packs", inputs, lambda to: _make(ours, to)))


def _make(ours: Files, folder: Path) -> None:
    pyodide, numpy = downloads.npm_files(downloads.PYODIDE), downloads.wheel_files(downloads.NUMPY)
    stdlib = downloads.zipped_files(zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])))
    numpy = {
        name: content
        for name, content in numpy.items()
        if name.endswith((".py", ".so")) and "test" not in name.replace("_pytesttester", "")
    }
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        write_files(root / "pyodide", pyodide)
        write_files(root / "sources/stdlib", stdlib)
        write_files(root / "sources/site-packages", numpy | ours)
        run("run the game under Pyodide", "node", Path(__file__).with_name("packing.mjs"), root)
        bytecode = files_under(root / "compiled/stdlib") | files_under(
            root / "compiled/site-packages"
        )

    def chosen(files: Files, is_wanted: Callable[[str], bool]) -> Files:
        """The bytecode of what was loaded, and the rest if it is wanted."""
        loaded = {f"{name}c": bytecode[f"{name}c"] for name in files if f"{name}c" in bytecode}
        others = (name for name in files if f"{name}c" not in loaded and is_wanted(name))
        return loaded | {name: files[name] for name in others}

    game = chosen(ours, lambda _: True)
    data = {name: content for name, content in game.items() if name.endswith(_COACH_DATA)}
    installed = f"{_STANDARD_LIBRARY}site-packages/"
    contents = {
        "interpreter": pyodide["pyodide.asm.wasm"],
        "library": _joined(
            _STANDARD_LIBRARY, chosen(stdlib, lambda name: not name.startswith(_NEEDLESS))
        ),
        "game": _joined(installed, {name: game[name] for name in game if name not in data}),
        "numpy": _joined(installed, chosen(numpy, lambda name: name.startswith(_PARTS_OF_NUMPY))),
        "kernels": _joined(installed, data),
    }
    write_files(folder, {name: gzip.compress(raw, mtime=0) for name, raw in contents.items()})


def _joined(prefix: str, files: Files) -> bytes:
    sizes = {prefix + name: len(content) for name, content in files.items()}
    return b"".join([json.dumps(sizes).encode(), b"\n", *files.values()])

"""Telling whether a user's strategy has been edited: its code, and what that code uses."""

import hashlib
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from modulefinder import ModuleFinder
from pathlib import Path
from sys import modules
from types import CodeType, FunctionType, ModuleType

import numpy as np

_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[1]),
)
_WRAPPED = ("__wrapped__", "__func__", "__self__", "fget", "py_func")


def digest(*parts: bytes) -> str:
    # Letters first, or a spreadsheet might read it as a number.
    return f"sha_{hashlib.sha256(b''.join(parts)).hexdigest()[:8]}"


def files_beside(script: Path) -> list[bytes]:
    """The text of the modules in its folder that a script imports, directly or not."""
    finder = ModuleFinder([str(script.parent)])
    with suppress(ImportError, SyntaxError):
        finder.run_script(str(script))
    files = (vars(each)["__file__"] for name, each in finder.modules.items() if name != "__main__")
    return [Path(file).read_bytes() for file in files if file]


def things_used(root: object) -> Iterator[bytes]:
    """The user's own code and values that `root` leads to. A library's objects are left out."""
    waiting, seen = [root], dict[int, object]()
    while waiting:
        thing = waiting.pop()
        if isinstance(thing, str | bytes | int | float | np.generic | None):
            yield f"{thing!r},".encode()
        elif isinstance(thing, np.ndarray) and not thing.dtype.hasobject:
            yield thing.tobytes()
        elif id(thing) not in seen:
            seen[id(thing)] = thing
            waiting += _contents(thing)


def _contents(thing: object) -> list[object]:
    if isinstance(thing, set | frozenset):
        return sorted(b"".join(things_used(each)) for each in thing)  # type: ignore[return-value]
    if isinstance(thing, Mapping):
        return [*thing.keys(), *thing.values()]
    if isinstance(thing, list | tuple):
        return [*thing]
    if isinstance(thing, partial):
        return [thing.func, thing.args, thing.keywords]
    if isinstance(thing, CodeType):
        return [thing.co_code, thing.co_names, thing.co_consts]
    if isinstance(thing, FunctionType) and _is_users(thing):
        named = [thing.__globals__.get(name) for name in _names(thing.__code__)]
        captured = [cell.cell_contents for cell in thing.__closure__ or ()]
        return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, named, captured]
    if _is_users(thing):
        members = getattr(thing, "__dict__", {}).items()
        own = [each for name, each in members if callable(each) or not name.startswith("__")]
        return [own, thing.__bases__ if isinstance(thing, type) else type(thing)]
    return [getattr(thing, name, None) for name in _WRAPPED if not isinstance(thing, ModuleType)]


def _names(code: CodeType) -> list[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names(each))]


def _is_users(thing: object) -> bool:
    name = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "sys")
    if name == "__main__" or name not in modules:
        return True
    return not (getattr(modules[name], "__file__", None) or _LIBRARIES[0]).startswith(_LIBRARIES)

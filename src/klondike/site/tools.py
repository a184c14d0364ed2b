"""Running the build's tools, and keeping what they made for the next build."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from klondike.engine.errors import KlondikeError

Files = dict[str, bytes]

PACKAGE = Path(__file__).parent.parent
_KEPT_OF_A_KIND = 4


class BuildError(KlondikeError):
    """The site could not be built."""


def require_tools() -> None:
    if not all(map(find_spec, ("pip", "resvg_py", "ziglang"))):
        raise BuildError("this needs the `site` extra: uv run --extra site klondike site FOLDER")
    for name in ("npm", "node"):
        if not shutil.which(name):
            raise BuildError(f"this needs {name}, which comes with Node.js (20 or later)")


def run(
    purpose: str,
    *command: str | Path,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
) -> None:
    """`purpose` completes "could not …"."""
    program = shutil.which(command[0]) or command[0]
    done = subprocess.run(
        [program, *command[1:]],
        env=os.environ | dict(env or {}),
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        last_lines = (done.stderr.strip() or done.stdout.strip()).splitlines()[-5:]
        raise BuildError("\n  ".join([f"could not {purpose}:", *last_lines]))


def digest(*parts: bytes | str) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()[:16]


def files_under(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if "__pycache__" not in path.parts)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def cached(kind: str, inputs: Iterable[bytes | str], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, made only if no earlier build had the same inputs."""
    root = platformdirs.user_cache_path("klondike", appauthor=False) / "site"
    folder = root / f"{kind}-{digest(*inputs)}"
    if not folder.exists():
        root.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                # A build beside this one may have finished first.
                if not folder.exists():
                    raise
    folder.touch()
    by_last_use = sorted(root.glob(f"{kind}-*"), key=lambda path: path.stat().st_mtime)
    for old in by_last_use[:-_KEPT_OF_A_KIND]:
        shutil.rmtree(old, ignore_errors=True)
    return folder

"""Joining the page's modules into one script: a phone is slow to fetch a hundred."""

import json
import posixpath
import re
import tempfile
from pathlib import Path

from klondike import page
from klondike.site import downloads
from klondike.site.tools import Files, cached, files_under, run, write_files

MAIN = "main.js"
_WORKERS = ("coach.js", "python.js", "table.js")
_NOT_MODULES = (MAIN, "types.js", "site/startup.js", "site/service-worker.js", "site/workers/")
_LATE_IMPORT = re.compile(rb"\bimport\((?=[\"`]\.)")
_BROWSERS = "safari16.4,chrome111,firefox115"


def scripts() -> Files:
    """`main.js`, which exports each module by its path in `modules`, and the workers."""
    names = [name for name in page.names(site=True) if name.endswith(".js")]
    sources = {name: _without_late_imports(name) for name in names}
    sources["transport.js"] = b'export * from "./site/transport.js";'
    sources["entry.js"] = _entry([name for name in names if not name.startswith(_NOT_MODULES)])
    inputs: list[bytes | str] = [*downloads.ESBUILD, _BROWSERS, *sources, *sources.values()]
    return files_under(cached("scripts", inputs, lambda folder: _join(sources, folder)))


def _without_late_imports(name: str) -> bytes:
    """With everything in one script, `import()` has only to look a module up."""
    folder = json.dumps(posixpath.dirname(name) + "/").encode()
    source, count = _LATE_IMPORT.subn(b"lookUp(%s, " % folder, page.content(name))
    return b'import { lookUp } from "modules";' * bool(count) + source


def _entry(names: list[str]) -> bytes:
    imports = (f'import * as module{number} from "./{name}";' for number, name in enumerate(names))
    table = ", ".join(f'"{name}": module{number}' for number, name in enumerate(names))
    return f"""{"".join(imports)}
        export const modules = {{ {table} }};
        export const lookUp = async (folder, path) =>
            modules[new URL("./" + folder + path, "file:///").pathname.replace(/^\\/+/, "")];
    """.encode()


def _join(sources: Files, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        write_files(root / "esbuild", downloads.npm_files(downloads.ESBUILD))
        write_files(root, sources)
        (root / "all.js").write_text(f'export * from "./entry.js"; export * from "./{MAIN}";')
        run(
            "join the page's scripts",
            *("node", "esbuild/bin/esbuild", "--bundle", "--minify", "--format=esm"),
            *(f"--target={_BROWSERS}", "--charset=utf8", "--alias:modules=./entry.js"),
            *(f"--outdir={folder}", "main=all.js"),
            *(f"workers/{Path(name).stem}=site/workers/{name}" for name in _WORKERS),
            cwd=root,
        )

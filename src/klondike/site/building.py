"""Putting the site together. docs/internals/site.md describes what is in its folder."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from klondike import page
from klondike.site import downloads
from klondike.site.early import early_play
from klondike.site.folder import INDEX, SERVICE_WORKER, earlier_releases, publish
from klondike.site.home_screen import home_screen_links
from klondike.site.index import Texts, integrity, site_index
from klondike.site.licences import licences
from klondike.site.packs import FOR_THE_COACH, FOR_THE_TABLE, packs
from klondike.site.preview import PICTURE, checked_url, preview_tags
from klondike.site.scripts import scripts
from klondike.site.tools import Files, digest, require_tools


def write_site(
    folder: Path, say: Callable[[str], None] = lambda _: None, url: str | None = None
) -> str:
    """Returns the release's name, which stands for all its content."""
    earlier_releases(folder)
    url = checked_url(url)
    require_tools()
    files: Files = {"licences.txt": licences()}

    def add(name: str, content: bytes) -> str:
        files[path := f"files/{digest(content)}-{name}"] = content
        return path

    listed = {
        name: {
            "path": add(f"{name}.bin", pack),
            "size": len(pack),
            "sha256": sha256(pack).hexdigest(),
        }
        for name, pack in packs(say).items()
    }
    web = _web_files()
    texts = page.text_table() | reworded_texts()
    head = [
        *preview_tags(texts, url),
        *home_screen_links(web["icon.svg"].decode(), texts, add),
        page.embedded("early", early_play()),
    ]

    def index_for(name: str) -> str:
        release = {
            "id": name,
            "table": [listed[pack] for pack in FOR_THE_TABLE],
            "coach": [listed[pack] for pack in FOR_THE_COACH],
            "workers": f"releases/{name}/web/workers/",
        }
        return site_index(f"releases/{name}/web/", texts, head, release)

    worker = page.content("site/service-worker.js")
    name = digest(index_for(""), worker, downloads.PYODIDE.sha256, *web, *web.values())
    files |= {f"releases/{name}/web/{path}": content for path, content in web.items()}
    # Every host knows the type of a `.js` file.
    runtime = downloads.npm_files(downloads.PYODIDE)
    for script in ("pyodide", "pyodide.asm"):
        files[f"releases/{name}/pyodide/{script}.js"] = runtime[f"{script}.mjs"]

    index = index_for(name)
    checksums = {path: integrity(content) for path, content in files.items()}
    kept = {"id": name, "index": index, "files": checksums}
    files[SERVICE_WORKER] = f"self.RELEASE = {json.dumps(kept)};\n".encode() + worker
    publish(folder, files | {INDEX: index.encode(), PICTURE.name: PICTURE.read_bytes()})
    return name


def reworded_texts() -> Texts:
    """In place of those that speak of a server or a disk."""
    return dict(json.loads((page.WEB / "site/texts.json").read_bytes()))


def _web_files() -> Files:
    def is_fetched(name: str) -> bool:
        if name.endswith(".css"):
            return name == page.ALL_STYLES or name.startswith("deck/")
        return not name.endswith(".js")

    names = filter(is_fetched, page.names(site=True))
    return {name: page.content(name, site=True) for name in names} | scripts()

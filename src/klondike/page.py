"""The page's files, as the server serves them and the site writes them."""

import json
from functools import cache
from pathlib import Path

from klondike.engine.wording import described_rules, rule_texts

WEB = Path(__file__).parent / "web"
# Not from `mimetypes`, which on Windows may call a script plain text.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
ALL_STYLES = "styles/all.css"
_SITE_ONLY = "site/"
# What the first sight of the cards needs, besides the modules at the top.
_FIRST = ("board/", "table/", "deck/")
_LATER = ("types.js", "deck/image", "table/cascade", "table/highlight", "table/playback")


def text_table() -> dict[str, dict[str, str]]:
    """Every text of the page, by key and then by language, from one file for each feature."""
    table: dict[str, dict[str, str]] = {}
    for path in sorted((WEB / "texts").glob("*.json")):
        table |= json.loads(path.read_text(encoding="utf-8"))
    return table | rule_texts()


@cache
def names(*, site: bool = False) -> tuple[str, ...]:
    """Every file that the page may ask for, below `web/`."""
    found = (path.relative_to(WEB).as_posix() for path in WEB.rglob("*") if path.suffix in TYPES)
    return (*sorted(name for name in found if site or not name.startswith(_SITE_ONLY)), ALL_STYLES)


def content(name: str, *, site: bool = False) -> bytes:
    if name != ALL_STYLES:
        return (WEB / name).read_bytes()
    styles = [each for each in names(site=site)[:-1] if each.endswith(".css")]
    # The shared styles come first, so that a feature's own can build on them.
    styles.sort(key=lambda each: (each != "styles/base.css", not each.startswith("styles/")))
    return b"\n".join(content(each) for each in styles if not each.startswith("deck/"))


def embedded(name: str, value: object) -> str:
    """Markup for data that the page reads without a request."""
    text = json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>'


def index(head: str, *, prefix: str = "web/", site: bool = False) -> str:
    """The page itself, with its files under `prefix`. `head` goes in before any module."""
    scripts = [name for name in names(site=site) if name.endswith(".js")]
    first = [name for name in scripts if "/" not in name or name.startswith(_FIRST)]
    first = [name for name in first if not name.startswith(_LATER)]
    folders = (name.removesuffix("/index.js") for name in scripts if name.endswith("/index.js"))
    parts = [
        head,
        # The site joins them all into one script.
        *(f'<link rel="modulepreload" href="{prefix}{name}">' for name in first if not site),
        embedded("texts", text_table()),
        embedded("rules", described_rules()),
        embedded("features", [folder for folder in folders if folder != "deck"]),
    ]
    template = (WEB / "index.html").read_text(encoding="utf-8").replace('"web/', f'"{prefix}')
    return template.replace("<!-- modules and data -->", "\n".join(parts))

"""The site's index: the served page's, with a cover to show until there are cards."""

import base64
import hashlib
import math
from html import escape
from typing import Any

from klondike import page
from klondike.store.database import FILE_NAME

Texts = dict[str, dict[str, str]]

_STAGE = "site.loading."
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' '{startup}'; img-src 'self' data:; "
    "connect-src 'self' blob:; base-uri 'none'; form-action 'none'"
)


def integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def site_index(prefix: str, texts: Texts, head: list[str], release: dict[str, Any]) -> str:
    """`prefix` is where the page's files are."""
    startup = page.content("site/startup.js").decode().replace("\r", "")
    policy = _POLICY.format(startup=integrity(startup.encode()))
    description = " ".join(texts["site.description"].values())
    # These two must come before any file that the page asks for.
    first = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}"><script>{startup}</script>'
    )
    head = [
        f'<meta name="description" content="{escape(description)}">',
        *head,
        page.embedded("release", release),
    ]
    megabytes = math.ceil(sum(pack["size"] for pack in release["table"]) / 1e6)

    def words(key: str) -> str:
        spans = ((language, text.format(size=megabytes)) for language, text in texts[key].items())
        return "".join(f'<span lang="{code}">{escape(text)}</span>' for code, text in spans)

    stages = (key for key in texts if key.startswith(_STAGE))
    cover = f"""<div id="loading" role="status">
        <img src="{prefix}icon.svg" alt="" width="96"><progress aria-label="Klondike"></progress>
        {"".join(f'<p class="{key.removeprefix(_STAGE)}">{words(key)}</p>' for key in stages)}
        <a id="rescue" download="{FILE_NAME}">{words("site.button.rescue")}</a>
        <a id="outside" class="messenger">{words("site.button.outside")}</a>
        <button id="stay" class="messenger">{words("site.button.stay")}</button></div>"""
    index = page.index("\n".join(head), prefix=prefix, site=True)
    index = index.replace(page.embedded("texts", page.text_table()), page.embedded("texts", texts))
    return index.replace("</title>", f"</title>{first}", 1).replace("</body>", f"{cover}</body>")

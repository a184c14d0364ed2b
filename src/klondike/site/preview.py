"""The Open Graph tags from which a messenger makes the preview of a shared link."""

from html import escape
from pathlib import Path

from klondike.engine.errors import quoted
from klondike.site.index import Texts
from klondike.site.tools import BuildError

PICTURE = Path(__file__).with_name("preview.jpg")
"""1200 by 630 pixels, from tools/make_preview.py."""


def checked_url(url: str | None) -> str:
    """The address of the site's folder, or nothing if it is not known."""
    if url is None:
        return ""
    if not url.startswith(("https://", "http://")) or set(url) & set("?#"):
        raise BuildError(f"--url must look like https://example.org/cards/, not {quoted(url)}")
    return url.removesuffix("index.html").rstrip("/") + "/"


def preview_tags(texts: Texts, url: str) -> list[str]:
    """There is no `og:url`: a messenger would open that address, and so drop the deal."""
    properties = {
        "type": "website",
        "title": " · ".join(texts["title"].values()),
        "description": " ".join(reversed(texts["site.description"].values())),
        "image": url + PICTURE.name,
        "image:width": "1200",
        "image:height": "630",
    }
    return [
        *(
            f'<meta property="og:{key}" content="{escape(text)}">'
            for key, text in properties.items()
        ),
        '<meta name="twitter:card" content="summary_large_image">',
    ]

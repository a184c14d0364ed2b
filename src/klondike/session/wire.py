"""Requests and replies as the bytes that the page sends and gets, on the server and on the site."""

import json
from typing import Any
from urllib.parse import parse_qsl

from klondike.engine.errors import KlondikeError
from klondike.session.actions import Download, Reply

UPLOADS = ("stats/import/begin",)
"""The actions whose body is a file, which they take as `file`."""


def decode(name: str, query: str, body: bytes) -> dict[str, Any]:
    """An action's arguments. Raises `KlondikeError`, which `actions.refusal` makes a reply of."""
    if name in UPLOADS:
        return {"file": body}
    try:
        given = json.loads(body) if body else dict(parse_qsl(query, keep_blank_values=True))
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise KlondikeError("the body is not a JSON object")
    return given


def encode(reply: Reply) -> tuple[bytes, dict[str, str]]:
    """A reply's content and headers."""
    if isinstance(reply.body, Download):
        name, media_type, content = reply.body
        disposition = f'attachment; filename="{name}"'
        return content, {"Content-Type": media_type, "Content-Disposition": disposition}
    text = json.dumps(reply.body, separators=(",", ":"))
    return text.encode(), {"Content-Type": "application/json"}

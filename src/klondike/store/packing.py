"""An export as the end of a link, `#record=…`, which a browser never sends to a server."""

import base64
import re
import zlib

_MARK = "#record="
_PACKED = re.compile(rb"%s([\w\s-]*)" % _MARK.encode())


def pack(export: bytes) -> str:
    return _MARK + base64.urlsafe_b64encode(zlib.compress(export, 9)).decode().rstrip("=")


def is_packed(data: bytes) -> bool:
    return _MARK.encode() in data and b'"klondike-export"' not in data


def unpack(text: bytes, most_bytes: int) -> bytes | None:
    """None if it was cut short or changed. Line breaks, and words around the link, do no harm."""
    found = _PACKED.search(text)
    letters = b"".join(found[1].split()) if found else b""
    unpacker = zlib.decompressobj()
    try:
        # Letters after the end of the data are ignored, so these stand in for the padding.
        packed = base64.urlsafe_b64decode(letters + b"A" * (-len(letters) % 4))
        export = unpacker.decompress(packed, most_bytes)
    except zlib.error:
        return None
    return export if unpacker.eof or len(export) == most_bytes else None

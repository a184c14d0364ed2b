"""A checksum of JSON data that depends on its content, and not on how it is written."""

import json
import re
import zlib

_ENCODER = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False)
# Many tools write 2.0 as 2, and -0.0 as 0.
_POINT_NOUGHT, _MINUS_NOUGHT = re.compile(r"\.0(?!\d)"), re.compile(r"-0(?=[],}]|$)")


def checksum(value: object) -> int:
    """Spacing, the order of keys, and `2.0` for `2` make no difference. It is stored: keep it."""
    return _of_text(_ENCODER.encode(value))


def with_checksum(fields: dict[str, object]) -> str:
    """A JSON object as text, with the `checksum` of its fields as one more."""
    text = _ENCODER.encode(fields)
    return f'{text[:-1]},"checksum":{_of_text(text)}}}'


def _of_text(text: str) -> int:
    return zlib.crc32(_MINUS_NOUGHT.sub("0", _POINT_NOUGHT.sub("", text)).encode())

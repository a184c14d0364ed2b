"""A checksum of JSON data that depends on its content, and not on how it is written."""

import json
import zlib
from typing import Any

_ENCODER = json.JSONEncoder(separators=(",", ":"), sort_keys=True)
_NEEDS_NO_CHANGE = {str, int, bool, type(None)}


def checksum(value: object) -> int:
    """Spacing, the order of keys, and `2.0` for `2` make no difference. It is stored: keep it."""
    return zlib.crc32(canonical(value).encode())


def canonical(value: object) -> str:
    return _ENCODER.encode(_with_whole_numbers(value))


def _with_whole_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_whole_numbers(each) for key, each in value.items()}
    if isinstance(value, list | tuple) and not _NEEDS_NO_CHANGE.issuperset(map(type, value)):
        return [_with_whole_numbers(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value

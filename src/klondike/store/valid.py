"""What a stored value may be. Play, import, migration and repair all go by these limits.

A kind of row is a `NamedTuple` of these types, and `checked` holds values to its annotations.
"""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from klondike.engine import codec
from klondike.engine.errors import KlondikeError, quoted

Check = Callable[[Any], object]

LONGEST_GAME = 10**8
"""Seconds. The clock stops here."""
_LATEST_TIME = 10**10
_LARGEST_AMOUNT = 10**12
_UID = re.compile(r"[0-9a-f]{32}")


def _whole(least: int, most: int) -> Check:
    return lambda value: type(value) is int and least <= value <= most


def _up_to(most: int) -> Check:
    return lambda value: isinstance(value, (int, float)) and 0 <= value <= most


def _is_name(value: object) -> bool:
    return isinstance(value, str) and len(value) <= 200 and value.isprintable()


def _is_json(text: str) -> bool:
    json.loads(text)
    return True


@lru_cache
def _is_rules_key(key: str) -> bool:
    return isinstance(key, str) and codec.to_key(codec.from_key(key)) == key


Uid = Annotated[str, _UID.fullmatch]
Name = Annotated[str, _is_name]
Json = Annotated[str, _is_json]
RulesKey = Annotated[str, _is_rules_key]
Time = Annotated[float, _up_to(_LATEST_TIME)]
Seconds = Annotated[float, _up_to(LONGEST_GAME)]
Amount = Annotated[int, _whole(-_LARGEST_AMOUNT, _LARGEST_AMOUNT)]
Count = Annotated[int, _whole(0, _LARGEST_AMOUNT)]
DealNumber = Annotated[int, _whole(0, 2**63 - 1)]
Revision = Annotated[int, _whole(0, 2**53)]
Switch = Annotated[bool, lambda value: value in (False, True)]


def is_a(kind: object, value: object) -> bool:
    return _passes(_check_for(kind), value)


def field(holder: object, name: str, kind: object) -> Any:
    return _field(holder, name, _check_for(kind))


def checked(row_type: type, holder: object) -> list[Any]:
    """The fields of a kind of row. Raises `KlondikeError` for one that is missing or invalid."""
    return [_field(holder, name, check) for name, check in _checks(row_type).items()]


def only_valid(row_type: type, values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: each for name, each in values.items() if _passes(_checks(row_type)[name], each)}


def _field(holder: object, name: str, check: Check) -> Any:
    if not isinstance(holder, dict):
        raise KlondikeError("it is not an object")
    if name not in holder:
        raise KlondikeError(f'"{name}" is missing')
    if not _passes(check, holder[name]):
        raise KlondikeError(f'"{name}" cannot be {quoted(holder[name])}')
    return holder[name]


def _passes(check: Check, value: object) -> bool:
    try:
        return bool(check(value))
    except (TypeError, ValueError, RecursionError):
        return False


@cache
def _checks(row_type: type) -> dict[str, Check]:
    kinds = get_type_hints(row_type, include_extras=True)
    return {name: _check_for(kind) for name, kind in kinds.items()}


@cache
def _check_for(kind: Any) -> Check:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        check: Check = parts[1]
        return check
    if origin is Literal:
        return parts.__contains__
    if type(None) in parts:
        check = _check_for(parts[0])
        return lambda value: value is None or check(value)
    return lambda value: kind is Any or isinstance(value, kind)

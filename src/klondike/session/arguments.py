"""Checking a request's arguments against the annotations of its action."""

import datetime
import inspect
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from klondike.engine.errors import KlondikeError, quoted

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,18}")
_SWITCHES = {"true": True, "1": True, "false": False, "0": False}
_IN_WORDS = {
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    str: "text",
    dict: "an object",
    list: "a list",
    bytes: "a file",
    datetime.date: "a date such as 2026-03-01",
}


def checked(function: Callable[..., object], given: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that the function takes after the session. Any others are ignored."""
    values = {}
    for name, parameter in _parameters(function):
        if name in given:
            values[name] = _value(name, given[name], parameter.annotation)
        elif parameter.default is parameter.empty:
            raise KlondikeError(f"{name} is missing")
    return values


@cache
def _parameters(function: Callable[..., object]) -> list[tuple[str, inspect.Parameter]]:
    return list(inspect.signature(function, eval_str=True).parameters.items())[1:]


def _value(name: str, value: Any, annotation: Any) -> Any:
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        [other] = (part for part in parts if part is not NoneType)
        return None if value is None else _value(name, value, other)
    if kind is Literal:
        if value not in parts:
            raise KlondikeError(f"{name} must be one of {', '.join(parts)}, not {quoted(value)}")
        return value
    value = _converted(value, kind)
    if type(value) is not kind or (kind is int and abs(value) >= 2**63):
        raise KlondikeError(f"{name} must be {_IN_WORDS[kind]}, not {quoted(value)}")
    return [_value(name, each, parts[0]) for each in value] if kind is list else value


def _converted(value: Any, kind: type) -> Any:
    """A query holds only text, and JSON has no dates and one kind of number."""
    with suppress(ValueError, OverflowError, KeyError):
        if kind is bool and type(value) in (str, int):
            return _SWITCHES[str(value).lower()]
        if kind is int and type(value) in (str, float):
            return int(value) if _WHOLE_NUMBER.fullmatch(str(value).removesuffix(".0")) else value
        if kind is float and type(value) in (str, int):
            return float(value)
        if kind is datetime.date and type(value) is str:
            return datetime.date.fromisoformat(value)
        if kind is str and type(value) is str:
            # Half of a surrogate pair is valid JSON, and cannot be stored or printed.
            return value.encode(errors="replace").decode()
    return value

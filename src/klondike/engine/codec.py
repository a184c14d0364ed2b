"""How `Rules` is written down: in saves, keys, links, flags and survey rows.

All of it follows from the declarations, so a new rule is carried everywhere.
"""

import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from klondike.engine.errors import InvalidRulesError, quoted
from klondike.engine.rules import DEFAULT_RULES, RULES, Rules

KINDS = {name: rule.kind for name, rule in RULES.items()}
"""Each rule's name, and whether it is text, a number or a switch."""

PERSONAL = tuple(name for name, rule in RULES.items() if rule.taste)
"""Matters of taste. Results under them are compared as one."""

OF_PLAY = tuple(name for name, rule in RULES.items() if rule.of_play)
"""What bears on the moves or the score of one game: the flags, and what a link carries."""

_ALWAYS_NAMED = ("variant", "draw", "scoring")
_SWITCHES = {
    "": True,
    "1": True,
    "true": True,
    "yes": True,
    "0": False,
    "false": False,
    "no": False,
}
_MOST_DIGITS = sys.int_info.default_max_str_digits


def to_fields(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in KINDS}


def from_fields(values: Mapping[str, Any], base: Rules = DEFAULT_RULES) -> Rules:
    """A field that is left out, as by an earlier release, is `base`'s."""
    for name in values:
        if name not in KINDS:
            raise InvalidRulesError(f"there is no rule {quoted(name)}")
    return replace(base, **values)


def to_text(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def from_text(name: str, text: str) -> Any:
    """A field's value. Text that is not of its kind stays text, for `Rules` to refuse."""
    text = text.strip().lower()
    if KINDS[name] is bool:
        return _SWITCHES.get(text, text)
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else text


@lru_cache
def in_effect(rules: Rules) -> Rules:
    """The same rules, with each one that changes nothing at its default."""
    for name, rule in RULES.items():
        usual = replace(rules, **{name: getattr(DEFAULT_RULES, name)})
        is_idle = any(getattr(rules, other) not in fit for other, fit in rule.only_with.items())
        if name == "passes":
            is_idle |= usual.pass_limit == rules.pass_limit
        if any(choice.layout for choice in rule.choices):
            is_idle |= usual.layout == rules.layout
        if is_idle:
            rules = usual
    return rules


def with_taste(rules: Rules, of: Rules) -> Rules:
    return replace(rules, **{name: getattr(of, name) for name in PERSONAL})


@lru_cache
def to_key(rules: Rules) -> str:
    """The rules under which results can be compared. It is stored, so its form is fixed."""
    return to_query(with_taste(rules, DEFAULT_RULES))


def from_key(key: str) -> Rules:
    texts = dict(parse_qsl(key))
    return from_fields({n: from_text(n, text) if n in KINDS else text for n, text in texts.items()})


def named_fields(rules: Rules) -> dict[str, Any]:
    """What a link or a heading names: variant, draw and scoring, then whatever is unusual."""
    rules = in_effect(rules)
    changed = [name for name in OF_PLAY if getattr(rules, name) != getattr(DEFAULT_RULES, name)]
    return {name: getattr(rules, name) for name in (*_ALWAYS_NAMED, *changed)}


def to_query(rules: Rules) -> str:
    """The rules as the query of a link."""
    return "&".join(f"{name}={to_text(value)}" for name, value in named_fields(rules).items())

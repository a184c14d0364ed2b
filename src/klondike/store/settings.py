"""The player's options. A stored value that this release does not know reads as the default."""

import json
import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from klondike.engine import codec
from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.rules import DEFAULT_RULES, Rules
from klondike.store.tables import Table
from klondike.store.valid import Json, Name

_SWITCH = (False, True)
CHOICES: dict[str, tuple[object, ...]] = {
    "autoplay": _SWITCH,
    "language": ("auto", "en", "ko"),
    "theme": ("auto", "light", "dark"),
    "felt": ("green", "blue", "wine", "slate", "sand"),
    "back": ("sapphire", "ruby", "jade", "midnight"),
    "four_colour": _SWITCH,
    "large_index": _SWITCH,
    "left_handed": _SWITCH,
    "muted": _SWITCH,
    "deals": ("any", "winnable", "easy", "medium", "hard"),
    "light": _SWITCH,
    "click_prefers": ("home", "column"),
    "chance": _SWITCH,
    "seen_stock": _SWITCH,
    "clock": (True, False),
    "speed": ("normal", "slow", "fast"),
    "last_move": _SWITCH,
    "stock_at_top": _SWITCH,
}
"""The values of each option but the rules. The first is its default, unless one follows."""

_RULE_DEFAULTS = codec.to_fields(DEFAULT_RULES)
DEFAULTS: dict[str, Any] = _RULE_DEFAULTS | {name: values[0] for name, values in CHOICES.items()}
DEFAULTS |= {"draw": 1, "deals": "easy"}
EARLIER_DEFAULTS: dict[str, Any] = {"draw": 3, "deals": "any"}
"""What a player had who chose nothing, before version 3 of the database and the export."""


class Setting(NamedTuple):
    name: Name
    value: Json


TABLE = Table("settings", Setting, key="name")


def check(name: str, value: Any) -> None:
    if name in _RULE_DEFAULTS:
        codec.from_fields({name: value})
    elif name not in CHOICES:
        raise KlondikeError(f"there is no option {quoted(name)}")
    elif value not in CHOICES[name] or type(value) is not type(DEFAULTS[name]):
        raise KlondikeError(f"{name} cannot be {quoted(value)}")


def read(db: sqlite3.Connection) -> dict[str, Any]:
    """Every option by name. Each field of `Rules` is one, and applies to the next deal."""
    return DEFAULTS | chosen(db)


def chosen(db: sqlite3.Connection) -> dict[str, Any]:
    """The options that the player has set."""
    return known(TABLE.select(db))


def known(rows: Iterable[Setting]) -> dict[str, Any]:
    return {row.name: json.loads(row.value) for row in rows if _is_known(row)}


@lru_cache
def _is_known(row: Setting) -> bool:
    try:
        check(row.name, json.loads(row.value))
    except KlondikeError:
        return False
    return True


def write(db: sqlite3.Connection, changes: dict[str, Any]) -> None:
    for name, value in changes.items():
        check(name, value)
        TABLE.put(db, Setting(name, json.dumps(value)))


def chosen_rules(settings: dict[str, Any]) -> Rules:
    return codec.from_fields({name: settings[name] for name in _RULE_DEFAULTS})

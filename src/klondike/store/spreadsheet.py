"""The history as CSV that a spreadsheet neither runs, rounds nor garbles."""

import csv
import io
import re
import sqlite3
import time
from functools import lru_cache

from klondike.engine import codec
from klondike.store import games

_FIRST_COLUMNS = (
    *("started", "ended", "deal", "label", "variant", "draw", "passes", "scoring", "timed"),
    *("outcome", "assisted", "moves", "seconds", "score", "balance", "verdict"),
    *("spaces", "mode", "restarted", "hints", "undos"),
)
COLUMNS = tuple(
    dict.fromkeys([*_FIRST_COLUMNS, *(n for n in codec.KINDS if n not in codec.PERSONAL)])
)
"""A new rule's column comes last, so that no other moves under a player's formulas."""
# No formula can be spelt without these, even where a semicolon or a tab would start a new cell.
_UNSAFE = re.compile(r"^\W|[^\w :.-]")


def write(db: sqlite3.Connection) -> bytes:
    """Oldest first. Without the byte order mark, Korean Excel would read it as CP949."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for game in games.TABLE.select(db, "WHERE outcome != 'untouched' ORDER BY updated, id"):
        written = {
            "started": _local_time(game.started),
            "ended": _local_time(game.updated) if game.is_final else "",
            # The sign keeps it text: a spreadsheet holds only 15 digits of a number.
            "deal": "" if game.number is None else f"#{game.number}",
            "label": _UNSAFE.sub("_", game.label or ""),
            "seconds": int(game.seconds),
        }
        writer.writerow(game._asdict() | _rule_cells(game.rules) | written)
    return text.getvalue().encode("utf-8-sig")


@lru_cache
def _rule_cells(key: str) -> dict[str, str]:
    values = codec.to_fields(codec.from_key(key))
    return {name: codec.to_text(value) for name, value in values.items() if value is not None}


def _local_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(seconds))

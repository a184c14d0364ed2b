"""The deal of the day. Its definition names no budget, so no later solver can change it."""

import datetime
from collections.abc import Callable
from dataclasses import replace

from klondike.engine.errors import KlondikeError
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.solver import solve

DAILY_RULES = Rules("classic", draw=3, passes=None, scoring="standard")

_NUMBERS_A_DAY = 1000
_MEMORY_MB = 384


def daily_deal(date: datetime.date, *, cancelled: Callable[[], bool] | None = None) -> int:
    """The first deal number from YYYYMMDD000 on that can be won under `DAILY_RULES`."""
    number = (date.year * 10_000 + date.month * 100 + date.day) * _NUMBERS_A_DAY
    while True:
        start = Position.deal(number, DAILY_RULES)
        verdict = solve(start, memory_mb=_MEMORY_MB, cancelled=cancelled).verdict
        if verdict == "win":
            return number
        if verdict == "unknown":
            # Skipping it could give this player another deal than everyone else.
            raise KlondikeError(f"the deal of {date} could not be decided")
        number += 1


def date_in(number: int) -> datetime.date | None:
    """The day of this millennium whose deal the number could be."""
    digits = str(number // _NUMBERS_A_DAY)
    try:
        return (
            datetime.date.fromisoformat(digits) if len(digits) == 8 and digits[0] == "2" else None
        )
    except ValueError:
        return None


def daily_rules(own: Rules) -> Rules:
    """The rules of the daily deal for a player who likes `own`.

    Draw one reaches every card that draw three does, so the deal can be won that way too.
    """
    draw = 1 if own.draw == 1 else DAILY_RULES.draw
    return replace(DAILY_RULES, draw=draw, turn_by_hand=own.turn_by_hand, undo=own.undo)

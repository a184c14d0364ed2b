"""Deals that were graded ahead of time, so that the usual games start without the coach.

`tools/grade_deals.py` makes the lists. The daily one is a promise: a day keeps its deal.
"""

import datetime
import json
from functools import cache
from pathlib import Path

from klondike.engine.rules import DEFAULT_RULES, Rules
from klondike.engine.view import View

PATH = Path(__file__).with_suffix(".json")
# Between the two draws' ratios from benchmarks/levels.py. That of any winnable deal follows from
# the coach's and the solver's win rates.
_TIMES_THE_ODDS: dict[str, float] = {"easy": 13, "medium": 7, "hard": 0.6, "winnable": 1.7}


def list_name(rules: Rules, level: str) -> str:
    return f"{level}, draw {rules.draw}, passes {rules.pass_limit or 0}"


def graded_deals(rules: Rules, level: str) -> list[int]:
    """Empty unless the game is one of the usual ones. `level` is a grade, or `winnable`."""
    return _lists().get(list_name(rules, level), []) if rules.layout == DEFAULT_RULES.layout else []


def easy_daily_deal(date: datetime.date) -> int:
    """Easy in draw one and in draw three, with unlimited passes. They come round in 366 days."""
    deals = _lists()["daily"]
    return deals[date.toordinal() % len(deals)]


def chance_at_level(chance: float, label: str | None, view: View) -> float:
    """The coach's chance is for any deal that looks like this one, and a level says more.

    It multiplies the odds, by less and less as the cards that it speaks of turn up.
    """
    level = (label or "").partition(":")[0]
    dealt_down = sum(range(view.rules.layout.columns))
    weight = chance * _TIMES_THE_ODDS.get(level, 1) ** (sum(view.hidden) / dealt_down)
    return float(weight / (weight + 1 - chance))


@cache
def _lists() -> dict[str, list[int]]:
    return dict(json.loads(PATH.read_bytes()))

"""Add the lists that src/klondike/coach/graded.json lacks. Delete a list to have it made again,
but never `daily`.

    python -m tools.grade_deals [LEVEL ...]

Each list starts from a million of its own, so no two share a deal.
"""

import json
import math
import sys
from collections.abc import Iterator
from itertools import count, islice, product

from klondike import Position, Rules, winnable_deal
from klondike.coach.deals import GRADES, has_grade
from klondike.coach.graded import PATH, list_name

GAMES = (Rules(draw=1), Rules(draw=3), Rules(draw=1, passes=1), Rules(draw=3, passes=3))
LEVELS = (*GRADES, "winnable")
DAYS = 590
_MILLION = 1_000_000


def deals_at(rules: Rules, level: str, first: int) -> Iterator[int]:
    grade = level if level in GRADES else None
    while found := winnable_deal(rules, grade, numbers=count(first), time_limit=math.inf):
        yield found.number
        first = found.number + 1


def daily_deals() -> Iterator[int]:
    for number in count(30 * _MILLION):
        if all(has_grade(Position.deal(number, Rules(draw=draw)), "easy") for draw in (3, 1)):
            yield number


def size_of(rules: Rules, level: str) -> int:
    """Where a level is rare its deals are slow to find."""
    if rules.pass_limit:
        return 60 if level in ("easy", "medium") else 200
    return 200 if level == "easy" and rules.draw > 1 else 600


def main() -> None:
    wanted = {("daily", "daily"): islice(daily_deals(), DAYS)}
    for place, (level, rules) in enumerate(product(LEVELS, GAMES)):
        deals = deals_at(rules, level, (10 + place) * _MILLION)
        wanted[level, list_name(rules, level)] = islice(deals, size_of(rules, level))
    lists = json.loads(PATH.read_bytes())
    for (level, name), deals in wanted.items():
        if name not in lists and level in (sys.argv[1:] or [level]):
            lists[name] = list(deals)
            lines = (f'"{key}":[{",".join(map(str, lists[key]))}]' for key in sorted(lists))
            PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()

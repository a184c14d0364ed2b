"""Fill up the lists of src/klondike/coach/graded.json. Delete a list to have it made again, but
never change `daily` or its length.

    python -m tools.grade_deals

Each list starts from a million of its own, so no two share a deal.
"""

import json
import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice, product

from klondike import Position, Rules, winnable_deal
from klondike.coach.deals import GRADES, has_grade
from klondike.coach.graded import PATH, list_name

GAMES = (Rules(draw=1), Rules(draw=3), Rules(draw=1, passes=1), Rules(draw=3, passes=3))
LEVELS = (*GRADES, "winnable")
DAYS = 366
_MILLION = 1_000_000


def deals_at(rules: Rules, level: str, first: int) -> Iterator[int]:
    grade = level if level in GRADES else None
    while found := winnable_deal(rules, grade, numbers=count(first), time_limit=math.inf):
        yield found.number
        first = found.number + 1


def daily_deals(first: int) -> Iterator[int]:
    for number in count(first):
        if all(has_grade(Position.deal(number, Rules(draw=draw)), "easy") for draw in (3, 1)):
            yield number


def size_of(rules: Rules, level: str) -> int:
    """Where a level is rare its deals are slow to find."""
    if rules.pass_limit:
        return 40 if level in ("easy", "medium") else 200
    return 150 if level == "easy" and rules.draw > 1 else 500


def fill_up(name: str, find: Callable[[int], Iterator[int]], first: int, size: int) -> None:
    lists = json.loads(PATH.read_bytes())
    deals = lists.setdefault(name, [])
    deals += islice(find(deals[-1] + 1 if deals else first), max(size - len(deals), 0))
    lines = (f'"{key}":[{",".join(map(str, lists[key]))}]' for key in sorted(lists))
    PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    fill_up("daily", daily_deals, 30 * _MILLION, DAYS)
    for place, (level, rules) in enumerate(product(LEVELS, GAMES), 10):
        find = partial(deals_at, rules, level)
        fill_up(list_name(rules, level), find, place * _MILLION, size_of(rules, level))


if __name__ == "__main__":
    main()

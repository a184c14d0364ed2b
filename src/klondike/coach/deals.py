"""Deals that are proved winnable, at a level that says who wins them."""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from random import Random
from statistics import mean
from typing import Literal, NamedTuple, get_args

from klondike import player
from klondike.coach.casual import play_casually, play_greedily
from klondike.coach.memory import allowance
from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.position import Position
from klondike.engine.rules import DEFAULT_RULES, Rules
from klondike.player.player import warm_up
from klondike.solver import prepare, solve

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = get_args(Grade)

_NEAREST_FIRST: dict[Grade | None, tuple[Grade | None, ...]] = {
    None: (None,),
    "easy": ("easy", "medium", None),
    "medium": ("medium", "easy", "hard", None),
    "hard": ("hard", "medium", None),
}
# Another deal costs less than a long proof.
_SECONDS_A_DEAL = 0.5
_MEMORY_MB = allowance(64)
SHORT_NUMBERS = 10**9


class WinnableDeal(NamedTuple):
    number: int
    grade: Grade | None
    """None unless a grade was asked for and the deal has one."""


def has_grade(start: Position, grade: Grade) -> bool:
    """Some deals fall between the grades. Whether a hard one can be won is the solver's to say."""
    if grade == "easy":
        greedy_wins = any(after.won for _, after in play_greedily(start))
        return greedy_wins and _mostly(casual_wins(start, 40), most_exceptions=4)
    careful = _careful_win_rate(start)
    misses = careful < 3 / 4 if grade == "medium" else careful > 1 / 4
    casual_losses = (not won for won in casual_wins(start, 12))
    return not misses and _mostly(casual_losses, most_exceptions=3)


def _careful_win_rate(start: Position) -> float:
    if start.rules.pass_limit:
        # The habits take the stock to come round again, so the coach's quick play stands in.
        return player.fair_win_rate(start, start.rules, games=4)
    # Nobody keeps every habit all the time, so the games with one broken count too.
    kept, *broken = player.habit_wins(start)
    share = mean([kept, *broken])
    return share if kept == (share > 1 / 2) else 1 / 2


def casual_wins(start: Position, games: int, seed: int = 0) -> Iterator[bool]:
    chance = Random(seed)
    for _ in range(games):
        yield any(after.won for _, after in play_casually(start, chance))


def winnable_deal(
    rules: Rules = DEFAULT_RULES,
    grade: Grade | None = None,
    *,
    numbers: Iterable[int] | None = None,
    time_limit: float = 20,
    cancelled: Callable[[], bool] = lambda: False,
) -> WinnableDeal | None:
    """The first of `numbers`, by default random ones, that the solver wins and that has the grade.

    Under some rules a grade hardly occurs. When time or numbers run out, the answer is the
    winnable deal nearest to it, with its own grade, or None if there was no winnable one.
    """
    if grade is not None and grade not in GRADES:
        raise KlondikeError(f"unknown grade {quoted(grade)}: choose from {', '.join(GRADES)}")
    prepare(rules)
    if grade:
        warm_up()
    deadline = time.monotonic() + time_limit
    nearest, better = None, _NEAREST_FIRST[grade]
    for number in iter(random_number, None) if numbers is None else numbers:
        if not better or cancelled() or time.monotonic() > deadline:
            break
        start = Position.deal(number, rules)
        for place, own in enumerate(better):
            if own is None or has_grade(start, own):
                if _is_proved_winnable(start, cancelled):
                    nearest, better = WinnableDeal(number, own), better[:place]
                break
    return nearest


def random_number() -> int:
    """A deal number short enough to read out to a friend."""
    return secrets.randbelow(SHORT_NUMBERS)


def _is_proved_winnable(start: Position, cancelled: Callable[[], bool]) -> bool:
    found = solve(start, time_limit=_SECONDS_A_DEAL, memory_mb=_MEMORY_MB, cancelled=cancelled)
    return found.verdict == "win"


def _mostly(results: Iterable[bool], most_exceptions: int) -> bool:
    """It stops playing as soon as the answer is no."""
    exceptions = 0
    return all((exceptions := exceptions + (not each)) <= most_exceptions for each in results)

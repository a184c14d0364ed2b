"""What the worker can be asked. Answers hold nothing whose class would import Numba."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from klondike import player
from klondike.coach.assessment import Assessment, assess
from klondike.coach.comparison import compare
from klondike.coach.daily import DAILY_RULES, daily_deal
from klondike.coach.deals import Grade, WinnableDeal, winnable_deal
from klondike.coach.memory import allowance
from klondike.coach.payout import best_payout
from klondike.coach.review import Review, review
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.engine.view import View
from klondike.game import Game
from klondike.player.player import warm_up
from klondike.solver import knot, prepare, solve
from klondike.solver.solution import Goal

Loader = Callable[[], object]
Cancelled = Callable[[], bool]

_solve = partial(solve, memory_mb=allowance(192))


class Task(NamedTuple):
    run: Callable[..., object]
    needs: Callable[..., list[Loader]]
    """From the same arguments, the kernels to load first."""
    reports: bool = False
    """Whether `run` takes `report`, to call with what it has found so far."""


@cache
def _load_solver(rules: Rules, goal: Goal = "win") -> Loader:
    """Always the same loader for the same search, so that it is run once."""
    return partial(prepare, rules, goal)


def _hint(views: Sequence[View]) -> player.Option | None:
    found = player.hint(views)
    return found.plan if found else None


def _chance(views: Sequence[View], cancelled: Cancelled) -> player.Chance | None:
    return None if cancelled() else player.chance(views)


def _options(views: Sequence[View], cancelled: Cancelled) -> tuple[player.Option, ...]:
    return () if cancelled() else player.options(views)


def _review(_rules: Rules, save: dict[str, Any], seconds: float, **watching: Any) -> Review:
    return review(Game.from_dict(save), time_limit=seconds, **watching)


def _assess(save: dict[str, Any], cancelled: Cancelled) -> Assessment:
    *_, whole = assess(Game.from_dict(save), cancelled=cancelled)
    return whole


def _deal(rules: Rules, grade: Grade | None, cancelled: Cancelled) -> WinnableDeal | None:
    return winnable_deal(rules, grade, cancelled=cancelled)


def _solver_for(position: Position) -> list[Loader]:
    return [_load_solver(position.rules)]


def _shortest_for(position: Position) -> list[Loader]:
    return [*_solver_for(position), _load_solver(position.rules, "shortest")]


def _play_outs(*_arguments: object) -> list[Loader]:
    return [player.prepare, warm_up]


def _needs_of_a_deal(rules: Rules, grade: Grade | None) -> list[Loader]:
    return [_load_solver(rules)] + (_play_outs() if grade else [])


TASKS = {
    "hint": Task(_hint, lambda _views: [player.prepare]),
    "solve": Task(partial(_solve, time_limit=10), _solver_for),
    "shorten": Task(partial(_solve, goal="shortest", time_limit=1), _shortest_for),
    "knot": Task(partial(knot, time_limit=0.3), _solver_for),
    "payout": Task(partial(best_payout, seconds=5), _solver_for),
    "chance": Task(_chance, lambda _views: [player.prepare]),
    "options": Task(_options, lambda _views: [player.prepare]),
    "compare": Task(compare, _play_outs),
    "assess": Task(_assess, _play_outs),
    "review": Task(_review, lambda rules, *_: [_load_solver(rules), *_play_outs()], reports=True),
    "deal": Task(_deal, _needs_of_a_deal),
    "daily": Task(daily_deal, lambda _date: [_load_solver(DAILY_RULES)]),
    "history": Task(partial(solve, time_limit=3, memory_mb=allowance(64)), _solver_for),
}

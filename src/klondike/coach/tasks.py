"""What the worker can be asked. Answers hold nothing whose class would import Numba."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from klondike import player
from klondike.coach.assessment import Assessment, assess
from klondike.coach.comparison import compare
from klondike.coach.daily import DAILY_RULES, daily_deal
from klondike.coach.deals import Grade, WinnableDeal, winnable_deal
from klondike.coach.memory import allowance
from klondike.coach.payout import Payout, best_payout
from klondike.coach.review import Review, review
from klondike.coach.shortest import compare_with_shortest
from klondike.engine.cards import Pile
from klondike.engine.position import Position
from klondike.engine.rules import VARIANTS, Rules
from klondike.engine.view import View
from klondike.game import Game
from klondike.player.player import warm_up
from klondike.solver import Solution, Verdict, knot, prepare, solve

Loader = Callable[[], object]
Cancelled = Callable[[], bool]

_TABLE_SECONDS, _TABLE_MEMORY_MB = 10, allowance(192)
_HISTORY_SECONDS, _HISTORY_MEMORY_MB = 3, allowance(64)
_KNOT_SECONDS, _SHORTEN_SECONDS, _PAYOUT_SECONDS = 0.3, 1, 5


class Task(NamedTuple):
    run: Callable[..., object]
    needs: Callable[..., list[Loader]]
    """From the same arguments, the kernels to load first."""
    reports: bool = False
    """Whether `run` takes `report`, to call with what it has found so far."""


def _load_fair_player() -> None:
    player.prepare()


def _load_grader() -> None:
    player.habit_wins(Position.deal(0))


_LOAD_SOLVER: dict[str, Loader] = {name: partial(prepare, Rules(name)) for name in VARIANTS}


_LOAD_SHORTEST: dict[str, Loader] = {
    name: partial(prepare, Rules(name), "shortest") for name in VARIANTS
}


def _hint(views: Sequence[View]) -> player.Option | None:
    found = player.hint(views)
    return found.plan if found else None


def _chance(views: Sequence[View], cancelled: Cancelled) -> player.Chance | None:
    return None if cancelled() else player.chance(views)


def _options(views: Sequence[View], cancelled: Cancelled) -> tuple[player.Option, ...]:
    return () if cancelled() else player.options(views)


def _solve(position: Position, cancelled: Cancelled) -> Solution:
    return solve(
        position, time_limit=_TABLE_SECONDS, memory_mb=_TABLE_MEMORY_MB, cancelled=cancelled
    )


def _shorten(position: Position, cancelled: Cancelled) -> Solution:
    return solve(
        position,
        goal="shortest",
        time_limit=_SHORTEN_SECONDS,
        memory_mb=_TABLE_MEMORY_MB,
        cancelled=cancelled,
    )


def _knot(position: Position, cancelled: Cancelled) -> Pile | None:
    return knot(position, time_limit=_KNOT_SECONDS, cancelled=cancelled)


def _payout(position: Position, cancelled: Cancelled) -> Payout:
    return best_payout(position, _PAYOUT_SECONDS, cancelled)


def _review(_rules: Rules, save: dict[str, Any], seconds: float, **watching: Any) -> Review:
    return review(Game.from_dict(save), time_limit=seconds, **watching)


def _assess(save: dict[str, Any], cancelled: Cancelled) -> Assessment:
    *_, whole = assess(Game.from_dict(save), cancelled=cancelled)
    return whole


def _deal(rules: Rules, grade: Grade | None, cancelled: Cancelled) -> WinnableDeal | None:
    return winnable_deal(rules, grade, cancelled=cancelled)


def _judge_deal(start: Position, cancelled: Cancelled) -> Verdict:
    return solve(
        start, time_limit=_HISTORY_SECONDS, memory_mb=_HISTORY_MEMORY_MB, cancelled=cancelled
    ).verdict


def _solver_for(position: Position) -> list[Loader]:
    return [_LOAD_SOLVER[position.rules.variant]]


def _shortest_for(position: Position, *_arguments: object) -> list[Loader]:
    return [*_solver_for(position), _LOAD_SHORTEST[position.rules.variant]]


def _play_outs(*_arguments: object) -> list[Loader]:
    return [_load_fair_player, warm_up]


def _needs_of_a_deal(rules: Rules, grade: Grade | None) -> list[Loader]:
    return [_LOAD_SOLVER[rules.variant]] + ([_load_grader] if grade else [])


TASKS = {
    "hint": Task(_hint, lambda _views: [_load_fair_player]),
    "solve": Task(_solve, _solver_for),
    "shorten": Task(_shorten, _shortest_for),
    "shortest": Task(compare_with_shortest, _shortest_for),
    "knot": Task(_knot, _solver_for),
    "payout": Task(_payout, _solver_for),
    "chance": Task(_chance, lambda _views: [_load_fair_player]),
    "options": Task(_options, lambda _views: [_load_fair_player]),
    "compare": Task(compare, _play_outs),
    "assess": Task(_assess, _play_outs),
    "review": Task(
        _review, lambda rules, *_: [_LOAD_SOLVER[rules.variant], *_play_outs()], reports=True
    ),
    "deal": Task(_deal, _needs_of_a_deal),
    "daily": Task(daily_deal, lambda _date: [_LOAD_SOLVER[DAILY_RULES.variant]]),
    "history": Task(_judge_deal, _solver_for),
}

"""The calls that the solver offers. They check their input, and load no kernel until they must."""

import operator
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import get_args

from klondike.engine.cards import Pile
from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.moves import apply_all
from klondike.engine.position import Position
from klondike.engine.possible import check_position
from klondike.engine.rules import DEFAULT_RULES, Rules, checked_rules
from klondike.engine.shuffle import checked_number
from klondike.engine.unknown import require_known
from klondike.solver.budget import Limits
from klondike.solver.goals import OUT_OF_BUDGET, pursue
from klondike.solver.solution import Goal, Solution, Verdict, length_of
from klondike.solver.support import (
    ONE_PACK,
    ONE_PACK_SEARCH,
    UNTIL_A_JOKER,
    search_for,
    shortener_for,
)

__all__ = ["DEFAULT_MEMORY_MB", "Solution", "Verdict", "knot", "prepare", "solve", "solve_deals"]

DEFAULT_MEMORY_MB = 2048
LARGEST_KNOT = 12


def solve(
    position: Position,
    *,
    goal: Goal = "win",
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_mb: float = DEFAULT_MEMORY_MB,
    cancelled: Callable[[], bool] | None = None,
) -> Solution:
    """A win has been replayed by the engine, a loss is proved, and a limit gives `unknown`.

    The goal is any `win`, the `shortest` one, or the most `cards` home. For those two a limit gives
    the best line so far, and `proved` is false.

    `cancelled` is asked every few milliseconds. The clock starts once the kernels are loaded.
    """
    limits = Limits(time_limit, node_limit, memory_mb, cancelled)
    turns, start = _ready(position)
    prepare(position.rules, goal)
    started, budget = time.perf_counter(), limits.start()
    best = pursue(goal, start, budget)
    moves = (*turns, *best.moves) if best.moves else ()
    seconds, won = time.perf_counter() - started, best.verdict == "win"
    home = len(position.rules.layout.pack) if won else apply_all(position, moves).home
    length = length_of(position, moves)
    return Solution(best.verdict, moves, budget.nodes, seconds, length, home, best.proved)


def solve_deals(
    numbers: Iterable[int],
    rules: Rules = DEFAULT_RULES,
    *,
    node_limit: int | None = None,
    memory_mb: float = DEFAULT_MEMORY_MB,
) -> list[tuple[Verdict, int]]:
    """The verdict and the node count that `solve` gives each numbered deal, but no line.

    With one pack that is far quicker: kernels deal the cards, and check each win move by move.
    """
    limits = Limits(None, node_limit, memory_mb)
    deals = [checked_number(operator.index(number)) for number in numbers]
    if ONE_PACK.allows(checked_rules(rules)):
        from klondike.solver.batch.verdicts import Batch, warm_up

        warm_up()
        with suppress(*OUT_OF_BUDGET):
            return list(map(Batch(rules, limits.start()).solve, deals))
    positions = (Position.deal(number, rules) for number in deals)
    found = (solve(each, node_limit=node_limit, memory_mb=memory_mb) for each in positions)
    return [(solution.verdict, solution.nodes) for solution in found]


def default_node_limit(rules: Rules) -> int:
    """A survey's nodes for each deal. The general search's take far more time and memory."""
    return 20_000_000 if ONE_PACK.allows(rules) else 200_000


def knot(
    position: Position,
    *,
    time_limit: float | None = None,
    node_limit: int | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Pile | None:
    """The few cards that block each other, highest first.

    It is proved that they lose the game even if every other card is lifted out of their way and
    may be built on. None if no such cards are found, or the rules have two packs or jokers.
    """
    limits = Limits(time_limit, node_limit, DEFAULT_MEMORY_MB, cancelled)
    _, start = _ready(position)
    if start.won or not ONE_PACK.allows(position.rules):
        return None
    from klondike.solver.onepack.smallest_knot import smaller_knots

    prepare(position.rules)
    smallest = None
    with suppress(*OUT_OF_BUDGET):
        for cards in smaller_knots(start, limits.start()):
            smallest = tuple(cards) if len(cards) <= LARGEST_KNOT else None
    return smallest


def prepare(rules: Rules = DEFAULT_RULES, goal: Goal = "win") -> None:
    """Load the kernels for these rules and this goal, compiling them on first use."""
    if goal not in get_args(Goal):
        raise KlondikeError(f"unknown goal {quoted(goal)}: choose from {', '.join(get_args(Goal))}")
    _warm_up(search_for(checked_rules(rules)))
    if UNTIL_A_JOKER.allows(rules):
        _warm_up(ONE_PACK_SEARCH)
    if goal == "shortest":
        _warm_up_shortener(shortener_for(rules))


@cache
def _warm_up_shortener(shortener: str) -> None:
    import_module(shortener).warm_up()


@cache
def _warm_up(search: str) -> None:
    from klondike.solver.lines import moves_of

    moves_of(*import_module(search).warm_up())


def _ready(position: Position) -> tuple[list[str], Position]:
    """Check it, as kernels check no bounds, and turn up the waiting cards, which never hurts."""
    check_position(position)
    require_known(position)
    if not position.rules.turn_by_hand:
        return [], position
    turns = [move for move in position.legal_moves if move.startswith("t")]
    return turns, apply_all(position, turns)

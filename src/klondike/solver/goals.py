"""Pursuing each goal, and keeping the best line so far for when the budget runs out."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module

from klondike.engine.position import Position
from klondike.solver.budget import Budget, OutOfBudgetError
from klondike.solver.solution import Goal, Verdict, length_of
from klondike.solver.support import SHORTEST, search_for, shortener_for

OUT_OF_BUDGET = (OutOfBudgetError, MemoryError)


@dataclass
class Best:
    verdict: Verdict = "unknown"
    moves: list[str] = field(default_factory=list)
    proved: bool = False


def pursue(goal: Goal, position: Position, budget: Budget) -> Best:
    """No card of the position may be waiting to be turned up."""
    if position.won:
        return Best("win", proved=True)
    return _PURSUITS[goal](position, budget)


def _any_win(position: Position, budget: Budget) -> Best:
    from klondike.solver.lines import moves_of

    try:
        route = import_module(search_for(position.rules)).decide(position, budget)
    except OUT_OF_BUDGET:
        return Best()
    if route is None:
        return Best("loss", proved=True)
    return Best("win", moves_of(position, route), proved=True)


def _most_cards(position: Position, budget: Budget) -> Best:
    from klondike.solver.lines import moves_of

    with budget.halved():
        best = _any_win(position, budget)
    if best.verdict == "win":
        return best
    line, best.proved = None, False
    with suppress(*OUT_OF_BUDGET):
        for fuller in import_module(search_for(position.rules)).fuller_lines(position, budget):
            line = fuller
        best.verdict, best.proved = "loss", True
    if line is not None:
        away, route = line
        best.moves = moves_of(position, route, away)
        if not away:
            best.verdict, best.proved = "win", True
    return best


def _shortest(position: Position, budget: Budget) -> Best:
    from klondike.solver.lines import replayed

    best = _any_win(position, budget)
    if best.verdict != "win":
        return best
    # No win can do without a move home for each card, or the draws through the stock.
    least = len(position.rules.layout.pack) - position.home
    least += math.ceil(len(position.stock) / position.rules.draw)
    best.proved = False
    with suppress(*OUT_OF_BUDGET):
        if length_of(position, best.moves) > least:
            shortener = import_module(shortener_for(position.rules))
            for moves in shortener.shorter_wins(position, best.moves, budget):
                best.moves = replayed(position, moves)
        best.proved = SHORTEST.allows(position.rules)
    best.proved |= length_of(position, best.moves) == least
    return best


_PURSUITS = {"win": _any_win, "shortest": _shortest, "cards": _most_cards}

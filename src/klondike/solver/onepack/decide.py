"""Deciding a one-pack position, and getting the most cards home."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.solver.budget import Budget
from klondike.solver.onepack.prover import Prover
from klondike.solver.outcomes import LOST, PAUSED, WON, Route

HEAD_START = 30_000
"""Nodes for the game itself, before the same cards are tried with a freer stock."""
_TURN = 10_000
_FREER_TURNS = 2


def decide(position: Position, budget: Budget) -> Route | None:
    """The route of a win, or None for a proved loss."""
    prover = Prover(position, budget)
    return prover.winning_route() if can_win(prover, lambda: position) else None


def can_win(prover: Prover, position: Callable[[], Position]) -> bool:
    """The prover's position is asked for only if it turns out to be a hard one."""
    outcome = prover.prove(HEAD_START)
    return (_prove_hard(position(), prover) if outcome == PAUSED else outcome) == WON


def _prove_hard(position: Position, prover: Prover) -> int:
    """WON or LOST. It takes turns with draw one without a limit, where knots are easier to find.

    There every talon card can be had at any time, so a loss is a loss however the stock is dealt.
    """
    rules = position.rules
    if rules.draw > 1 or rules.pass_limit is not None:
        freer = Prover(position._replace(rules=replace(rules, draw=1, passes=0)), prover.budget)
        freer.memory = prover.memory = prover.budget.memory // 2
        while (outcome := freer.prove(freer.nodes + _FREER_TURNS * _TURN)) != WON:
            if outcome == LOST or (outcome := prover.prove(prover.nodes + _TURN)) != PAUSED:
                return outcome
        del freer
        prover.memory = prover.budget.memory
    return prover.prove()


def fuller_lines(position: Position, budget: Budget) -> Iterator[tuple[int, Route]]:
    """Lines that leave ever fewer cards away from home, each after that count, up to the best."""
    prover = Prover(position, budget)
    away = len(position.rules.layout.pack) - position.home
    while away:
        prover.spare(away - 1)
        if prover.prove() == LOST:
            return
        away = prover.left_away
        yield away, prover.winning_route()


def warm_up() -> tuple[Position, Route]:
    """Run every kernel, on a small win."""
    position = Position.deal(1, Rules("half", draw=1))
    prover = Prover(position, Budget())
    prover.grow()
    prover.prove()
    return position, prover.winning_route()

"""Deciding a one-pack position, and getting the most cards home."""

from collections.abc import Iterator

from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.solver.budget import Budget
from klondike.solver.onepack.prover import Prover
from klondike.solver.outcomes import LOST, WON, Route


def decide(position: Position, budget: Budget) -> Route | None:
    """The route of a win, or None for a proved loss."""
    prover = Prover(position, budget)
    return prover.winning_route() if prover.prove() == WON else None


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

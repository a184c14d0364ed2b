"""Until a joker turns up, a game with jokers is a one-pack game, and has its knots."""

from klondike.engine.cards import JOKERS
from klondike.engine.position import Position
from klondike.solver.budget import Budget, OutOfBudgetError
from klondike.solver.onepack.prover import Prover
from klondike.solver.outcomes import LOST


def jokers_stay_buried(position: Position, budget: Budget, nodes: int) -> bool:
    """Whether so many nodes prove that both are face down for good, which loses the game."""
    if not all(any(joker in pile for pile in position.hidden) for joker in JOKERS):
        return False
    try:
        with budget.at_most(nodes):
            return Prover(position, budget).prove() == LOST
    except OutOfBudgetError:
        return False

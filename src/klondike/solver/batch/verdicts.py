"""One search's memory, used for deal after deal."""

from functools import cache

import numpy as np

from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.kernels.board import BOARD, load
from klondike.solver.batch.dealing import DEALER, deal, wins
from klondike.solver.budget import Budget, OutOfBudgetError
from klondike.solver.lines import MOST_MOVES_A_ROW
from klondike.solver.onepack.prover import LONGEST_ROUTE, Prover, translation
from klondike.solver.onepack.route import trace_route
from klondike.solver.onepack.state import BIT
from klondike.solver.outcomes import LOST
from klondike.solver.solution import Verdict
from klondike.solver.tidying.replay import ROUTE_WORDS


class Batch:
    """It gives each deal the verdict and the node count that `solve` does."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self._rules, self._budget = rules, budget
        any_deal, pack = Position.deal(0, rules), rules.layout.pack
        self._prover = Prover(any_deal, budget)
        self._dealers = dealers = np.zeros(1, DEALER)
        dealers["size"], dealers["row_of"] = len(pack), translation(rules.layout.foundations)
        dealers["pack"][0, : len(pack)] = [BIT[card] for card in pack]
        dealers["table"], dealers["board"][0] = load(any_deal)
        self._route = np.empty((LONGEST_ROUTE, 2), np.int64)
        self._room = (
            np.empty(LONGEST_ROUTE + 1, BOARD),
            np.empty((LONGEST_ROUTE, ROUTE_WORDS), np.int64),
            np.empty(LONGEST_ROUTE * MOST_MOVES_A_ROW, np.int32),
        )

    def solve(self, number: int) -> tuple[Verdict, int]:
        prover, budget = self._prover, self._budget
        prover.renew()
        budget.nodes = 0
        deal(self._dealers, prover.searches, number)
        try:
            if prover.prove() == LOST:
                return "loss", budget.nodes
        except (OutOfBudgetError, MemoryError):
            return "unknown", budget.nodes
        count = trace_route(prover.searches, self._route)
        if not wins(self._dealers, self._route, count, *self._room):
            raise RuntimeError(f"the solver's line does not win deal {number} of {self._rules}")
        return "win", budget.nodes


@cache
def warm_up() -> None:
    """Run every kernel, on a small win."""
    Batch(Rules("half", draw=1), Budget()).solve(1)

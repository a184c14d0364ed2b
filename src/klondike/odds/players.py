"""The players of a survey, and what becomes of one deal in their hands."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from klondike import solver
from klondike.coach.casual import play_greedily
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.game import Game
from klondike.odds.deals import ListedDeal
from klondike.odds.strategies import Strategy
from klondike.odds.tally import Outcome
from klondike.parallel import run_batch
from klondike.solver import Verdict

Player = Literal["solver", "fair", "greedy"]


class Method(NamedTuple):
    """Everything that decides the outcome of a deal."""

    rules: Rules
    player: Player | Strategy
    seed: int
    node_limit: int
    memory_mb: int

    def may_decide(self, outcome: Outcome) -> bool:
        """Whether it is undecided, and this method has more of what it ran out of."""
        if outcome.verdict != "unknown":
            return False
        nodes, node_limit = outcome.nodes or 0, outcome.node_limit or 0
        lacked_memory = nodes < min(node_limit, self.node_limit)
        more_memory = self.memory_mb > (outcome.memory_mb or 0)
        return self.node_limit > node_limit or (lacked_memory and more_memory)


def prepare(method: Method) -> None:
    """Compile the player once, rather than in every job."""
    if method.player == "solver":
        solver.solve_deals([1], method.rules, node_limit=99)
    elif method.player == "fair":
        from klondike import player as fair

        fair.prepare()


def play_batch(
    method: Method, deals: Sequence[int | ListedDeal]
) -> tuple[list[Outcome], Exception | None]:
    """The outcomes up to a player's first fault, and that fault."""
    numbers = [deal for deal in deals if isinstance(deal, int)]
    if method.player != "solver" or not numbers:
        return run_batch(partial(_play_deal, method), deals)
    budget = method.node_limit, method.memory_mb
    answers = zip(numbers, solve_batch(method, numbers), strict=True)
    return [
        Outcome(deal, verdict, None, nodes, *budget) for deal, (verdict, nodes) in answers
    ], None


def solve_batch(method: Method, deals: Sequence[int]) -> list[tuple[Verdict, int]]:
    rules, _, _, node_limit, memory_mb = method
    return solver.solve_deals(deals, rules, node_limit=node_limit, memory_mb=memory_mb)


def _play_deal(method: Method, given: int | ListedDeal) -> Outcome:
    rules, player, seed, node_limit, memory_mb = method
    number, deal = (given, given) if isinstance(given, int) else given
    start = Position.deal(deal, rules)
    if player == "solver":
        found = solver.solve(start, node_limit=node_limit, memory_mb=memory_mb)
        return Outcome(number, found.verdict, None, found.nodes, node_limit, memory_mb)
    if isinstance(player, Strategy):
        end = player.play(number, Game(deal, rules), seed)
    elif player == "fair":
        from klondike.player import autoplay

        end = autoplay(deal, rules, seed=seed).position
    else:
        end = [start, *(after for _, after in play_greedily(start))][-1]
    dollars = end.points if rules.scoring == "vegas" else None
    return Outcome(number, "win" if end.won else "loss", dollars)

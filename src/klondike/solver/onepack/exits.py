"""How many of some look-alike deals a player must spoil before learning which one it is.

The deals differ only in their *untold* cards, at the bottom of the columns. Until one of those
turns up, the same moves are made in all. An *exit* is a line that ends by turning one up.
docs/research/ceiling.md says why the solver's prunings hold for all the deals at once.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from klondike.engine.position import Position
from klondike.kernels import kernel
from klondike.solver.budget import Budget, OutOfBudgetError
from klondike.solver.onepack.moves import list_moves
from klondike.solver.onepack.play import make, settle
from klondike.solver.onepack.prover import Prover
from klondike.solver.onepack.state import COUNT_BITS
from klondike.solver.onepack.talon import reachable
from klondike.solver.outcomes import LOST, WON

_NODES_FOR_A_WIN, _NODES_FOR_A_LOSS = 2500, 10_000
_NODES_A_QUESTION = 30
"""What it costs to ask a prover anything, so that a budget of nodes bounds the time."""
_SURVIVORS_TRIED = 2
_IDENTITY = ["counts", "stock", "home", "recycles", "untried"]


class Exit(NamedTuple):
    spoiled: int
    column: int
    """Where it turns up an untold card."""


class LookAlikes:
    def __init__(self, deals: Sequence[Position], untold: Sequence[int], nodes: int) -> None:
        """`untold` counts such cards in each column. All searches for exits share `nodes`."""
        self._untold, self._budget = untold, Budget()
        self._board = Prover(deals[0], self._budget)
        provers = (Prover(deal, self._budget) for deal in deals)
        # Those that were spoiled last come first.
        self._winnable = [each for each in provers if each.prove(_NODES_FOR_A_WIN) == WON]
        self._budget.node_limit = self._budget.nodes + nodes
        self._fewest, self._visited = 0, set[object]()

    def exits(self, fewer_than: int) -> Iterator[Exit]:
        """Exits that spoil ever fewer deals. When they end, it is proved that none is better.

        A deal is spoiled if it is proved winnable at the start, and proved lost after the exit.
        """
        self._fewest, self._visited = min(fewer_than, len(self._winnable)), set()
        return self._exits_from(_settled(self._board), set())

    @property
    def winnable(self) -> int:
        return len(self._winnable)

    def _exits_from(self, node: Any, spoiled: set[Prover]) -> Iterator[Exit]:
        searches = self._board.searches
        if (count := _list_moves(searches, node)) < 0:
            raise OutOfBudgetError
        for move in searches[0]["real"]["moves"][:count].copy().reshape(-1, 1):
            if len(spoiled) >= self._fewest:
                return
            _play(searches, child := node.copy(), move)
            opened = [n for n, untold in enumerate(self._untold) if _face_down(child, n) < untold]
            if not opened:
                if (identity := child[_IDENTITY].item()) in self._visited:
                    continue
                self._visited.add(identity)
            after = self._spoiled_by(node, move, spoiled, is_exit=bool(opened))
            if len(after) >= self._fewest:
                continue
            if opened:
                self._fewest = len(after)
                yield Exit(len(after), opened[0])
            else:
                yield from self._exits_from(child, after)

    def _spoiled_by(self, node: Any, move: Any, before: set[Prover], is_exit: bool) -> set[Prover]:
        """Short of an exit a few deals are enough, since they only serve to cut the search."""
        spoiled, survivors = set(before), 0
        for prover in [each for each in self._winnable if each not in before]:
            if len(spoiled) >= self._fewest or (survivors == _SURVIVORS_TRIED and not is_exit):
                break
            self._budget.nodes += _NODES_A_QUESTION
            _play(prover.searches, child := node.copy(), move)
            prover.start_from(child[0])
            if prover.prove(prover.nodes + _NODES_FOR_A_LOSS) == LOST:
                spoiled.add(prover)
                self._winnable.remove(prover)
                self._winnable.insert(0, prover)
            else:
                survivors += 1
        return spoiled


def face_down_after_safe_moves(position: Position) -> list[int]:
    """For each column. Those moves suit every deal, so they are no choice."""
    node = _settled(Prover(position, Budget()))
    return [_face_down(node, column) for column in range(len(position.columns))]


def _settled(prover: Prover) -> Any:
    _list_moves(prover.searches, node := prover.searches[0]["start"].copy())
    return node


def _face_down(node: Any, column: int) -> int:
    return max((int(node["counts"][0]) >> COUNT_BITS * column & 7) - 1, 0)


@kernel
def _list_moves(searches: Any, nodes: Any) -> int:
    """Settle the node, put its moves on the stack, and count them. -1 if they do not fit."""
    search, node = searches[0], nodes[0]
    node.next_move, node.untried = 0, reachable(search.deal, node)
    settle(search.deal, node)
    return int(node.end_move) if list_moves(search, search.real, node) else -1


@kernel
def _play(searches: Any, nodes: Any, moves: Any) -> None:
    make(searches[0].deal, nodes[0], moves[0])
    settle(searches[0].deal, nodes[0])

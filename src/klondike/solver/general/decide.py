"""Running the best-first search in ever larger stores."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.kernels.board import load
from klondike.solver.budget import Budget, OutOfBudgetError
from klondike.solver.general.frontier import ENTRY, MAX_MOVES_AT_ONCE, NODE, SEARCH
from klondike.solver.general.search import explore
from klondike.solver.outcomes import FULL, LOST, WON, Route
from klondike.solver.support import UNTIL_A_JOKER

_FIRST_CAPACITY = 1 << 12
_GROWTH = 8
_SLICE = 2000
_DIGGING_PER_NODE = 32
"""One-pack nodes to spend on reaching a joker, for each node of a store that has filled up."""
_ENTRIES_PER_NODE = 12
_INDEX_ROWS_PER_NODE = 2
_BYTES_PER_NODE = NODE.itemsize + _ENTRIES_PER_NODE * ENTRY.itemsize + 2 * _INDEX_ROWS_PER_NODE * 4


class Store(NamedTuple):
    """The arrays that a search of boards works in."""

    searches: Any
    nodes: Any
    entries: Any
    rows: Any

    @classmethod
    def holding(cls, capacity: int, position: Position, spared: int = 0) -> "Store":
        store = cls(
            np.zeros(1, SEARCH),
            np.zeros(capacity, NODE),
            np.zeros(capacity * _ENTRIES_PER_NODE + MAX_MOVES_AT_ONCE, ENTRY),
            np.zeros(1 << (capacity * _INDEX_ROWS_PER_NODE - 1).bit_length(), np.int32),
        )
        store.searches["table"], store.nodes["board"][0] = load(position, spared)
        store.searches["entries"] = 1
        return store

    @property
    def stored(self) -> int:
        return int(self.searches["nodes"][0])

    def route_to(self, node: int) -> Route:
        made_by, parent = self.nodes["entry"], self.entries["node"]
        path = []
        while node:
            path.append(made_by[node])
            node = parent[path[-1]]
        taken = self.entries[path[::-1]]
        return np.column_stack([taken["card"], taken["target"]]).astype(np.int64)


def most_nodes(budget: Budget) -> int:
    fitting = (budget.memory - SEARCH.itemsize) // _BYTES_PER_NODE
    return min(fitting, 2**31 // _ENTRIES_PER_NODE - 64)


def decide(position: Position, budget: Budget) -> Route | None:
    """The route of a win, or None for a proved loss."""
    return next((route for _, route in _lines(position, budget, 0)), None)


def fuller_lines(position: Position, budget: Budget) -> Iterator[tuple[int, Route]]:
    """Lines that leave ever fewer cards away from home, each after that count, up to the best."""
    return _lines(position, budget, len(position.rules.layout.pack) - position.home - 1)


def warm_up() -> tuple[Position, Route | None]:
    """Run every kernel, on a small win."""
    position = Position.deal(1, Rules("joker", draw=1))
    return position, decide(position, Budget())


def _lines(position: Position, budget: Budget, spared: int) -> Iterator[tuple[int, Route]]:
    most, capacity = most_nodes(budget), _FIRST_CAPACITY
    while most > 0:
        store, outcome = Store.holding(min(capacity, most), position, spared), None
        while outcome != FULL:
            before = store.stored
            outcome = explore(*store, before + budget.allow(_SLICE))
            budget.nodes += store.stored - before
            if outcome == WON:
                away = int(store.nodes["board"]["away"][store.stored - 1])
                yield away, store.route_to(store.stored - 1)
                store.searches["table"]["spared"] = spared = away - 1
            if outcome == LOST or spared < 0:
                return
        if capacity >= most:
            break
        del store
        if spared == 0 and UNTIL_A_JOKER.allows(position.rules):
            from klondike.solver.onepack.jokers import jokers_stay_buried

            if jokers_stay_buried(position, budget, _DIGGING_PER_NODE * capacity):
                return
        capacity *= _GROWTH
    raise OutOfBudgetError

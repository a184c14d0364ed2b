"""One sweep through the layers: a beam while it has to drop nodes, and a proof once it need not."""

from typing import Any

import numpy as np

from klondike.engine.position import Position
from klondike.solver.best.exact.layers import CHILD_BITS, FULL, advance
from klondike.solver.best.exact.loading import PLACE_OF, load
from klondike.solver.best.exact.playing import CardMove, moves_from
from klondike.solver.best.exact.state import (
    BEATEN,
    HOME,
    MOST_CELLS,
    PLACE,
    SCORE_AT,
    SPENT_AT,
    TWINS,
)
from klondike.solver.budget import Budget, OutOfBudgetError

_SLICE = 4000
_NODE_BYTES = 32
_CARD_AT = {1 << place: card for card, place in PLACE_OF.items()}
# Fitted on numbered deals.
_IN_DRAW_ONE = (6, 14, 4, -8, 1, 4, -2)
_IN_OTHER_DRAWS = (4, 4, 9, -2, 1, -2, 4)


class Sweeper:
    """Looks for wins from one position. No card may be waiting to be turned up."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self._position, self._budget = position, budget
        self._tables, self._start = load(position)
        self._search = self._tables.searches[0]
        self._search["weights"] = _IN_DRAW_ONE if position.rules.draw == 1 else _IN_OTHER_DRAWS
        self._layers = sum(map(len, (*position.hidden, position.stock, position.waste)))

    @property
    def saw_everything(self) -> bool:
        """Whether the last sweep left out no line under its bound."""
        return not self._search["dropped"]

    def sweep(self, length: int, width: int) -> list[str] | None:
        """A win shorter than this, keeping about so many nodes of each layer."""
        search, position = self._search, self._position
        search["bound"] = length - (len(position.rules.layout.pack) - position.home)
        search["width"], search["most_cells"] = width, min(8 + width // 256, MOST_CELLS)
        search["dropped"], search["worst"] = 0, BEATEN - 1
        nodes = self._start
        trail: list[Any] = []
        for _ in range(self._layers):
            nodes, links = self._next_layer(nodes, width, sum(links.nbytes for links in trail))
            trail.append(links)
            if not len(nodes):
                return None
        spent = np.where(nodes[:, TWINS] >> SCORE_AT == BEATEN, length, nodes[:, PLACE] >> SPENT_AT)
        row = int(spent.argmin())
        if spent[row] >= search["bound"]:
            return None
        choices = []
        for links in reversed(trail):
            row, choice = divmod(int(links[row]), 1 << CHILD_BITS)
            choices.append(choice)
        return moves_from(position, self._route(choices[::-1]))

    def _next_layer(self, parents: Any, width: int, held: int) -> tuple[Any, Any]:
        search = self._search
        search["worst_parent"] = search["worst"]
        rows = 1 << (2 * min(len(parents), 2 * width) + 100).bit_length()
        while True:
            if held + parents.nbytes + rows * (_NODE_BYTES + 16) > self._budget.memory:
                raise OutOfBudgetError
            nodes, links, table = self._new_layer(rows)
            while search["cursor"] < len(parents):
                allowed = self._budget.allow(_SLICE)
                spent = advance(*self._tables, parents, nodes, links, table, allowed)
                if spent == FULL:
                    break
                self._budget.nodes += spent
            else:
                return nodes[: search["count"]], links[: search["count"]]
            rows *= 4 if rows < 1 << 16 else 2

    def _new_layer(self, rows: int) -> tuple[Any, Any, Any]:
        search = self._search
        search["cursor"] = search["count"] = search["kept"] = search["tally"] = 0
        search["worst"] = BEATEN - 1
        table = np.zeros((2 * rows, 1), np.int64)
        return np.empty((rows, 3), np.int64), np.empty(rows, np.int64), table

    def _route(self, choices: list[int]) -> list[CardMove]:
        """Expand the nodes of a line again, to learn which cards moved."""
        search, node, route = self._search, self._start, []
        search["worst_parent"] = BEATEN
        for choice in choices:
            advance(*self._tables, node, *self._new_layer(1), 1)
            child = search["children"][choice]
            index, moves = child["cell"], [(child, child["goes_home"])]
            home = search["cells"][index]["home"] | child["card"] * child["goes_home"]
            while index:
                cell = search["cells"][index]
                moves.append((cell, cell["card"] & cell["home"]))
                index = cell["parent"]
            for move, goes_home in reversed(moves):
                route += _card_moves(move["evicted"], False) + _card_moves(move["card"], goes_home)
            node = np.array([child["node"]], np.int64)
            route += _card_moves(node[0, HOME] & ~home, True)
        return route + _card_moves(search["pack"] & ~node[0, HOME], True)


def _card_moves(mask: int, goes_home: int) -> list[CardMove]:
    """A move for each of the cards, the lowest first."""
    cards, route = int(mask), []
    while cards:
        route.append(CardMove(_CARD_AT[cards & -cards], bool(goes_home)))
        cards &= cards - 1
    return route

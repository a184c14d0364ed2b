"""One position's searches, sharing one growing table and one budget."""

from functools import cache
from typing import Any

import numpy as np

from klondike.engine.position import Position
from klondike.kernels.board import FIRST_FOUNDATION
from klondike.kernels.codes import FACE_OF, Record
from klondike.kernels.masks import PACK
from klondike.solver.budget import NO_NODE_LIMIT, Budget, OutOfBudgetError
from klondike.solver.onepack.rounds import CROWDED, ONE_TRIAL, advance
from klondike.solver.onepack.route import trace_route
from klondike.solver.onepack.state import CARD_AT, ROUND, SEARCH, load, progress_of
from klondike.solver.onepack.transpositions import ROW_WORDS, copy_rows
from klondike.solver.outcomes import FULL, PAUSED, Route
from klondike.solver.support import UNTIL_A_JOKER

_FIRST_ROWS = 1 << 10
_MEMO_ROWS = 1 << 15
_GROWTH = 4
_ROW_BYTES = 8 * ROW_WORDS
_ROWS_PER_COPY = 1 << 15
_SLICE = 20_000
LONGEST_ROUTE = 1 << 12
_FIRST_EFFORT = 300
_FIXED_BYTES = SEARCH.itemsize + _MEMO_ROWS * _ROW_BYTES


class Prover:
    def __init__(self, position: Position, budget: Budget, effort: int = _FIRST_EFFORT) -> None:
        """The first long walk has `effort` nodes."""
        UNTIL_A_JOKER.check(position.rules)
        if budget.memory < _FIXED_BYTES + _FIRST_ROWS * _ROW_BYTES:
            raise OutOfBudgetError
        self.budget, self._suits = budget, position.rules.layout.foundations
        self.searches, self.memo = np.empty(1, SEARCH), _rows(_MEMO_ROWS)
        self._search = search = self.searches[0]
        search["start"], search["games"] = load(position, search["deal"]), 0
        search["node_limit"], search["goal"] = budget.node_limit - budget.nodes, PACK
        self._progress, self._round = progress_of(self.searches), search["round"]
        self._effort = effort
        self.renew()

    def renew(self) -> None:
        """Forget all that has been searched."""
        for part in self._progress:
            part.fill(0)
        self._round["effort"] = self._effort
        self.table, self.nodes = _rows(_FIRST_ROWS), 0

    @property
    def root(self) -> Record:
        """The node from which every walk starts."""
        return self._search["start"][0]

    @property
    def left_away(self) -> int:
        """How many cards the walk that has reached its goal leaves away from home."""
        walk = self._search["real"]
        return PACK - int(walk["path"]["home"][walk["depth"]]).bit_count()

    def spare(self, cards: int) -> None:
        """Let a walk that leaves so many cards away from home count as a win.

        Each call must ask for more than the last, so that what is known to be lost stays lost.
        """
        self._search["goal"] = PACK - cards
        self._restart()

    def start_from(self, node: Record) -> None:
        """Search from a later node of this deal. What is known to be lost stays known."""
        self._search["start"] = node
        self._restart()

    def _restart(self) -> None:
        self._progress[0][: ROUND.itemsize] = 0
        self._round["effort"] = self._effort

    def prove(self, nodes: int = NO_NODE_LIMIT) -> int:
        """WON or LOST; or PAUSED, once it has searched about so many nodes in all."""
        outcome = PAUSED
        while outcome == PAUSED and self.nodes < nodes:
            outcome = self._advance(min(_SLICE, nodes - self.nodes))
            if outcome == CROWDED:
                self.grow()
                outcome = PAUSED
        return outcome

    def trial(self, knot: int, nodes: int) -> int:
        """Search one easier game, in place of the real one."""
        self._round["phase"], self._round["knot"]["cards"] = ONE_TRIAL, knot
        return self._advance(nodes)

    def _advance(self, nodes: int) -> int:
        before, pause = self.nodes, self.nodes + self.budget.allow(nodes)
        outcome, self.nodes = advance(self.searches, self.table, self.memo, pause)
        self.budget.nodes += self.nodes - before
        if outcome == FULL:
            raise OutOfBudgetError
        return outcome

    def winning_route(self) -> Route:
        route = np.empty((LONGEST_ROUTE, 2), np.int64)
        places, goes_home = route[: trace_route(self.searches, route)].T
        translated: Route = translation(self._suits)[places, goes_home]
        return translated

    def grow(self) -> None:
        rows = len(self.table)
        spare_rows = (self.budget.memory - _FIXED_BYTES) // _ROW_BYTES - rows
        if spare_rows < 2 * rows:
            raise OutOfBudgetError
        larger = _rows(rows * (_GROWTH if spare_rows >= _GROWTH * rows else 2))
        for start in range(0, rows, _ROWS_PER_COPY):
            self.budget.allow(1)
            copy_rows(self.table[start : start + _ROWS_PER_COPY], larger)
        self.table = larger


def _rows(count: int) -> Any:
    return np.zeros((count, ROW_WORDS), np.int64)


@cache
def translation(suits: str) -> Route:
    """By a card's bit and whether it goes home: its face on a board, and its target."""
    cards = [CARD_AT[place] for place in range(len(CARD_AT))]
    route = [
        [(FACE_OF[card], 0), (FACE_OF[card], FIRST_FOUNDATION + suits.find(card[1]))]
        for card in cards
    ]
    return np.array(route, np.int64)

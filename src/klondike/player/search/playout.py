"""Whole games by the first-choice plan alone, without looking ahead: quick, and a little weaker."""

from typing import Any

from klondike.kernels import kernel, step
from klondike.player.search.network import Weights
from klondike.player.search.plans import Effort, best_plan
from klondike.player.search.table import NOWHERE, Table, awaits_card, show
from klondike.player.search.workspace import Nodes

Dealt = Any
"""The face-down cards: a row for each column from its bottom, then the stock from its end."""


@step
def deal_awaited(table: Table, dealt: Dealt) -> None:
    """The dealer's part: the search itself is never given `dealt`."""
    while awaits_card(table):
        if table.uncovered != NOWHERE:
            show(table, int(dealt[table.uncovered, table.hidden[table.uncovered] - 1]))
        else:
            show(table, int(dealt[table.width, table.talon_size - table.known - 1]))


@kernel
def cards_home(nodes: Nodes, spaces: Any, weights: Weights, effort: Effort, dealt: Dealt) -> int:
    """Play on from the first node to the end of the game."""
    while True:
        deal_awaited(nodes[0], dealt)
        best = best_plan(nodes, spaces[0], weights, effort)
        if best == 0:
            return int(nodes[0].home)
        nodes[0] = nodes[best]
        nodes[0].spent = 0

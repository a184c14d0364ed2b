"""The learned guess at how a table will turn out.

Each card's rows are summed and rectified, in whole numbers for speed. The cards are then summed,
mixed by one more rectified layer, and reduced to the log-odds of a win and to its cost.
"""

from typing import Any

import numpy as np

from klondike.kernels import step
from klondike.player.search.features import (
    CARD_ROWS,
    CONTEXT_ROWS,
    COST_OUTPUT,
    MIXING,
    OUTPUT,
    ROWS,
    TABLE_ROWS,
    Features,
    describe,
)
from klondike.player.search.table import Table
from klondike.player.search.vectors import (
    WIDTH,
    Vector,
    add,
    eighth,
    load,
    scale,
    store,
    where_positive,
)

ONE = 1024
"""A weight of 1 as a whole number."""
MOVES_A_UNIT = 100
"""Of the network's cost."""

Weights = Any
"""An array of one record."""
WEIGHTS = np.dtype([("exact", "f4", (ROWS, WIDTH)), ("whole", "i2", (ROWS, WIDTH))])

POOLED, MIXED = 0, 1
NETWORK_FIELDS = [("layers", "f4", (2, WIDTH))]


@step
def context_sum(weights: Weights, features: Features) -> Vector:
    total = load(weights[0].whole, features.context_rows[0])
    for index in range(1, CONTEXT_ROWS):
        total = add(total, load(weights[0].whole, features.context_rows[index]))
    return total


@step
def evaluate(table: Table, weights: Weights, features: Features) -> tuple[float, float]:
    """The log-odds of a win, and the cost that a win would still have."""
    describe(table, features)
    whole, exact = weights[0].whole, weights[0].exact
    context = pooled = context_sum(weights, features)
    for card in range(features.card_count):
        total = context
        for index in range(CARD_ROWS):
            total = add(total, load(whole, features.card_rows[card, index]))
        total = eighth(where_positive(total, total))
        pooled = add(pooled, total) if card else total
    store(features.layers, POOLED, scale(pooled, 1 / ONE))

    for index in range(table.width + TABLE_ROWS):
        context = add(context, load(whole, features.table_rows[index]))
    mixed = scale(context, 1 / ONE)
    for unit in range(WIDTH):
        mixed = add(mixed, scale(load(exact, MIXING + unit), features.layers[POOLED, unit]))
    store(features.layers, MIXED, where_positive(mixed, mixed))

    odds: Any = np.float32(0)
    cost: Any = np.float32(0)
    for unit in range(WIDTH):
        odds += features.layers[MIXED, unit] * exact[OUTPUT, unit]
        cost += features.layers[MIXED, unit] * exact[COST_OUTPUT, unit]
    return 1.0 * odds, MOVES_A_UNIT * cost if table.pass_cost else 0.0


@step
def chance(odds: float) -> float:
    """The logistic function, by plain arithmetic: `exp` differs from one machine to another."""
    power = 1.0 - max(-16.0, min(odds, 16.0)) / 256.0
    for _ in range(8):
        power *= power
    return 1.0 / (1.0 + power)


@step
def log_odds(share: float) -> float:
    """The inverse of `chance`."""
    power = 1.0 / share - 1.0
    for _ in range(8):
        power = np.sqrt(power)
    return 256.0 * (1.0 - power)


@step
def payoff(table: Table, share: float) -> float:
    """The result from 0 to 1, given the chance of a win or the share of the rest that goes home."""
    if table.for_cards:
        return float((table.home + (table.pack_size - table.home) * share) / table.pack_size)
    # Cards home only settle the choice between lost games.
    return share if share else table.home * 1e-12

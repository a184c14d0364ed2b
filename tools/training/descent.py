"""The network's gradient on a batch of lessons, and a step of Adam."""

from typing import Any

import numpy as np

from klondike.kernels import kernel, step
from klondike.player.search.features import CARD_ROWS, COST_OUTPUT, MIXING, OUTPUT, ROWS, TABLE_ROWS
from klondike.player.search.network import (
    MIXED,
    MOVES_A_UNIT,
    ONE,
    POOLED,
    Weights,
    chance,
    context_sum,
    evaluate,
)
from klondike.player.search.table import Table
from klondike.player.search.vectors import WIDTH, Vector, add, load, scale, store, where_positive
from klondike.player.search.workspace import Workspace
from tools.training.lessons import LESSON

CONTRAST = 2.0
COST_WEIGHT = 1.0


@step
def _add_to(matrix: Any, row: int, vector: Vector) -> None:
    store(matrix, row, add(load(matrix, row), vector))


@kernel
def gradient_of(memory: Any, chosen: Any, spaces: Any, weights: Weights) -> Any:
    """The gradient of the payoff's cross-entropy and of the squared error in a win's cost.

    The differences between rivals have extra weight.
    """
    gradient = np.zeros((ROWS, WIDTH), np.float32)
    unmixing = np.ascontiguousarray(weights[0].exact[MIXING : MIXING + WIDTH].T)
    back, errors = np.zeros((1, WIDTH), np.float32), np.zeros((LESSON, 2))
    for index in chosen:
        lesson, size = memory[index], 0
        while size < LESSON and lesson[size].width:
            table = lesson[size]
            target = table.value
            if table.for_cards:
                target = (target * table.pack_size - table.home) / (table.pack_size - table.home)
            odds, cost = evaluate(table, weights, spaces[size])
            errors[size, 0] = chance(odds) - target
            cost_error = (target * cost - table.cost) / MOVES_A_UNIT
            errors[size, 1] = COST_WEIGHT * cost_error if table.pass_cost else 0.0
            size += 1
        _stress_differences(errors, size, len(chosen))
        for slot in range(size):
            _back_to_mixed(spaces[slot], weights, errors[slot], gradient, back)
            _back_to_rows(lesson[slot], spaces[slot], weights, unmixing, gradient, back)
    return gradient


@step
def _stress_differences(errors: Any, size: int, batch: int) -> None:
    for output in range(2):
        common = 0.0
        for slot in range(1, size):
            common += errors[slot, output] / (size - 1)
        errors[0, output] /= batch
        for slot in range(1, size):
            difference = errors[slot, output] - common
            errors[slot, output] = (common / (size - 1) + CONTRAST * difference) / batch


@step
def _back_to_mixed(
    space: Workspace, weights: Weights, errors: Any, gradient: Any, back: Any
) -> None:
    mixed, exact = load(space.layers, MIXED), weights[0].exact
    _add_to(gradient, OUTPUT, scale(mixed, errors[0]))
    _add_to(gradient, COST_OUTPUT, scale(mixed, errors[1]))
    both = add(scale(load(exact, OUTPUT), errors[0]), scale(load(exact, COST_OUTPUT), errors[1]))
    store(back, 0, where_positive(mixed, both))


@step
def _back_to_rows(
    table: Table, space: Workspace, weights: Weights, unmixing: Any, gradient: Any, back: Any
) -> None:
    to_mixed = load(back, 0)
    for index in range(table.width + TABLE_ROWS):
        _add_to(gradient, space.table_rows[index], to_mixed)
    to_pooled = scale(to_mixed, 0.0)
    for unit in range(WIDTH):
        _add_to(gradient, MIXING + unit, scale(to_mixed, space.layers[POOLED, unit]))
        to_pooled = add(to_pooled, scale(load(unmixing, unit), back[0, unit] / 8))

    context, to_context = context_sum(weights, space), to_mixed
    for card in range(space.card_count):
        total = context
        for slot in range(CARD_ROWS):
            total = add(total, load(weights[0].whole, space.card_rows[card, slot]))
        to_card = where_positive(total, to_pooled)
        to_context = add(to_context, to_card)
        for slot in range(CARD_ROWS):
            _add_to(gradient, space.card_rows[card, slot], to_card)
    for row in space.context_rows:
        _add_to(gradient, row, to_context)


@kernel
def adam_step(weights: Weights, gradient: Any, moments: Any, rate: float) -> None:
    exact, whole, single = weights[0].exact, weights[0].whole, np.float32
    for row in range(ROWS):
        for unit in range(WIDTH):
            slope = gradient[row, unit] + single(1e-6) * exact[row, unit]
            mean = single(0.9) * moments[0, row, unit] + single(0.1) * slope
            square = single(0.998) * moments[1, row, unit] + single(0.002) * slope * slope
            # The tiny terms keep unused weights from sinking into slow, denormal numbers.
            moments[0, row, unit] = mean + single(1e-14)
            moments[1, row, unit] = square + single(1e-24)
            exact[row, unit] -= single(rate) * mean / (np.sqrt(square) + single(1e-6))
            whole[row, unit] = np.rint(exact[row, unit] * single(ONE))

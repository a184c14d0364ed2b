"""Ever wider beams, each led by the best win so far."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from klondike.engine.cards import RANK, Pile
from klondike.engine.moves import apply_all
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES, WASTE, parse_move
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.kernels.board import TALON, load
from klondike.solver.best.beam.layers import BEAM, MOVE_BITS, NODE, PILE_BITS, expand, narrow
from klondike.solver.best.line import Line
from klondike.solver.budget import Budget, OutOfBudgetError
from klondike.solver.solution import length_of

_PILE_NAMES = (*COLUMN_NAMES, *FOUNDATION_NAMES, WASTE)
_FIRST_WIDTH, _WIDER, _WIDE_ENOUGH, _WIDEST = 16, 4, 1 << 12, 1 << 16
_CHILDREN_A_NODE = 32
_BYTES_A_NODE = 2 * NODE.itemsize + 48 * _CHILDREN_A_NODE
_SLICE = 1000
_NONE = -1
# Sixteenths of a move, fitted on numbered deals: they only rank the boards.
_IN_DRAW_ONE = (21, 18, 10, 12, 4, 12, -4)
_IN_OTHER_DRAWS = (17, 19, 5, 8, 4, 16, -3)
_FACE_DOWN, _IN_THE_WAY = 14, 8


def shorter_wins(position: Position, moves: list[str], budget: Budget) -> Iterator[list[str]]:
    """Ever shorter wins than this one, until a wide beam finds none."""
    beams, start = _load(position)
    width = _FIRST_WIDTH
    while width <= _WIDEST:
        if width * (_BYTES_A_NODE + 8 * len(moves)) > budget.memory:
            raise OutOfBudgetError
        beams["bound"] = length_of(position, moves)
        if codes := _sweep(beams, start, _codes_of(position, moves), width, budget):
            yield (moves := _moves_of(position, codes))
        elif width >= _WIDE_ENOUGH:
            return
        width *= _WIDER


def warm_up() -> None:
    beams, start = _load(Position.deal(1, Rules("half")))
    _sweep(beams, start, [], 1, Budget())


def _load(position: Position) -> tuple[Any, Any]:
    beams = np.zeros(1, BEAM)
    beams["table"], board = load(position)
    beams["weights"] = _IN_DRAW_ONE if position.rules.draw == 1 else _IN_OTHER_DRAWS
    for burdens, hidden, face_up in zip(
        beams[0]["burden"], position.hidden, position.columns, strict=False
    ):
        for count in range(1, len(hidden) + 1):
            dealt = (hidden + face_up)[: count + 1]
            burdens[count] = burdens[count - 1] + _FACE_DOWN + _IN_THE_WAY * _is_in_the_way(dealt)
    return beams, np.array([(board, 0)], NODE)


def _is_in_the_way(pile: Pile) -> bool:
    """Whether the top card lies over a lower one of its suit."""
    return any(card[1] == pile[-1][1] and RANK[card] < RANK[pile[-1]] for card in pile)


def _sweep(beams: Any, nodes: Any, known: list[int], width: int, budget: Budget) -> list[int]:
    """The moves of a win under the bound, or none."""
    beam, found = beams[0], []
    trail: list[Any] = []
    children = np.empty((width * _CHILDREN_A_NODE, 3), np.int64)
    index = np.empty(2 * len(children), np.int32)
    seen = np.zeros(len(index), np.int64)
    layers = np.empty((2, width), NODE)
    while len(nodes):
        beam["cursor"], beam["count"], beam["winner"], index[:] = 0, 0, _NONE, 0
        while beam["cursor"] < len(nodes):
            budget.nodes += expand(beams, nodes, children, index, seen, budget.allow(_SLICE))
        if beam["winner"] != _NONE:
            found = _traced(trail, int(beam["winner"]))
        lead = known[len(trail)] if len(trail) < len(known) - 1 else _NONE
        layer, links = layers[len(trail) % 2], np.empty(width, np.int64)
        nodes = layer[: narrow(beams, nodes, children, seen, layer, links, lead)]
        trail.append(links)
    return found


def _traced(trail: list[Any], link: int) -> list[int]:
    links = [link]
    for layer in reversed(trail):
        links.append(int(layer[links[-1] >> MOVE_BITS]))
    return [link % (1 << MOVE_BITS) for link in reversed(links)]


def _codes_of(position: Position, moves: list[str]) -> list[int]:
    codes = []
    for word in moves:
        kind, source, target, size = parse_move(word)
        if kind == "transfer":
            size = len(position.waste) if source == WASTE else size
            piles = _PILE_NAMES.index(source) | _PILE_NAMES.index(target) << PILE_BITS
            codes.append(piles | size << 2 * PILE_BITS)
        position = apply_all(position, (word,))
    return codes


def _moves_of(position: Position, codes: list[int]) -> list[str]:
    line = Line(position)
    for code in codes:
        size, piles = divmod(code, 1 << 2 * PILE_BITS)
        target, source = divmod(piles, 1 << PILE_BITS)
        if source == TALON:
            line.draw_until(size)
        line.transfer(_PILE_NAMES[source], _PILE_NAMES[target], 1 if source == TALON else size)
    return line.moves

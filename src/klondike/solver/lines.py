"""From a search's route to moves in the engine's notation, checked by the engine."""

from functools import cache

import numpy as np

from klondike.engine.errors import KlondikeError
from klondike.engine.moves import apply_all
from klondike.engine.notation import COLUMN_NAMES, DRAW, FOUNDATION_NAMES, WASTE, transfer
from klondike.engine.position import Position
from klondike.kernels.board import BOARD, load
from klondike.solver.outcomes import Route
from klondike.solver.tidying.replay import DRAW_MOVE, DROPPED, FAILED, ROUTE_WORDS, TURN_MOVE
from klondike.solver.tidying.shorten import tidy

_PILE_NAMES = (*COLUMN_NAMES, *FOUNDATION_NAMES, WASTE)
MOST_MOVES_A_ROW = 128
_SPARE_ROWS = 12


def moves_of(position: Position, route: Route, spared: int = 0) -> list[str]:
    """A line that leaves no more than `spared` cards away from home."""
    tables, start = load(position, spared)
    rows = np.full((len(route) + _SPARE_ROWS, ROUTE_WORDS), DROPPED, np.int64)
    boards = np.empty(len(rows) + 1, BOARD)
    boards[0], rows[: len(route), :2] = start, route
    codes = np.empty(len(rows) * MOST_MOVES_A_ROW, np.int32)
    count = tidy(tables, boards, rows, codes)
    moves = list(map(_notation, codes[: 0 if count == FAILED else count].tolist()))
    return replayed(position, moves, spared)


def replayed(position: Position, moves: list[str], spared: int = 0) -> list[str]:
    try:
        if apply_all(position, moves).home >= len(position.rules.layout.pack) - spared:
            return moves
    except KlondikeError:
        pass
    raise RuntimeError(f"the solver's line does not win: {position!r}")


@cache
def _notation(code: int) -> str:
    if code == DRAW_MOVE:
        return DRAW
    if code & TURN_MOVE:
        return f"t{_PILE_NAMES[code & 31]}"
    return transfer(_PILE_NAMES[code & 31], _PILE_NAMES[code >> 5 & 31], code >> 10 & 31)

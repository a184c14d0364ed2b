"""Ever wider sweeps for a shorter win, up to one that sees everything."""

from collections.abc import Iterator

from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.solver.best.exact.sweeps import Sweeper
from klondike.solver.budget import Budget
from klondike.solver.solution import length_of

_FIRST_WIDTH, _WIDER = 128, 8
_NO_WIDTH = 1 << 40


def shorter_wins(position: Position, moves: list[str], budget: Budget) -> Iterator[list[str]]:
    """Ever shorter wins than this one. If it ends, there is none shorter than the last."""
    sweeper, width, improved = Sweeper(position, budget), _FIRST_WIDTH, False
    while True:
        found = sweeper.sweep(length_of(position, moves), width)
        if found is not None:
            yield (moves := found)
        if sweeper.saw_everything:
            return
        # A line that a much wider beam cannot better is most likely the shortest.
        width = _NO_WIDTH if improved and found is None else width * _WIDER
        improved |= found is not None


def warm_up() -> None:
    Sweeper(Position.deal(1, Rules("half")), Budget()).sweep(1, 1)

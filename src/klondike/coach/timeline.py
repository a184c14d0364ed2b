"""Which positions of a game could still be won, from as few solves as possible."""

import time
from collections.abc import Callable
from itertools import groupby

from klondike.engine.notation import DRAW_ONE
from klondike.game import Game
from klondike.solver import Verdict, solve

_FIRST_PROBE_SECONDS = 0.04
_PROBE_GROWTH = 4


class Timeline:
    """A verdict for the deal and for the position after each move. Each is a proof or `unknown`.

    A win proves all that came before it, and a loss all that follows, but neither reaches across
    the one-card trick, which the solver does not know.
    """

    def __init__(self, game: Game, memory_mb: int, cancelled: Callable[[], bool]) -> None:
        self._positions, self._moves = game.positions, game.moves
        self._memory_mb, self._cancelled = memory_mb, cancelled
        self.verdicts: list[Verdict] = ["unknown"] * len(self._positions)
        self.lines: dict[int, tuple[str, ...]] = {}
        """The winning line from each position where one was found."""

    def decide(self, deadline: float) -> None:
        """Bisect with short solves, then again with longer ones wherever those were too short."""
        seconds = _FIRST_PROBE_SECONDS
        while "unknown" in self.verdicts:
            tried: set[int] = set()
            while (moment := self._next_probe(tried)) is not None:
                if (left := deadline - time.monotonic()) <= 0 or self._cancelled():
                    return
                tried.add(moment)
                self._probe(moment, min(seconds, left))
            seconds *= _PROBE_GROWTH

    def _next_probe(self, tried: set[int]) -> int | None:
        """An end of the game, else the middle of the widest gap that borders on a proof."""
        is_open = [v == "unknown" and at not in tried for at, v in enumerate(self.verdicts)]
        last = len(is_open) - 1
        for end in (last, 0):
            if is_open[end]:
                return end
        proved = {at for at, verdict in enumerate(self.verdicts) if verdict != "unknown"}
        gaps = [list(run) for wanted, run in groupby(range(last), is_open.__getitem__) if wanted]
        gaps = [gap for gap in gaps if (proved | {0, last}) & {gap[0] - 1, gap[-1] + 1}]
        widest = max(gaps, key=len, default=None)
        return widest[len(widest) // 2] if widest else None

    def _probe(self, moment: int, seconds: float) -> None:
        found = solve(
            self._positions[moment],
            time_limit=seconds,
            memory_mb=self._memory_mb,
            cancelled=self._cancelled,
        )
        self.verdicts[moment] = found.verdict
        if found.verdict == "win":
            self.lines[moment] = found.moves
            while moment > 0 and self._moves[moment - 1] != DRAW_ONE:
                moment -= 1
                self.verdicts[moment] = "win"
        elif found.verdict == "loss":
            while moment < len(self._moves) and self._moves[moment] != DRAW_ONE:
                moment += 1
                self.verdicts[moment] = "loss"

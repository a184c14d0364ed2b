"""A player's own idea against the coach's line, for "Why not this move?" and for puzzles."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from klondike.coach.reasons import Reason, reason_for
from klondike.coach.trial import LEAST_MISTAKE, Cancelled, Loss, rated_loss, try_out
from klondike.engine.errors import IllegalMoveError
from klondike.engine.notation import DRAW
from klondike.engine.position import Position, trace
from klondike.player import Chance, chance, hint, rate
from klondike.player.instructions import up_to_a_card_move
from klondike.player.memory import Seen, remember, shows_blank

Grade = Literal["same", "as-good", "close", "worse"]

_AS_GOOD = LEAST_MISTAKE / 2


class Comparison(NamedTuple):
    grade: Grade
    chance: Chance
    """After the idea."""
    loss: Loss
    reason: Reason | None = None

    @property
    def best(self) -> Chance:
        """After the coach's line."""
        win, dollars = self.chance
        more = None if dollars is None else dollars + (self.loss.dollars or 0)
        return Chance(min(win + self.loss.cost, 1), more)


def checked_idea(table: Position, moves: str) -> tuple[str, ...]:
    """Draws among known cards and then one move of any kind, in their output form."""
    traced = trace(table, moves)
    if not traced or any(move != DRAW or shows_blank(after.view) for move, after in traced[:-1]):
        raise IllegalMoveError("an idea is one move, after any draws among the cards already seen")
    return tuple(move for move, _ in traced)


def compare(
    seen: Seen,
    idea: tuple[str, ...],
    better: Sequence[str] = (),
    *,
    cancelled: Cancelled = lambda: False,
) -> Comparison:
    """Without `better`, against the hint."""
    table, after = remember(seen)[-1].table, rate(seen, idea)
    best = rate(seen, better) if better else chance(seen)
    if not better and (found := hint(seen)):
        better = found.plan.moves
    nothing = rated_loss(best, best)
    if not better:
        return Comparison("as-good", after, nothing)
    if idea == (up_to_a_card_move(better) or tuple(better)):
        return Comparison("same", best, nothing)
    rated = rated_loss(best, after)
    loss, is_clear, _ = try_out(seen, table.rules, (better, idea), rated, cancelled=cancelled)
    loss = loss.within(best)
    dollars = None if best.dollars is None else best.dollars - (loss.dollars or 0)
    left = Chance(best.win - loss.cost, dollars)
    if is_clear:
        return Comparison("worse", left, loss, reason_for(table, idea, better))
    return Comparison("as-good" if loss.size < _AS_GOOD else "close", left, loss)

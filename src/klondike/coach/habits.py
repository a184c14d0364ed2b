"""Which of the guide's habits a better line keeps and a move breaks."""

from collections.abc import Sequence

from klondike.coach.reasons import FAMILIES, reason_for
from klondike.engine.notation import WASTE, is_foundation
from klondike.engine.position import Position
from klondike.player.instructions import HOME, SPACE, Instruction, instructions_on, single_move
from klondike.player.wording import Words, words

HABITS = ("uncover", "space", "wait", "split", "purpose", "longest", "take-back")


def habit_words(habit: str) -> Words:
    return words("guide.habit", name=words(f"guide.{habit}"))


def habit_broken(table: Position, played: Sequence[str], better: Sequence[str]) -> str | None:
    """`played` is one move, after any draws. `table` has a blank for each card not yet seen."""
    move, line = instructions_on(table, played)[-1], instructions_on(table, better)
    if move.onto == HOME and FAMILIES[reason_for(table, played, better).kind] == "home":
        return "wait"
    return _habit_between(move, line)


def habit_kept(table: Position, line: Sequence[Instruction]) -> str | None:
    """The habit that sets a line apart from another move that is there to be made."""
    others = (single_move(table.view, move) for move in table.legal_moves)
    return next(filter(None, (_habit_between(move, line) for move in others)), None)


def _habit_between(move: Instruction, line: Sequence[Instruction]) -> str | None:
    first, *later = line
    if not first.card or first.card == move.card:
        return None
    if first.uncovers:
        if move.source == WASTE and move.onto != HOME:
            return "uncover"
        is_deeper = first.onto != HOME and 0 < move.uncovers < first.uncovers
        return "longest" if is_deeper else None
    if first.empties and not move.empties and any(step.onto == SPACE for step in later):
        return "space"
    if not later or first.onto == HOME:
        return None
    if (later[0].card, later[0].onto) == (first.leaves, HOME):
        return "split"
    if any(step.onto == first.card for step in later) and later[-1].uncovers:
        if is_foundation(first.source):
            return "take-back"
        if first.source == WASTE == move.source:
            return "purpose"
    return None

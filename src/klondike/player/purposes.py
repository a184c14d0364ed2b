"""What the next thing in a plan is for. Only the rest of the plan counts, so it stays true."""

from collections.abc import Sequence
from typing import NamedTuple

from klondike.engine.cards import Card, Pile
from klondike.engine.notation import DRAW, WASTE, is_foundation, parse_move
from klondike.engine.view import View
from klondike.player.instructions import HOME, Instruction


class Purpose(NamedTuple):
    """The text `coach.purpose.KEY` words it."""

    key: str
    cards: Pile = ()
    """The card to move, and then any card that this is done for."""


def purpose_of(steps: Sequence[Instruction], views: Sequence[View]) -> Purpose:
    """`views` has the view before each of the steps' moves, and after the last."""
    first, *later = steps
    rules = views[0].rules
    if not first.card:
        return Purpose("see" if first.moves[0] == DRAW else "turn")
    if sum(map(len, views[-1].foundations)) == len(rules.layout.pack):
        return Purpose("win", (first.card,))
    if first.uncovers:
        return Purpose("uncover", (first.card,))
    if first.onto == HOME:
        return Purpose("cash" if rules.scoring == "vegas" else "home", (first.card,))
    key, other = _served(first, later, views[len(first.moves) - 1 :])
    return Purpose(key, (first.card, other) if other else (first.card,))


def _served(
    first: Instruction, later: list[Instruction], views: Sequence[View]
) -> tuple[str, Card | None]:
    """What a move to a column makes possible. `views` begin just before its card moves."""
    if first.leaves and any((step.card, step.onto) == (first.leaves, HOME) for step in later):
        return "free", first.leaves
    opened = first.source if first.source.isdigit() else parse_move(first.moves[-1]).target
    if newcomer := _next_onto(opened, later):
        return "room" if first.source.isdigit() else "place", newcomer
    if first.empties:
        return "empty", None
    if is_foundation(first.source):
        under = next((step.card for step in later if step.source == first.source), None)
        return "reach" if under else "prepare", under
    if first.source != WASTE:
        return "prepare", None
    unblocked = _next_unblocked(later, views)
    return "reach" if unblocked else "keep", unblocked


def _next_onto(column: str, later: list[Instruction]) -> Card | None:
    for step in later:
        if step.source == column:
            break
        if parse_move(step.moves[-1]).target == column:
            return step.card
    return None


def _next_unblocked(later: list[Instruction], views: Sequence[View]) -> Card | None:
    """The next card that the plan plays from the waste, if no draws would have reached it now."""
    now, played = views[0], 0
    for step in later:
        played += len(step.moves)
        if step.source == WASTE:
            # The card's place in the waste and stock, with the first move's card still there.
            size = len(views[played].waste) + (len(views[played].waste) >= len(now.waste))
            draw, total = now.rules.draw, len(now.waste) + now.stock
            this_pass = size >= len(now.waste) and (size - len(now.waste)) % draw == 0
            next_pass = size % draw == 0 and now.passes_left != 0
            return None if this_pass or next_pass or size == total else step.card
    return None

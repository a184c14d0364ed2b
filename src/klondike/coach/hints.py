"""A hint as it is shown: the next thing to do, why an obvious move waits, and the rest."""

from collections.abc import Iterator
from typing import Any

from klondike.coach.habits import habit_kept
from klondike.coach.reasons import is_possible, reason_for
from klondike.engine.building import column_takes
from klondike.engine.cards import ACE, RANK
from klondike.engine.notation import WASTE
from klondike.engine.position import Position, trace
from klondike.player.advice import Option
from klondike.player.instructions import HOME, Instruction, single_move
from klondike.player.purposes import Purpose, purpose_of
from klondike.player.wording import Words, next_words, prospect, sentence, step_words

_OBSTACLES = {"took-place", "took-space", "home-early", "covered", "shifted"}
"""The kinds of reason by which a move would spoil the plan itself."""
_RISKS = {"rival", "rival-king", "home-wanted", "home-wanted-unseen"}


def advice_json(table: Position, plan: Option, *, real_cards: bool = False) -> dict[str, Any]:
    """`table` has a blank for each card not yet seen. `words` speaks of the moves in `next`."""
    first, purpose = plan.steps[0], Purpose(plan.purpose, plan.cards)
    wait = why_wait(table, plan)
    return {
        "moves": plan.moves,
        "next": first.moves,
        "words": next_words(first, purpose, real_cards=real_cards),
        "note": wait and sentence(f"coach.wait.{wait.key}", wait.cards),
        "plan": list(_each_step(table, plan, real_cards)),
        "prospect": prospect(plan.chance, plan.dollars),
        "habit": _habit(table, plan, wait),
    }


def _each_step(table: Position, plan: Option, real_cards: bool) -> Iterator[Words]:
    views = [table.view, *(after.view for _, after in trace(table, plan.moves))]
    for place, step in enumerate(plan.steps):
        key, cards = purpose_of(plan.steps[place:], views)
        move = step_words(step, real_cards=real_cards)
        yield sentence(
            f"coach.purpose.{'plain' if key in ('win', 'see') else key}", cards, move=move
        )
        del views[: len(step.moves)]


def why_wait(table: Position, plan: Option) -> Purpose | None:
    """Why the plan does not begin with the most obvious move. `coach.wait.KEY` words it."""
    if plan.purpose in ("win", "turn") or not (move := _passed_over(table, plan.steps[0])):
        return None
    card = move.card or ""
    kind, cards, _ = reason_for(table, move.moves, plan.moves)
    if (kind := kind.removesuffix("-deep")) in _OBSTACLES:
        return Purpose(kind, (card, cards[-1]))
    if any((step.card, step.onto) == (card, move.onto) for step in plan.steps):
        return Purpose("later", (card,))
    if kind in _RISKS:
        return Purpose(kind, (card, cards[-1]))
    comes_again = table.stock and table.view.passes_left != 0
    if move.source == WASTE and table.rules.draw > 1 and comes_again and plan.steps[0].draws:
        return Purpose("regroups", (card,))
    bases = (column[:1] for column in table.columns if column)
    is_place = any(column_takes(table.rules.layout, (card,), base) for base in bases)
    if not (_is_obvious(move) or is_place):
        return Purpose("unneeded", (card,))
    if not is_possible(table.play(plan.moves), move):
        return Purpose("rated", (card,))
    return Purpose("unseen" if plan.purpose == "see" else "stays", (card,))


def _passed_over(table: Position, first: Instruction) -> Instruction | None:
    """A card home, a card uncovered, or else a playable card that a draw would cover."""
    every = (single_move(table.view, move) for move in table.legal_moves)
    moves = [move for move in every if move.card != first.card]
    obvious = [move for move in moves if _is_obvious(move)]
    if first.draws and not obvious:
        return next((move for move in moves if move.source == WASTE), None)
    # One obvious move passes over no other that stays open, but for an ace.
    if _is_obvious(first) and not first.draws:
        after = table.play(first.moves)
        obvious = [
            move
            for move in obvious
            if (_is_ace(move) and first.onto != HOME) or not is_possible(after, move)
        ]
    return max(obvious, key=lambda move: (_is_ace(move), move.uncovers), default=None)


def _is_obvious(move: Instruction) -> bool:
    return move.onto == HOME or move.uncovers > 0


def _is_ace(move: Instruction) -> bool:
    return move.onto == HOME and RANK[move.card or ""] == ACE


def _habit(table: Position, plan: Option, wait: Purpose | None) -> str | None:
    if wait and wait.key.startswith("home"):
        return "wait"
    return None if plan.purpose == "win" else habit_kept(table, plan.steps)

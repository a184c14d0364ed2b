"""A hint as it is shown: the next thing to do, why an obvious move waits, and the rest."""

from typing import Any

from klondike.coach.habits import habit_kept
from klondike.coach.reasons import FAMILIES, is_possible, reason_for
from klondike.engine.cards import ACE, RANK
from klondike.engine.notation import WASTE
from klondike.engine.position import Position
from klondike.player.advice import Option
from klondike.player.instructions import HOME, Instruction, single_move
from klondike.player.purposes import Purpose
from klondike.player.wording import next_words, prospect, sentence, step_words


def advice_json(table: Position, plan: Option, *, real_cards: bool = False) -> dict[str, Any]:
    """`table` has a blank for each card not yet seen. `words` speaks of the moves in `next`."""
    first, purpose = plan.steps[0], Purpose(plan.purpose, plan.cards)
    wait = why_wait(table, plan)
    told = (step_words(step, real_cards=real_cards) for step in plan.steps)
    return {
        "moves": plan.moves,
        "next": first.moves,
        "words": next_words(first, purpose, real_cards=real_cards),
        "note": wait and sentence(f"coach.wait.{wait.key}", wait.cards),
        "plan": [sentence("coach.purpose.plain", move=move) for move in told],
        "prospect": prospect(plan.chance, plan.dollars),
        "habit": _habit(table, plan, wait),
    }


def why_wait(table: Position, plan: Option) -> Purpose | None:
    """Why the plan does not begin with the most obvious move. `coach.wait.KEY` words it."""
    if plan.purpose in ("win", "turn") or not (move := _passed_over(table, plan.steps[0])):
        return None
    card = move.card or ""
    kind, cards, _ = reason_for(table, move.moves, plan.moves)
    if FAMILIES[kind] in ("place", "space", "home") or kind == "shifted":
        key = kind if kind in ("covered", "shifted") else FAMILIES[kind]
        is_named = not kind.endswith("-unseen")
        return Purpose(key, (card, cards[-1])) if is_named else Purpose(f"{key}-unseen", (card,))
    if any((step.card, step.onto) == (card, move.onto) for step in plan.steps):
        return Purpose("later", (card,))
    comes_again = table.stock and table.view.passes_left != 0
    if move.source == WASTE and table.rules.draw > 1 and comes_again and plan.steps[0].draws:
        return Purpose("regroups", (card,))
    return Purpose("stays" if is_possible(table.play(plan.moves), move) else "rated", (card,))


def _passed_over(table: Position, first: Instruction) -> Instruction | None:
    """A card home or a card uncovered. Doing one of those first passes over none that stays."""
    moves = (single_move(table.view, move) for move in table.legal_moves)
    obvious = [move for move in moves if _is_obvious(move) and move.card != first.card]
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

"""From what is known to plans in the engine's moves. Only its first use loads the kernels."""

from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean

from klondike.engine.cards import UNKNOWN
from klondike.engine.notation import DRAW
from klondike.engine.stuck import awaits_turning
from klondike.engine.talon import by_drawing
from klondike.engine.view import View
from klondike.player.memory import Knowledge, Plan

_GUESSES = 8


@lru_cache(maxsize=512)
def plan(knowledge: Knowledge, seed: int, drawing_on: bool = False) -> Plan:
    """With `drawing_on`, a look through the stock goes on unless the card on show is played."""
    from klondike.player.search.calls import best_moves

    if awaits_turning(knowledge.table):
        return knowledge.plan(())
    draws = _draws_to_a_gap(knowledge)
    if draws and _is_free_to_draw(knowledge.view):
        return knowledge.plan(draws)
    guessed = knowledge.with_gaps_guessed(seed)
    return knowledge.plan(best_moves(guessed, seed, drawing_on and not draws) or draws)


def rival_plans(knowledge: Knowledge, seed: int) -> Iterator[Plan]:
    """Plans that show a card, roughly best first."""
    from klondike.player.search.calls import rival_moves

    return map(knowledge.plan, rival_moves(knowledge.with_gaps_guessed(seed)))


@lru_cache(maxsize=1024)
def value(knowledge: Knowledge) -> float:
    """The search's payoff from 0 to 1: a rough chance, or the share of the pack that gets home."""
    from klondike.player.search.calls import value_of

    guesses = range(_GUESSES if knowledge.has_gaps else 1)
    return fmean(value_of(knowledge.with_gaps_guessed(seed)) for seed in guesses)


def _is_free_to_draw(view: View) -> bool:
    """Whether going round the stock brings the same cards up again."""
    return view.passes_left is None and len(view.waste) % view.rules.draw == 0


def _draws_to_a_gap(knowledge: Knowledge) -> tuple[str, ...]:
    if knowledge.has_gaps:
        for draws, table in by_drawing(knowledge.table):
            if table.waste[-1] == UNKNOWN:
                return (DRAW,) * draws
    return ()

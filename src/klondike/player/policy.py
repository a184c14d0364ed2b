"""Which plan a history is in the middle of, so that hints never go in circles.

Nothing is remembered between calls. A plan is made again from an earlier moment, and goes on if
the moves since then are its own. Every plan makes progress: it shows a card, plays one from the
stock or sends one home. Before that it makes only draws and a few moves that could be taken back,
so only that many moments need trying, and whoever follows the hints keeps making progress.

Where there is no plan, a detour is tried. It is followed from its start while cards are back from
the foundations, since any plan would send them home again. Otherwise it is found anew, and shorter.
"""

from klondike.engine.cards import UNKNOWN
from klondike.engine.notation import DRAW
from klondike.engine.view import View
from klondike.player.detour import detour
from klondike.player.memory import Knowledge, Memory, Plan, last_discovery
from klondike.player.planner import plan

_MOVES_SPELLED_SHORT = 2
"""Idle moves that the search counts as progress, since it makes them by way of a foundation."""


def plan_ahead(memory: Memory, seed: int) -> Plan:
    """What remains to be played of the plan in hand. It has no move if nothing helps."""
    for start in _moments_with_more_home(memory):
        if not _planned(memory[: start + 1], seed).moves and (
            rest := _rest_of(detour(memory[start]), memory[start:])
        ):
            return rest
    planned = _planned(memory, seed)
    return planned if planned.moves else detour(memory[-1])


def sure_moves(memory: Memory, seed: int) -> tuple[str, ...]:
    """The next hint, or all of a plan that starts from a new card: the hints keep to such a one."""
    moves = plan_ahead(memory, seed).moves
    is_new = last_discovery(memory) == len(memory) - 1
    return moves if is_new and moves == _planned(memory, seed).moves else moves[:1]


def _planned(memory: Memory, seed: int) -> Plan:
    view = memory[-1].view
    for number, (hidden, face_up) in enumerate(zip(view.hidden, view.columns, strict=True), 1):
        if hidden and not face_up:
            return memory[-1].plan([f"t{number}"])
    for start in _possible_starts(memory):
        whole = plan(memory[start], seed, _is_drawing_on(memory[: start + 1], seed))
        if rest := _rest_of(whole, memory[start:]):
            return rest
    return Plan((), (view,))


def _is_drawing_on(memory: Memory, seed: int) -> bool:
    """Whether the hints began the look through the stock that is under way."""
    now, first = memory[-1], _first_of_draws(memory)
    if now.view.passes_left is not None or UNKNOWN not in now.stock or first == len(memory) - 1:
        return False
    return _planned(memory[: first + 1], seed).moves[:1] == (DRAW,)


def _first_of_draws(memory: Memory) -> int:
    """The moment since which there have been only draws."""
    moment, now = len(memory) - 1, memory[-1].view
    while moment and _laid_out(memory[moment - 1].view) == _laid_out(now):
        moment -= 1
    return moment


def _laid_out(view: View) -> object:
    return view.columns, view.foundations


def _rest_of(whole: Plan, since: Memory) -> Plan | None:
    """What is left of a plan, if the views since its start are its own."""
    done = len(since) - 1
    if done < len(whole.moves) and tuple(known.view for known in since) == whole.views[: done + 1]:
        return Plan(whole.moves[done:], whole.views[done:])
    return None


def _moments_with_more_home(memory: Memory) -> list[int]:
    """Earliest first, those since the last new card with more cards home than at any time after."""
    moments: list[int] = []
    most = _home(memory[-1].view)
    for moment in range(len(memory) - 2, last_discovery(memory) - 1, -1):
        if (home := _home(memory[moment].view)) > most:
            moments.insert(0, moment)
            most = home
    return moments


def _home(view: View) -> int:
    return sum(map(len, view.foundations))


def _possible_starts(memory: Memory) -> list[int]:
    """Earliest first: the last new card, the last few moves that made no progress yet, and now.

    Draws are made for the card that was aimed at when they began, or when the pass did. A plan
    from the start of a pass reaches its card within that pass, so the draws come to an end.
    """
    from klondike.player.search.plans import MAX_IDLE_MOVES

    now, discovery = len(memory) - 1, last_discovery(memory)
    drawing = range(max(_first_of_draws(memory), discovery), now + 1)
    starts = [now, drawing[0], *[at for at in drawing if not memory[at].view.waste][-1:]]
    table_moves, least_since = 0, _work_left(memory[now])
    for moment in range(now - 1, discovery, -1):
        if table_moves == MAX_IDLE_MOVES + _MOVES_SPELLED_SHORT:
            break
        if memory[moment].view.columns != memory[moment + 1].view.columns:
            table_moves += 1
            if _work_left(memory[moment]) <= least_since:
                starts.append(moment)
        least_since = min(least_since, _work_left(memory[moment]))
    return sorted({discovery, *starts})


def _work_left(knowledge: Knowledge) -> tuple[int, int, int]:
    """Progress makes this smaller."""
    view = knowledge.view
    return knowledge.unseen_count, view.stock + len(view.waste), -_home(view)

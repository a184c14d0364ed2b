"""How often the coach wins from a position, after a move, and by each of the best plans."""

from collections.abc import Iterator, Sequence
from itertools import islice

from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.notation import Moves
from klondike.engine.position import Position, trace
from klondike.engine.scoring import points_after
from klondike.engine.unknown import require_named
from klondike.player.advice import Chance, Option, as_option
from klondike.player.calibration import cards_expected, chance_of_winning, signs_of
from klondike.player.memory import (
    Knowledge,
    Memory,
    Plan,
    Seen,
    extended,
    remember,
    shows_blank,
)
from klondike.player.planner import rival_plans, value
from klondike.player.policy import plan_ahead

_SPARE_RIVALS = 2
"""Rated beyond those asked for, since the first rating may put them in the wrong order."""


def chance(views: Seen, *, seed: int = 0) -> Chance:
    """How often the coach wins from here: 1 if it sees the win, and 0 if it has nothing left."""
    return chance_at(recall(views), seed)


def chances(views: Seen, *, first: int = 0, seed: int = 0) -> Iterator[Chance]:
    """The chance at each view from `first` on, by what had been seen by then."""
    memory = recall(views)
    return (chance_at(memory[:count], seed) for count in range(first + 1, len(memory) + 1))


def options(views: Seen, *, most: int = 4, seed: int = 0) -> tuple[Option, ...]:
    """The hint's plan and then its best rivals, none of which is rated above the one before."""
    memory = recall(views)
    if not (best := plan_ahead(memory, seed)).moves:
        return ()
    found = [as_option(best, chance_at(memory, seed))]
    if found[0].purpose in ("turn", "win"):
        return tuple(found)
    others = (plan for plan in rival_plans(memory[-1], seed) if not _is_same(plan, best))
    rivals = {
        plan.moves: as_option(plan, chance_at(extended(memory, plan.views[1:]), seed))
        for plan in islice(others, max(most - 1, 0) and most - 1 + _SPARE_RIVALS)
    }
    for rival in sorted(rivals.values(), key=_merit, reverse=True)[: most - 1]:
        _, _, _, _, win, dollars = found[-1]
        if dollars is not None and rival.dollars is not None:
            dollars = min(dollars, rival.dollars)
        found.append(rival._replace(chance=min(win, rival.chance), dollars=dollars))
    return tuple(found)


def rate(views: Seen, moves: Moves, *, seed: int = 0) -> Chance:
    """The chance after these moves, averaged over the cards that they would show."""
    memory = recall(views)
    return chance_at(_after(memory, memory[-1].table, moves)[0], seed)


def play_out(
    views: Seen,
    lines: Sequence[Moves],
    *,
    games: int = 100,
    seed: int = 0,
) -> tuple[tuple[int, ...], ...]:
    """For each line, the cards home after it and a quick game. All meet the same samples."""
    from klondike.player.search.calls import quick_games

    now = recall(views)[-1]
    samples = [now.sample(seed << 32 | game) for game in range(checked_games(games))]

    def starts(line: Moves) -> Iterator[tuple[Knowledge, Position]]:
        for sample in samples:
            memory, end = _after([now], sample, line)
            yield memory[-1], end

    return tuple(tuple(quick_games(starts(line), seed)) for line in lines)


def sample_position(views: Seen, seed: int = 0) -> Position:
    """A position that agrees with all that has been seen, its other cards dealt at random."""
    return recall(views)[-1].sample(seed)


def recall(views: Seen) -> Memory:
    memory = remember(views)
    require_named(memory[-1].view)
    return memory


def checked_games(games: int) -> int:
    if games < 1:
        raise KlondikeError(f"games must be 1 or more, not {quoted(games)}")
    return games


def horizon(memory: Memory, seed: int) -> Knowledge:
    """Where following the hints shows a new card, or else ends the game."""
    while not shows_blank(memory[-1].view) and (ahead := plan_ahead(memory, seed)).moves:
        memory = extended(memory, ahead.views[1:])
    return memory[-1]


def chance_at(memory: Memory, seed: int) -> Chance:
    end = horizon(memory, seed)
    view, rules = end.view, end.view.rules
    signs = signs_of(end, value(end)) if shows_blank(view) else None
    win = chance_of_winning(rules, signs) if signs else float(end.table.won)
    if rules.scoring != "vegas":
        return Chance(win, None)
    more = cards_expected(rules, signs) if signs else 0.0
    return Chance(win, view.points + more * points_after(rules, 0, "home"))


def _after(memory: Memory, table: Position, moves: Moves) -> tuple[Memory, Position]:
    tables = [table, *(after for _, after in trace(table, moves))]
    return extended(memory, (after.view for after in tables[1:])), tables[-1]


def _is_same(plan: Plan, other: Plan) -> bool:
    """Whether they differ only in the order of their moves, or in which twin a run lies on."""
    one, two = plan.views[-1], other.views[-1]
    same_piles = (one.hidden, one.foundations, one.waste) == (
        two.hidden,
        two.foundations,
        two.waste,
    )
    bases = [sorted(column[:1] for column in view.columns) for view in (one, two)]
    return same_piles and bases[0] == bases[1]


def _merit(option: Option) -> float:
    return option.chance if option.dollars is None else option.dollars

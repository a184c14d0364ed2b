"""Write each habit's drill: positions of casual games in which breaking it clearly costs.

python -m tools.make_puzzles
"""

import json
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path
from random import Random

from klondike import Game, Position, hint
from klondike.coach import puzzles
from klondike.coach.casual import play_casually
from klondike.coach.habits import HABITS, habit_broken, habit_kept
from klondike.coach.trial import rated_loss, try_out
from klondike.engine.cards import ACE, RANK
from klondike.engine.notation import DRAW, is_foundation
from klondike.player import Option, chance, rate
from klondike.player.instructions import HOME, instructions_on, single_move
from klondike.player.memory import remember

PUZZLES = 10
FIRST_DEAL = 5_000_000
LEAST_COST = 0.07
MOST_DRAWS = 4
MOST_STEPS = 4
MOST_GAMES = 128


def clear_puzzle(game: Game, plan: Option, habit: str) -> puzzles.Puzzle | None:
    """A natural move, tried against the plan. Only the first that breaks the habit counts."""
    views, table = game.views, remember(game.views)[-1].table
    for played in table.legal_moves:
        move = single_move(table.view, played)
        is_natural = move.uncovers or move.onto == HOME or played.startswith("w") or played == DRAW
        if played == plan.moves[0] or not is_natural:
            continue
        if habit_broken(table, [played], plan.moves) == habit:
            rated = rated_loss(chance(views), rate(views, played))
            if rated.cost < LEAST_COST:
                continue
            lines = plan.moves, [played]
            if try_out(views, game.rules, lines, rated, most_games=MOST_GAMES).is_clear:
                return puzzles.Puzzle(table, played, plan.moves, rated, str(game.number))
            break
    return None


def may_show(habit: str, table: Position) -> bool:
    """A quick look that spares the coach most positions, while only the rare habits are wanted."""
    moves = [single_move(table.view, move) for move in table.legal_moves]
    if habit == "wait":
        return any(move.onto == HOME and RANK[move.card or ""] > ACE + 1 for move in moves)
    if habit not in ("split", "take-back"):
        return len(moves) > 2
    firsts = [move.moves for move in moves if move.leaves or is_foundation(move.source)]
    lines = ((*first, second) for first in firsts for second in table.play(first).legal_moves)
    return any(habit_kept(table, instructions_on(table, line)) == habit for line in lines)


def puzzles_of(deal: int, habits: Collection[str]) -> Iterator[tuple[str, puzzles.Puzzle]]:
    """At most one for each of these habits, from the positions in which a card was moved."""
    game, wanted = Game(deal), sorted(habits)
    for move, _ in play_casually(game.position, Random(deal)):
        table = remember(game.views)[-1].table if move.kind == "transfer" else None
        for habit in [habit for habit in wanted if table and may_show(habit, table)]:
            found = hint(game.views)
            if found and is_short(found.plan) and (puzzle := clear_puzzle(game, found.plan, habit)):
                wanted.remove(habit)
                yield habit, puzzle
                break
        game.play(str(move))


def is_short(plan: Option) -> bool:
    first = plan.steps[0]
    return bool(first.card) and first.draws <= MOST_DRAWS and len(plan.steps) <= MOST_STEPS


def main() -> None:
    drills: dict[str, list[puzzles.Puzzle]] = {habit: [] for habit in HABITS}
    for deal in count(FIRST_DEAL):
        if not (short := [habit for habit, drill in drills.items() if len(drill) < PUZZLES]):
            break
        for habit, puzzle in puzzles_of(deal, short):
            drills[habit].append(puzzle)
            print(deal, habit, len(drills[habit]), flush=True)
    saved = {
        habit: {each.key: each.to_dict() for each in sorted(drill, key=lambda p: len(p.better))}
        for habit, drill in drills.items()
    }
    path = Path(puzzles.__file__).with_name("drills.json")
    path.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

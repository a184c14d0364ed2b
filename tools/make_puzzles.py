"""Write the puzzles that a newcomer starts with: clear mistakes of the greedy player.

python -m tools.make_puzzles
"""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from klondike import Game
from klondike.coach import puzzles
from klondike.coach.assessment import assess
from klondike.coach.casual import play_greedily
from klondike.coach.reasons import FAMILIES, reason_for
from klondike.coach.steps import up_to_a_card_move

PUZZLES = 5
"""Each has another kind of reason."""

FIRST_DEAL = 5_000_017
LEAST_COST = 0.15
MOST_DRAWS = 3
GAMES = 128


def clear_puzzles() -> Iterator[puzzles.Puzzle]:
    for deal in count(FIRST_DEAL):
        game = Game(deal)
        game.play([str(move) for move, _ in play_greedily(game.position)])
        *_, found = assess(game, games=GAMES)
        for puzzle in puzzles.puzzles_from(game, found.mistakes):
            draws = len(up_to_a_card_move(puzzle.better)) - 1
            if puzzle.loss.cost >= LEAST_COST and draws <= MOST_DRAWS:
                yield puzzle


def main() -> None:
    by_kind: dict[str, puzzles.Puzzle] = {}
    for puzzle in clear_puzzles():
        kind = reason_for(puzzle.table, [puzzle.played], puzzle.better).kind
        print(puzzle.deal, kind, flush=True)
        if FAMILIES[kind] != "order":
            by_kind.setdefault(kind, puzzle)
        if len(by_kind) == PUZZLES:
            break
    shortest_first = sorted(by_kind.values(), key=lambda puzzle: len(puzzle.better))
    saved = {puzzle.key: puzzle.to_dict() for puzzle in shortest_first}
    path = Path(puzzles.__file__).with_name("starters.json")
    path.write_text(json.dumps(saved, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

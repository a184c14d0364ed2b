"""Games played to be learned from and measured, kept as one line of JSON each."""

import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from klondike import Position, Rules, autoplay
from klondike.engine import codec
from klondike.kernels import kernel
from klondike.player.calibration import Signs, signs_of
from klondike.player.estimates import horizon
from klondike.player.memory import remember, shows_blank
from klondike.player.planner import value
from klondike.player.search import budgets
from klondike.player.search.calls import weights_for
from klondike.player.search.encoding import encode, encode_face_down
from klondike.player.search.lookahead import appraise
from klondike.player.search.moves import list_moves
from klondike.player.search.network import Weights
from klondike.player.search.plans import Effort, best_plan
from klondike.player.search.playout import Dealt, deal_awaited
from klondike.player.search.sampling import random_below
from klondike.player.search.table import ANY_NUMBER, TABLE, awaits_card, play
from klondike.player.search.workspace import Nodes, allocate, allocate_nodes

EVERY = 24
"""One position in so many of the coach's games is rated."""
_RATED_IN_A_QUICK_GAME = 3


class Played(NamedTuple):
    rules: Rules
    deal: int
    home: int
    rated: list[Signs]
    passes: int = 0
    moves: int = 0
    score: int = 0
    """These three are kept only of the coach's games."""

    @property
    def won(self) -> bool:
        return self.home == len(self.rules.layout.pack)


def coach_game(deal: int, rules: Rules) -> Played:
    game = autoplay(deal, rules)
    memory = remember(game.views)
    counts = range(1 + deal % EVERY, len(memory) + 1, EVERY)
    ends = [horizon(memory[:count], 0) for count in counts]
    rated = [signs_of(end, value(end)) for end in ends if shows_blank(end.view)]
    last = game.position
    return Played(rules, deal, last.home, rated, last.pass_number, len(game.moves), game.score)


def quick_games(deals: Iterable[tuple[int, Rules]]) -> Iterator[Played]:
    """Two in five open with random moves, for the positions that people ask about."""
    (nodes, spaces), replies, ends = allocate(0), allocate_nodes(), np.zeros(200, TABLE)
    for deal, rules in deals:
        choices, start = random.Random(deal), Position.deal(deal, rules)
        weights, dealt = weights_for(rules), encode_face_down(start)
        nodes[0], spaces["random"] = encode(remember([start.view])[0]), deal
        careless = choices.randrange(30) if choices.random() < 0.4 else 0
        effort = budgets.to_play_quickly(rules)._replace(noise=0.0)
        count = _play(nodes, spaces, weights, effort, dealt, careless, ends)
        home, rated = int(nodes[0]["home"]), []
        # A game counts in proportion to its length, as it does when every position is rated.
        share = _RATED_IN_A_QUICK_GAME / len(rules.layout.pack) * 2
        for table in (ends[index] for index in range(count) if choices.random() < share):
            nodes[0] = table
            nodes["spent"][0] = 0
            payoff = appraise(nodes, replies, spaces, weights, budgets.to_rate(rules))
            rated.append(_signs(table, payoff))
        yield Played(rules, deal, home, rated)


@kernel
def _play(
    nodes: Nodes,
    spaces: Any,
    weights: Weights,
    effort: Effort,
    dealt: Dealt,
    careless: int,
    ends: Any,
) -> int:
    """Fills in the end of each plan that shows a card, and counts them."""
    space, table, count = spaces[0], nodes[0], 0
    for _ in range(careless):
        list_moves(table, space)
        if space.move_count:
            move = space.moves[random_below(space, space.move_count)]
            play(table, int(move[0]), int(move[1]), int(move[2]))
            deal_awaited(table, dealt)
    while True:
        table.spent = 0
        best = best_plan(nodes, space, weights, effort)
        if best == 0:
            return count
        nodes[0] = nodes[best]
        if awaits_card(table):
            ends[count] = table
            count += 1
        deal_awaited(table, dealt)


def _signs(table: Any, payoff: float) -> Signs:
    home, unseen, known, size, cursor, passes = (
        int(table[name])
        for name in ("home", "unseen_count", "known", "talon_size", "cursor", "passes_left")
    )
    left = None if passes == ANY_NUMBER else passes
    return Signs(payoff, home, unseen, size - known, size, cursor, left)


def append(path: Path, games: Iterable[Played]) -> None:
    with path.open("a", encoding="utf-8", buffering=1) as file:
        for game in games:
            file.write(json.dumps([codec.to_fields(game.rules), *game[1:]]) + "\n")


def read(path: Path) -> list[Played]:
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [
        Played(codec.from_fields(rules), deal, home, [Signs(*each) for each in rated], *rest)
        for rules, deal, home, rated, *rest in map(json.loads, lines)
    ]

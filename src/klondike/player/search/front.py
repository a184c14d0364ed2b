"""The kernels as Python calls them. Importing this module loads Numba."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from klondike.engine.cards import Pile
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.kernels import is_compiled
from klondike.player.calibration import plays_for_cards
from klondike.player.memory import Knowledge
from klondike.player.search.encoding import encode, encode_face_down
from klondike.player.search.habits import HABITS, MOST_MOVES, NONE_BROKEN, follow_habits
from klondike.player.search.knowledge import NOWHERE
from klondike.player.search.lookahead import Budget, appraise, choose
from klondike.player.search.plans import Effort, Nodes, allocate, allocate_nodes
from klondike.player.search.playout import cards_home
from klondike.player.search.spelling import spell_out
from klondike.player.search.weights import load_weights, network_name

Leap = tuple[int, int, int]

_ONE_PACK = Budget(
    plans=Effort(nodes=1500, last_resort=6000, optimism=0.6),
    replies=Effort(nodes=120, last_resort=300, optimism=0.25),
    candidates=10,
    doubt=0.14,
    nodes=16_000,
)
_TWO_PACKS = Budget(
    plans=Effort(nodes=800, last_resort=6000, optimism=0.4),
    replies=Effort(nodes=80, last_resort=200, optimism=0.15),
    candidates=4,
    doubt=0.045,
    nodes=3000,
)
# A payoff is then a share of the pack, so that a small difference in it is worth real money.
_FOR_CARDS = _ONE_PACK._replace(
    plans=Effort(nodes=2500, last_resort=6000, optimism=1.0),
    candidates=16,
    doubt=0.25,
    nodes=60_000,
    haste=0.0,
)
_BRIEF_REPLIES = Effort(nodes=60, last_resort=200, optimism=0.15)
_MOST_NODES_TO_RATE = 14_000
_BROAD = _ONE_PACK._replace(plans=Effort(nodes=400, last_resort=6000, optimism=2.0), candidates=1)
QUICK = Effort(nodes=100, last_resort=400, optimism=0.2, noise=0.2)
"""For whole games without looking ahead."""

_spare_rooms: list[tuple[Nodes, Nodes, Any]] = []


def is_ready() -> bool:
    return is_compiled(choose) and is_compiled(appraise)


def best_moves(knowledge: Knowledge, seed: int) -> Pile:
    """The plan to play, or no moves."""
    rules = knowledge.view.rules
    with _room(seed) as (nodes, replies, spaces):
        nodes[0] = encode(knowledge)
        best = choose(nodes, replies, spaces, weights_for(rules), budget_for(rules))
        return _spelled(knowledge.table, _leaps(nodes, best))


def rival_moves(knowledge: Knowledge) -> Iterator[Pile]:
    """Plans that show a card, by their first rating. No two both start and end alike."""
    with _room(0) as (nodes, replies, spaces):
        nodes[0] = encode(knowledge)
        nodes["scouts"][0] = False
        choose(nodes, replies, spaces, weights_for(knowledge.view.rules), _BROAD)
        found = nodes[: spaces["node_count"][0]].copy()
    ends = np.flatnonzero((found["uncovered"] != NOWHERE) | (found["cursor"] > found["known"]))
    met = set()
    for index in ends[np.argsort(-found["priority"][ends], kind="stable")]:
        leaps = _leaps(found, index)
        if leaps and (key := (leaps[0], leaps[-1])) not in met:
            met.add(key)
            yield _spelled(knowledge.table, leaps)


def value_of(knowledge: Knowledge) -> float:
    """The search's own payoff, from 0 to 1, of a table that may await a card."""
    rules = knowledge.view.rules
    with _room(0) as (nodes, replies, spaces):
        nodes[0] = encode(knowledge)
        return appraise(nodes, replies, spaces, weights_for(rules), budget_to_rate(rules))


def quick_games(starts: Iterable[tuple[Knowledge, Position]], seed: int) -> Iterator[int]:
    """The cards home after playing on from each. The position only deals the cards that turn up."""
    with _room(seed) as (nodes, _, spaces):
        for knowledge, position in starts:
            nodes[0] = encode(knowledge)
            weights = weights_for(position.rules)
            yield cards_home(nodes, spaces, weights, QUICK, encode_face_down(position))


def habit_games(start: Position) -> Iterator[tuple[bool, Any]]:
    """Whether the habits won, and their moves: with none broken, and then with each in turn."""
    table, dealt = encode(Knowledge(start.view, start.stock)).reshape(1), encode_face_down(start)
    for broken in range(NONE_BROKEN, len(HABITS)):
        log = np.zeros((MOST_MOVES, 3), np.int64)
        home = follow_habits(table.copy(), dealt, broken, log)
        yield home == len(start.rules.layout.pack), log[1 : log[0, 0] + 1]


@contextmanager
def _room(seed: int) -> Iterator[tuple[Nodes, Nodes, Any]]:
    """Memory for one search. It is used again, since fresh pages cost more than a small search."""
    try:
        nodes, replies, spaces = _spare_rooms.pop()
    except IndexError:
        (nodes, spaces), replies = allocate(seed), allocate_nodes()
    spaces["random"] = seed % 2**63
    yield nodes, replies, spaces
    _spare_rooms.append((nodes, replies, spaces))


def weights_for(rules: Rules) -> Any:
    return load_weights(network_name(rules))


def budget_for(rules: Rules) -> Budget:
    one_pack = _FOR_CARDS if plays_for_cards(rules) else _ONE_PACK
    return _TWO_PACKS._replace(haste=one_pack.haste) if len(rules.layout.pack) > 54 else one_pack


def budget_to_rate(rules: Rules) -> Budget:
    """Less than to choose a plan, since a review rates every position."""
    budget = budget_for(rules)
    replies = _BRIEF_REPLIES if budget is _ONE_PACK else budget.replies
    return budget._replace(replies=replies, nodes=min(budget.nodes, _MOST_NODES_TO_RATE))


def _leaps(nodes: Nodes, index: int) -> list[Leap]:
    leaps = []
    while index:
        leaps.append(tuple(nodes["move"][index].tolist()))
        index = nodes["parent"][index]
    return leaps[::-1]


def _spelled(table: Position, leaps: list[Leap]) -> Pile:
    moves = []
    for leap in leaps:
        steps = spell_out(table, *leap)
        table = table.play(" ".join(steps))
        moves += steps
    return tuple(moves)

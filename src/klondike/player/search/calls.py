"""The kernels as Python calls them. Importing this module loads Numba."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from klondike.engine.cards import UNKNOWN, Pile
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.kernels import is_compiled
from klondike.player.goals import network_name
from klondike.player.memory import Knowledge
from klondike.player.search import budgets
from klondike.player.search.encoding import encode, encode_face_down
from klondike.player.search.habits import HABITS, MOST_MOVES, NONE_BROKEN, follow_habits
from klondike.player.search.lookahead import appraise, choose
from klondike.player.search.playout import cards_home
from klondike.player.search.spelling import SearchMove, spell_all
from klondike.player.search.table import NOWHERE
from klondike.player.search.weights import load_weights
from klondike.player.search.workspace import Nodes, allocate, allocate_nodes

_ALL_BUT_WON, _NO_RISK, _FEW_MOVES = 0.98, 0.001, 8

_spare_rooms: list[tuple[Nodes, Nodes, Any]] = []


def is_ready() -> bool:
    return is_compiled(choose) and is_compiled(appraise)


def best_moves(knowledge: Knowledge, seed: int, drawing_on: bool) -> Pile:
    """The plan to play, or no moves."""
    rules = knowledge.view.rules
    budget, plans = budgets.to_choose(rules, UNKNOWN not in knowledge.stock), []
    with _room(seed) as (nodes, replies, spaces):
        nodes[0] = encode(knowledge)
        nodes["drawing_on"][0] = drawing_on
        for thrift in budgets.THRIFTS:
            thrifty = budget._replace(plans=budget.plans._replace(thrift=thrift))
            best = choose(nodes, replies, spaces, weights_for(rules), thrifty)
            if knowledge.unseen_count:
                best = best if drawing_on else _uncovering_at_once(nodes, best)
                return spell_all(knowledge.table, _moves_to(nodes, best))
            moves = _moves_to(nodes, best)
            plans.append((-nodes["home"][best], nodes["spent"][best], len(moves), moves))
    return spell_all(knowledge.table, min(plans)[-1])


def _uncovering_at_once(nodes: Nodes, best: int) -> int:
    """In a game that is all but won, no card is left face down just to save a move or two."""
    first = nodes[: best + 1]
    as_sure = first["value"] >= max(nodes["value"][best], _ALL_BUT_WON) - _NO_RISK
    as_cheap = first["cost"] <= nodes["cost"][best] + _FEW_MOVES
    at_once = (first["depth"] == 1) & (first["uncovered"] != NOWHERE)
    found = np.flatnonzero(as_sure & as_cheap & at_once)
    if at_once[best] or not len(found):
        return best
    return int(found[first["priority"][found].argmax()])


def rival_moves(knowledge: Knowledge) -> Iterator[Pile]:
    """Plans that show a card, by their first rating. No two both start and end alike."""
    rules = knowledge.view.rules
    with _room(0) as (nodes, replies, spaces):
        nodes[0] = encode(knowledge)
        choose(nodes, replies, spaces, weights_for(rules), budgets.to_list_rivals(rules))
        found = nodes[: spaces["node_count"][0]].copy()
    ends = np.flatnonzero((found["uncovered"] != NOWHERE) | (found["cursor"] > found["known"]))
    met = set()
    for index in ends[np.argsort(-found["priority"][ends], kind="stable")]:
        moves = _moves_to(found, index)
        if moves and (key := (moves[0], moves[-1])) not in met:
            met.add(key)
            yield spell_all(knowledge.table, moves)


def value_of(knowledge: Knowledge) -> float:
    """The search's own payoff, from 0 to 1, of a table that may await a card."""
    rules = knowledge.view.rules
    with _room(0) as (nodes, replies, spaces):
        nodes[0] = encode(knowledge)
        return appraise(nodes, replies, spaces, weights_for(rules), budgets.to_rate(rules))


def quick_games(starts: Iterable[tuple[Knowledge, Position]], seed: int) -> Iterator[int]:
    """The cards home after playing on from each. The position only deals the cards that turn up."""
    with _room(seed) as (nodes, _, spaces):
        for knowledge, position in starts:
            nodes[0] = encode(knowledge)
            weights, effort = weights_for(position.rules), budgets.to_play_quickly(position.rules)
            yield cards_home(nodes, spaces, weights, effort, encode_face_down(position))


def habit_games(start: Position) -> Iterator[tuple[bool, Any]]:
    """Whether the habits won, and their moves: with none broken, and then with each in turn."""
    table = encode(Knowledge(start._replace(unseen=0).view)).reshape(1)
    dealt = encode_face_down(start)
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


def _moves_to(nodes: Nodes, index: int) -> list[SearchMove]:
    moves = []
    while index:
        moves.append(tuple(nodes["move"][index].tolist()))
        index = nodes["parent"][index]
    return moves[::-1]

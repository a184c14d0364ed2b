"""The solver's claims, against a search of every legal move through the engine."""

import random
from collections import deque

from klondike import Rules, solve
from klondike.solver import length_of
from tests.solver.positions import STOCKS, barely_lost, small_position

MOST_POSITIONS = 1500
MOST_TRIES = 40


def compare(variant, goal, seed, changes=120, **house_rules):
    """What became of the claim about one position: confirmed, wrong, or why neither."""
    chance = random.Random(seed)
    rules = Rules(variant, *chance.choice(STOCKS), turn_by_hand=seed % 7 == 0, **house_rules)
    position = small_position(rules, seed, winnable=goal == "shortest")
    # Under the freer rules few positions are lost, and only a loss needs confirming.
    for _ in range(0 if goal == "shortest" else MOST_TRIES):
        if solve(position, node_limit=150).verdict == "loss":
            position = position if seed % 2 else barely_lost(position, seed, changes)
            break
        position = small_position(rules, chance.getrandbits(32))
    found = solve(position, goal=goal, node_limit=20_000)
    assert position.play(found.moves).home == found.home
    if not found.proved:
        return "unproved"
    if (found.verdict == "win") != (goal == "shortest"):
        return found.verdict
    if goal == "shortest":
        better = wins_within(position, found.length - 1)
    else:
        better = gets_home(position, found.home + 1 if goal == "cards" else len(rules.layout.pack))
    return {True: "wrong", False: "confirmed", None: "too large"}[better]


def gets_home(start, cards):
    """Whether so many cards can be at home at once. None if there are too many positions."""
    stack, seen = [start], {key_of(start)}
    while stack and len(seen) <= MOST_POSITIONS:
        position = stack.pop()
        if position.home >= cards:
            return True
        for after in sorted(map(position.play, position.legal_moves), key=lambda p: p.home):
            if (key := key_of(after)) not in seen:
                seen.add(key)
                stack.append(after)
    return None if stack else False


def wins_within(start, length):
    """Whether a win has at most this length. It knows only that each card takes a move home."""
    pack, queue, best = len(start.rules.layout.pack), deque([(0, start)]), {key_of(start): 0}
    while queue and len(best) <= 4 * MOST_POSITIONS:
        spent, position = queue.popleft()
        if position.won:
            return spent <= length
        for move in position.legal_moves:
            after, cost = position.play(move), spent + length_of(position, [move])
            if cost + pack - after.home <= length and cost < best.get(
                key := key_of(after), pack**2
            ):
                best[key] = cost
                queue.append((cost, after))
    return None if queue else False


def key_of(position):
    passes = position.pass_number if position.rules.pass_limit else 0
    columns = tuple(sorted(zip(position.hidden, position.columns, strict=True)))
    return columns, position.foundations, position.stock, position.waste, passes

"""The knot that people are shown: cards that lose the game with no help from any other.

Every other card is *set free*: lifted off the table, yet always there to be built on, and at home
as soon as it is due. That is a ghost that has made its move, so a loss in such a game is a proof.
"""

from collections.abc import Iterator

from klondike.engine.cards import KING, Card, Pile
from klondike.engine.position import Position
from klondike.engine.shuffle import splitmix64
from klondike.kernels.masks import ALL, ONE_RANK
from klondike.solver.budget import Budget
from klondike.solver.onepack.prover import Prover
from klondike.solver.onepack.state import BIT
from klondike.solver.outcomes import LOST, WON

_TRIAL_NODES = (100, 100, 200, 200, 400, 400, 800, 1600)
"""Nodes for one trial, in each attempt."""
_TRIALS_A_PROOF = 30
_FEWEST = 4


def smaller_knots(position: Position, budget: Budget) -> Iterator[list[Card]]:
    """Ever smaller sets of cards, highest first, each of which alone proves the position lost."""
    pack = sum(BIT[card] for card in position.rules.layout.pack)
    chance, best = splitmix64(0), ALL.bit_length() + 1
    for trial_nodes in _TRIAL_NODES:
        knot, proved = pack, False
        for cards, whole in _groups(chance):
            if knot & cards and knot & whole & ~cards:
                outcome = outcome_of(position, knot & ~cards, budget, trial_nodes)
                if outcome != WON:
                    knot, proved = knot & ~cards, outcome == LOST
        if knot.bit_count() < best and (
            proved or outcome_of(position, knot, budget, _TRIALS_A_PROOF * trial_nodes) == LOST
        ):
            best = knot.bit_count()
            yield sorted((card for card in BIT if BIT[card] & knot), key=lambda card: -BIT[card])
            if best <= _FEWEST:
                return


def _groups(chance: Iterator[int]) -> Iterator[tuple[int, int]]:
    """Ranks, twins and single cards in a new order, each with the group that it is part of."""
    ranks = sorted(range(KING), key=lambda _: next(chance))
    for size in (ONE_RANK, 2, 1):
        for rank in ranks:
            for place in range(ONE_RANK * rank, ONE_RANK * (rank + 1), size):
                whole = ALL if size == ONE_RANK else (1 << 2 * size) - 1 << (place & -2 * size)
                yield (1 << size) - 1 << place, whole


def outcome_of(position: Position, knot: int, budget: Budget, nodes: int) -> int:
    """WON, LOST or PAUSED, for the game in which all cards but these are set free."""

    def kept(pile: Pile) -> Pile:
        return tuple([card for card in pile if BIT[card] & knot])

    hidden, columns = [], []
    for down, up in zip(position.hidden, position.columns, strict=True):
        dealt = kept(down + up[:1])
        hidden.append(dealt[:-1])
        columns.append(dealt[-1:])
    rest = position._replace(
        hidden=tuple(hidden),
        columns=tuple(columns),
        stock=kept(position.stock),
        waste=kept(position.waste),
    )
    prover = Prover(rest, budget)
    root, free = prover.root, ALL & ~knot
    root["moved"] |= free | sum(BIT[card] for up in position.columns for card in up[1:])
    if position.rules.draw > 1:
        # A free card might have left the talon at any time, so those after it may fall in any way.
        talon = position.waste + position.stock
        first = next((slot for slot, card in enumerate(talon) if BIT[card] & free), len(talon))
        root["ordered"] = (1 << first) - 1
        root["at_hand"] = sum(BIT[card] for card in kept(talon[first:]))
    return prover.trial(knot, nodes)

"""Making a lasting move, and then all those that cannot hurt."""

from klondike.kernels import hot_step, trailing_zeros
from klondike.kernels.codes import Record
from klondike.kernels.masks import ALL, due_home, lowest, never_needed
from klondike.solver.onepack.room import places, with_ghosts
from klondike.solver.onepack.state import COUNT_BITS
from klondike.solver.onepack.talon import (
    cards_in,
    highest,
    in_either_pass,
    take_from_talon,
    waste_of,
)


@hot_step
def make(deal: Record, node: Record, move: Record) -> None:
    node.home = move.home | (move.card if move.goes_home else 0)
    take(deal, node, move.card)


@hot_step
def take(deal: Record, node: Record, card: int) -> None:
    """Take the card from the talon or from where it was dealt, if it is still there."""
    if card & node.moved:
        return
    node.moved |= card
    origin = int(deal.origin[trailing_zeros(card)])
    if not card & node.bases:
        take_from_talon(deal, node, card, origin)
        return
    one = 1 << COUNT_BITS * origin
    node.counts -= one
    left = node.counts >> COUNT_BITS * origin & 7
    uncovered = deal.dealt[8 * origin + left]
    if left == 1 and uncovered & node.fills_a_space:
        node.counts -= one
        node.moved |= uncovered
        left = uncovered = 0
    node.bases ^= card | uncovered
    node.buriers = node.buriers & ~card | (uncovered if left > 1 else 0)
    node.cleared += left == 0
    if left and not uncovered:
        node.home = ALL  # a joker has turned up: see jokers.py


@hot_step
def next_home(deal: Record, node: Record) -> int:
    """A card that loses nothing by going home now, or 0."""
    due, bare = due_home(node.home), places(node, node.home)[1]
    # These could come straight back, and sending them gives equal nodes equal keys.
    if deal.cards_come_back and due & node.moved & bare:
        return lowest(due & node.moved & bare)
    free = (node.bases | node.moved) & bare | node.at_hand
    if deal.draw == 1 or node.recycles == 0:
        free |= cards_in(deal, highest(waste_of(node)) & node.untried)
    return lowest(due & free & never_needed(node.home))


@hot_step
def settle(deal: Record, node: Record) -> None:
    while True:
        cards = _movable_ghosts(deal, node) if node.ghosts else 0
        if not cards:
            cards = next_home(deal, node)
            if not cards:
                return
            node.home |= cards
        while cards:
            take(deal, node, lowest(cards))
            cards &= cards - 1


@hot_step
def _movable_ghosts(deal: Record, node: Record) -> int:
    node.home = with_ghosts(node, node.home)
    placed, bare = places(node, node.home)
    due = due_home(node.home)
    cards = node.ghosts & (node.bases & (placed | due & bare) | node.at_hand & placed)
    ordered = node.ghosts & node.talon & ~node.at_hand & (placed | due)
    if cards or not ordered:
        return int(cards)
    return int(ordered & cards_in(deal, in_either_pass(node.untried)))

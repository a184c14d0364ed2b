"""Listing the lasting moves: a card leaves the talon, or the place where it was dealt."""

from klondike.kernels import hot_step, trailing_zeros
from klondike.kernels.codes import UNLIMITED, Record
from klondike.kernels.masks import lowest
from klondike.solver.onepack.blame import blame_for
from klondike.solver.onepack.ordering import merit
from klondike.solver.onepack.room import flood
from klondike.solver.onepack.state import MAX_MOVES
from klondike.solver.onepack.talon import cards_in, in_either_pass

_CELLS_A_NODE = 16
"""A node with very many cells counts as several, so that a count of nodes bounds the time."""


@hot_step
def list_moves(search: Record, walk: Record, node: Record) -> bool:
    """Put the node's moves on the stack, best first. False if they do not fit."""
    node.end_move = node.next_move
    in_reach = cards_in(search.deal, in_either_pass(node.untried))
    count = flood(search, node, in_reach)
    search.nodes += 1 + count // _CELLS_A_NODE
    search.cells[0].skip_home |= node.lost_home
    search.cells[0].skip_column |= node.lost_column
    for index in range(count):
        cell = search.cells[index]
        home = cell.home
        to_home, to_column = cell.to_home & ~cell.skip_home, cell.to_column & ~cell.skip_column
        # Moving a ghost never hurts, so nothing else need be tried.
        ghost = lowest(node.ghosts & (cell.to_column | cell.to_home & ~node.at_hand))
        if ghost:
            node.end_move, home, to_column, to_home = node.next_move, node.home, ghost, 0
        while to_home | to_column:
            card = lowest(to_home | to_column)
            if node.end_move == MAX_MOVES:
                return False
            goes_home = bool(card & to_home)
            if goes_home:
                to_home ^= card
            else:
                to_column ^= card
            worth = merit(search.deal, node, home, card, goes_home)
            if node.recycles == UNLIMITED:
                worth -= blame_for(search, card, goes_home)
            worth -= walk.guided * search.guide[2 * trailing_zeros(card) + goes_home]
            if walk.noise:
                worth += random_below(search, walk.noise)
            _insert(walk, node, card, home, goes_home, worth)
        if ghost:
            break
    return True


@hot_step
def random_below(search: Record, bound: int) -> int:
    """Knuth's 64-bit linear congruential generator."""
    search.random = search.random * 6364136223846793005 + 1442695040888963407
    return int((search.random >> 40 & 0xFFFF) * bound >> 16)


@hot_step
def _insert(walk: Record, node: Record, card: int, home: int, goes_home: bool, worth: int) -> None:
    moves = walk.moves
    index = node.end_move + 0
    node.end_move += 1
    while index > node.next_move and moves[index - 1].merit < worth:
        moves[index] = moves[index - 1]
        index -= 1
    move = moves[index]
    move.card, move.home, move.goes_home, move.merit = card, home, goes_home, worth

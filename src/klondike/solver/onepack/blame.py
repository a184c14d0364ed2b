"""What a walk teaches later ones, in any game: the moves that led it astray, or to a win."""

from klondike.kernels import step, trailing_zeros
from klondike.kernels.codes import Record

_BLAME = 80


@step
def blame_for(search: Record, card: int, goes_home: bool) -> int:
    return int(search.blame[2 * trailing_zeros(card) + goes_home])


@step
def stuck_at(walk: Record, since: int) -> int:
    """The depth of the deepest node that the walk has been under since that node count."""
    depth = walk.depth + 0
    while depth and walk.path[depth].entered > since:
        depth -= 1
    return int(depth)


@step
def blame_path(search: Record, walk: Record) -> None:
    """Blame the moves under which the walk spent its last third, and let older blame fade."""
    for index in range(len(search.blame)):
        search.blame[index] -= search.blame[index] + 31 >> 5
    for depth in range(stuck_at(walk, (walk.path[0].entered + 2 * search.nodes) // 3)):
        search.blame[_index(walk, depth)] += _BLAME


@step
def follow_path(search: Record, walk: Record) -> None:
    """The walk has won. Forgive its moves, and make their order the guide."""
    for index in range(len(search.guide)):
        search.guide[index] = 0 if walk.path[0].moved >> (index >> 1) & 1 else walk.depth
    for depth in range(walk.depth):
        cards = walk.path[depth + 1].moved & ~walk.path[depth].moved
        while cards:
            index = 2 * trailing_zeros(cards)
            search.guide[index] = search.guide[index + 1] = depth + 1
            cards &= cards - 1
        index = _index(walk, depth)
        search.guide[index], search.blame[index] = depth, search.blame[index] * 11 >> 4


@step
def _index(walk: Record, depth: int) -> int:
    move = walk.moves[walk.path[depth].next_move - 1]
    return int(2 * trailing_zeros(move.card) + move.goes_home)

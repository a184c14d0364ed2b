"""Where cards fit, and the moves between columns and foundations that can be undone.

Those moves never enter the search. A *cell* is one setting of the four foundations, and a node
stands for all the cells that such moves connect. Where cards do not come back, a node has as few
at home as it can, and stands for the cells that sending more of them leads to.
"""

from klondike.kernels import hot_step, popcount
from klondike.kernels.codes import Record
from klondike.kernels.masks import (
    ALL,
    KINGS,
    ONE_RANK,
    PACK,
    both,
    cards_of,
    due_home,
    either,
    heights_of,
    lowest,
    never_needed,
    outnumber,
    previous_in_suit,
    suit_of,
    tops_of,
)


@hot_step
def places(node: Record, home: int) -> tuple[int, int]:
    """The cards that have a place in a column, and those that a hop can bare if they show."""
    bare, has_space = with_room(node, home), _free_spaces(node, home) > 0
    if node.fills_a_space == KINGS:
        return bare >> ONE_RANK | (KINGS if has_space else 0), bare
    return (ALL, ALL) if has_space else (bare >> ONE_RANK, bare)


@hot_step
def _free_spaces(node: Record, home: int) -> int:
    """The empty columns, once every run that a card would take has left its own."""
    loose = node.moved & ~home & ~node.ghosts
    free = node.cleared - popcount(loose & KINGS)
    if node.fills_a_space != KINGS:
        showing, lying = loose | node.bases | node.moved & node.ghosts, loose << ONE_RANK
        free -= popcount(outnumber(lying, showing)) + popcount(both(lying) & ~either(showing))
    return int(free)


@hot_step
def with_room(node: Record, home: int) -> int:
    """The twins that could take one more card, spaces aside."""
    loose = node.moved & ~home & ~node.ghosts
    return cards_of(outnumber(loose | node.bases | node.moved & node.ghosts, loose << ONE_RANK))


@hot_step
def with_ghosts(node: Record, home: int) -> int:
    """The foundations once every ghost that can has joined them."""
    free = node.ghosts & (node.moved | node.at_hand)
    while due_home(home) & free:
        home |= due_home(home) & free
    return home


@hot_step
def flood(search: Record, node: Record, in_reach: int) -> int:
    """List the node's cells, each with the lasting moves that it allows, and count them."""
    cells = search.cells
    comes_back = search.deal.cards_come_back
    settled = never_needed(node.home) | search.deal.absent if comes_back else ALL
    count = _find_cell(search, 0, node.home, -1) + 1
    index = 0
    while index < count:
        cell = cells[index]
        home = cell.home
        placed, bare = places(node, home)
        due, tops = due_home(home), _real_tops(node, home) & ~settled
        cell.to_home = due & (node.bases & bare | in_reach | node.at_hand)
        cell.to_column = placed & (node.bases | in_reach | node.at_hand)
        if (cell.to_home | cell.to_column) & node.at_hand:
            if search.goal == PACK:
                cell.to_home &= ~node.at_hand | _wanted_home(node, home)
            others, served = tops, placed
            if node.fills_a_space != KINGS:
                # Any card in a column may be in a space, or want one, and so be glad of a place.
                others, served = tops | node.moved & ~home & ~node.ghosts, 0
            wanted = _wanted(node, others, due & ~bare, served)
            cell.to_column &= ~node.at_hand | node.ghosts | wanted
        # Clearing a column can wait until a king needs it.
        if placed & KINGS or not (node.buriers | in_reach | node.at_hand | tops) & KINGS:
            cell.to_column &= ~node.bases | node.buriers | node.ghosts
        # A move that takes a space, for its card or for a hop, may leave none for a card to return.
        room = ALL if node.fills_a_space == KINGS else with_room(node, home)
        either_way = cell.to_home & cell.to_column & (room | ~node.bases)
        if comes_back:
            cell.skip_column |= either_way
        else:
            cell.skip_home |= either_way
        neighbours = due & node.moved & bare | tops & placed
        while neighbours:
            card = lowest(neighbours)
            neighbours ^= card
            if card & home:
                after = home & ~(suit_of(card) & -card)
            else:
                after = with_ghosts(node, home | card)
                if search.goal < PACK and popcount(after) >= search.goal:
                    # The one time that such a move is searched: it ends the line.
                    cell.to_home |= card
            other = _find_cell(search, count, after, index)
            count = max(count, other + 1)
            if card & home:
                to_home, to_column = cell.to_home, cell.to_column
                if node.fills_a_space != KINGS and (
                    _free_spaces(node, home) + bool(card << ONE_RANK & room) < 2
                ):
                    twins = cards_of(either(card))
                    to_home &= ~node.bases | room & ~(twins << ONE_RANK)
                    to_column &= room >> ONE_RANK & ~twins
                cells[other].skip_home |= to_home
                cells[other].skip_column |= to_column
            elif not comes_back and (node.fills_a_space == KINGS or _free_spaces(node, home) > 1):
                cells[other].skip_home |= cell.to_home
                cells[other].skip_column |= cell.to_column
        index += 1
    return count


@hot_step
def _real_tops(node: Record, home: int) -> int:
    while tops_of(home) & node.ghosts:
        home ^= tops_of(home) & node.ghosts
    return tops_of(home)


@hot_step
def _wanted(node: Record, others: int, covered_but_due: int, placed: int) -> int:
    """The cards that would give another card a place, at once or through more cards at hand."""
    waiting = (node.bases | others | node.talon & ~node.at_hand) & ~placed
    pairs = either(waiting) << ONE_RANK | either(covered_but_due & (node.bases | node.moved))
    links = either(node.at_hand & ~placed)
    while (pairs & links) << ONE_RANK & ~pairs:
        pairs |= (pairs & links) << ONE_RANK
    return cards_of(pairs)


@hot_step
def _wanted_home(node: Record, home: int) -> int:
    """The cards that keep another from going home, with only cards at hand or ghosts between."""
    loose = node.moved & ~home & ~node.ghosts
    cards = previous_in_suit(node.bases | loose | node.talon & ~node.at_hand)
    links = node.at_hand | node.moved & node.ghosts
    while previous_in_suit(cards & links) & ~cards:
        cards |= previous_in_suit(cards & links)
    return cards


@hot_step
def _find_cell(search: Record, count: int, home: int, parent: int) -> int:
    """The index of the cell with these foundations. A new one goes after the `count` known."""
    heights = heights_of(home)
    index = int(search.cell_at[heights])
    if index < count and search.cells[index].home == home:
        return index
    cell = search.cells[count]
    cell.home, cell.parent = home, parent
    cell.skip_home = cell.skip_column = 0
    search.cell_at[heights] = count
    return count

"""The moves worth trying. Any talon card that draws can reach is taken in one move."""

from typing import Any

from klondike.engine.cards import KING
from klondike.kernels import step, trailing_zeros
from klondike.player.search.table import (
    ANY_NUMBER,
    FOUNDATION,
    MAX_COLUMNS,
    NO_CARD,
    NOWHERE,
    SUITS,
    TALON,
    UNSEEN_STOCK,
    Table,
    card_at_height,
    first_foundation,
    foundation_takes,
    is_joker,
    reach,
    reading,
    run_reading,
    wanted,
)

MAX_MOVES = 256

Found = Any
MOVE_FIELDS = [
    ("moves", "i1", (MAX_MOVES, 3)),
    ("move_count", "i8"),
    ("wanted", "i8", MAX_COLUMNS),
    ("safe_rank", "i8", SUITS),
]


@step
def list_moves(table: Table, found: Found) -> None:
    """Fill in the moves. One that cannot hurt is listed alone."""
    found.move_count = 0
    _find_safe_ranks(table, found)
    if _list_safe_move(table, found):
        return
    places = at_hand(table)
    # In any other game, taking a card changes which others can be reached.
    if table.draw == 1 and table.passes_left == ANY_NUMBER:
        safe = _next_safe_place(table, found, places)
        if safe != NOWHERE and (safe == table.cursor - 1 or not table.pass_cost):
            _add_moves_home(table, found, table.talon[safe], TALON, safe)
            return
        if safe != NOWHERE:
            # No plan draws past it.
            ahead, up_to = reach(table, table.cursor), (2 << safe) - 1
            places = ahead & up_to if ahead >> safe & 1 else ahead | up_to
    if table.known < table.talon_size:
        _add(found, UNSEEN_STOCK, UNSEEN_STOCK, 0)

    for column in range(table.width):
        found.wanted[column] = wanted(table, column)
    homeless = _list_column_moves(table, found)
    while places:
        place = trailing_zeros(places)
        places &= places - 1
        card = table.talon[place]
        homeless |= reading(table, card)
        _add_moves_home(table, found, card, TALON, place)
        _add_builds(table, found, reading(table, card), TALON, place)
    _list_take_backs(table, found, homeless)


@step
def at_hand(table: Table) -> int:
    """A mask of the talon's places that draws can reach without showing a new card."""
    may_recycle = table.passes_left and table.known == table.talon_size
    return reach(table, table.cursor) | (reach(table, 0) if may_recycle else 0)


@step
def _find_safe_ranks(table: Table, found: Found) -> None:
    """Blake and Gent's rule: by suit, the highest rank that no column can need."""
    for suit in range(SUITS):
        found.safe_rank[suit] = KING
    for foundation in range(table.foundations):
        last_lap = max(table.heights[foundation] - (table.full_height - KING), 0)
        for suit in range(SUITS):
            rank = last_lap + table.safe_lags[suit ^ table.suits[foundation]]
            found.safe_rank[suit] = min(found.safe_rank[suit], rank)


@step
def is_safe(found: Found, card: int) -> bool:
    """In the table whose moves were listed last."""
    return bool(0 < card >> 2 <= found.safe_rank[card & 3])


@step
def _list_safe_move(table: Table, found: Found) -> bool:
    for column in range(table.width):
        if table.lengths[column]:
            card = table.face_up[column, table.lengths[column] - 1]
            if is_safe(found, card):
                _add_moves_home(table, found, card, column, 1)
                if found.move_count:
                    return True
    return False


@step
def _next_safe_place(table: Table, found: Found, places: int) -> int:
    """Of the talon's cards that can go home safely, the first to come by."""
    first = NOWHERE
    for place in range(table.known):
        card = table.talon[place]
        if places >> place & 1 and is_safe(found, card):
            is_ahead = place >= table.cursor - 1
            if (is_ahead or first == NOWHERE) and first_foundation(table, card) != NOWHERE:
                first = place
                if is_ahead:
                    break
    return first


@step
def _list_column_moves(table: Table, found: Found) -> int:
    """Returns the readings of the whole runs, which a card taken back could serve."""
    bases = anywhere = 0
    for column in range(table.width):
        anywhere |= found.wanted[column]
    for column in range(table.width):
        length = table.lengths[column]
        if length:
            _add_moves_home(table, found, table.face_up[column, length - 1], column, 1)
        for start in range(length):
            head = run_reading(table, column, start)
            if start == 0:
                bases |= head
            if head & anywhere and (
                start == 0 or first_foundation(table, table.face_up[column, start - 1]) != NOWHERE
            ):
                _add_builds(table, found, head, column, length - start)
    return bases


@step
def _list_take_backs(table: Table, found: Found, homeless: int) -> None:
    """A card comes back only for another to go on it, which may have come back too."""
    for foundation in range(table.foundations):
        card = may_come_back(table, foundation)
        if card != NO_CARD:
            homeless |= reading(table, card) & homeless << table.rank_step
    for foundation in range(table.foundations):
        card = may_come_back(table, foundation)
        useful = card != NO_CARD and reading(table, card) & homeless << table.rank_step
        if useful and not is_safe(found, card):
            _add_builds(table, found, reading(table, card), FOUNDATION + foundation, 1)


@step
def may_come_back(table: Table, foundation: int) -> int:
    """The foundation's top card, unless the player never takes it back."""
    height = table.heights[foundation] + 0
    if not height or not table.cards_come_back or table.joker_piles >> foundation & 1:
        return NO_CARD
    return card_at_height(table, foundation, height)


@step
def _add_moves_home(table: Table, found: Found, card: int, source: int, detail: int) -> None:
    for foundation in range(table.foundations):
        if foundation_takes(table, foundation, card):
            _add(found, source, FOUNDATION + foundation, detail)
            if not is_joker(card):
                return


@step
def _add_builds(table: Table, found: Found, head: int, source: int, detail: int) -> None:
    """Of several columns that want the same cards, only the first is tried."""
    alone = source < FOUNDATION and detail == table.lengths[source] and not table.hidden[source]
    empty_tried, tried = alone, 0
    for column in range(table.width):
        if column == source or not found.wanted[column] & head:
            continue
        if table.lengths[column] == 0:
            if not empty_tried:
                _add(found, source, column, detail)
            empty_tried = True
        elif found.wanted[column] & ~tried:
            tried |= found.wanted[column]
            _add(found, source, column, detail)


@step
def _add(found: Found, source: int, target: int, detail: int) -> None:
    move = found.moves[min(found.move_count, MAX_MOVES - 1)]
    move[0], move[1], move[2] = source, target, detail
    found.move_count = min(found.move_count + 1, MAX_MOVES)

"""What the player knows of a position, as a record that kernels can copy and change.

Cards and their *readings* are those of `kernels/board.py`. The board itself has no room for unseen
cards, and the network reads columns faster as arrays. The *talon* is the waste followed by the
stock, and the *cursor* is the size of the waste.
"""

from typing import Any

import numpy as np

from klondike.engine.cards import KING
from klondike.kernels import step
from klondike.kernels.talon import draws_between

SUITS = 4
"""Also the difference between a card's code and that of the next in its suit."""
CARD_CODES = SUITS * (KING + 1)
NO_CARD = 1
"""A code of rank 0 that no joker has."""

MAX_COLUMNS = 9
MAX_FOUNDATIONS = 8
MAX_TALON = 59
MOST_CARDS = 104
RULE_ROWS = 5
ANY_NUMBER = -1
NOWHERE = -1

CHILD_LAG, GRANDCHILD_LAG = 2, 3
"""By how many ranks the foundations of the cards that could be built on a safe card may trail."""
TAKE_BACK_COST = 3
"""In moves: its own, the one that undoes it, and one for the five points lost."""

# A move's piles: columns count from 0, foundations from FOUNDATION.
FOUNDATION = 16
TALON = 32
UNSEEN_STOCK = 33

Table = Any
TABLE = np.dtype(
    [
        # The rules.
        ("width", "i1"),
        ("foundations", "i1"),
        ("suits", "i1", MAX_FOUNDATIONS),
        ("full_height", "i1"),
        ("pack_size", "i1"),
        ("draw", "i1"),
        ("jokers", "?"),
        ("cards_come_back", "?"),
        ("rank_step", "i1"),
        ("reading_bits", "u1", CARD_CODES),
        ("joker_readings", "i8", 2),
        ("joker_suits", "i1", 2),  # masks of the suits whose foundations take each joker
        ("empty_takes", "i8"),
        # Suits are related by the exclusive or of their codes.
        ("parent_suits", "u1", 2),  # from a card's suit to those that it lies on
        ("like_suit", "u1"),  # from each of those two to one more, or 0
        ("safe_lags", "i1", SUITS),  # how far a foundation may trail a card that is safe at home
        ("rule_rows", "u2", RULE_ROWS),  # the rules as the network sees them
        ("for_cards", "?"),  # every card home pays, not only a win
        ("pass_cost", "i1"),  # in moves; 0 where passes have no price
        # The cards.
        ("face_up", "i1", (MAX_COLUMNS, KING)),
        ("lengths", "i1", MAX_COLUMNS),
        ("hidden", "i1", MAX_COLUMNS),
        ("heights", "i1", MAX_FOUNDATIONS),
        ("stood_in", "i2", 4),  # by foundation, the ranks that a joker stands for
        ("joker_piles", "i1"),  # a mask of the foundations that hold a joker
        ("home", "i1"),
        ("talon", "i1", MAX_TALON),
        ("talon_size", "i1"),
        ("known", "i1"),  # how many cards at the start of the talon have been seen
        ("cursor", "i1"),
        ("passes_left", "i1"),
        ("unseen", "i1", CARD_CODES),
        ("unseen_count", "i1"),
        ("uncovered", "i1"),  # the column whose card is about to turn up
        ("drawing_on", "?"),  # a look through the stock has begun, and only its cards may end it
        # Its place in a search.
        ("move", "i1", 3),  # source, target, and the run's size or the place in the talon
        ("idle", "i1"),
        ("depth", "i2"),
        ("unused", "i2"),  # a mask of the columns in which a place was made and is not yet used
        ("parent", "i4"),
        ("passed_over", "i4"),  # the ways to show a card that were open before this move
        ("spent", "i4"),  # the cost of the moves so far, counted in moves
        ("handicap", "f4"),  # log-odds, for moves that could have waited
        ("value", "f8"),  # the payoff expected
        ("cost", "f8"),  # the cost expected of a win, `spent` included
        ("priority", "f8"),
    ],
    align=True,
)


@step
def is_joker(card: int) -> bool:
    return card < SUITS


@step
def reading(table: Table, card: int) -> int:
    if is_joker(card):
        return int(table.joker_readings[card >> 1])
    return 1 << int(table.reading_bits[card])


@step
def run_reading(table: Table, column: int, start: int) -> int:
    """What the first card of a column's run may be read as."""
    mask = -1
    for place in range(start, table.lengths[column]):
        card = table.face_up[column, place]
        mask &= reading(table, card) << table.rank_step * (place - start)
        if not is_joker(card):
            break
    return mask


@step
def wanted(table: Table, column: int) -> int:
    """The readings that a column takes."""
    length = table.lengths[column]
    if length == 0:
        return 0 if table.hidden[column] else int(table.empty_takes)
    mask = -1
    for depth in range(1, length + 1):
        card = table.face_up[column, length - depth]
        mask &= reading(table, card) >> table.rank_step * depth
        if not is_joker(card):
            break
    return mask


@step
def card_at_height(table: Table, foundation: int, height: int) -> int:
    return int(SUITS * ((height - 1) % KING + 1) + table.suits[foundation])


@step
def foundation_takes(table: Table, foundation: int, card: int) -> bool:
    if is_joker(card):
        return bool(table.joker_suits[card >> 1] >> table.suits[foundation] & 1)
    if card & 3 != table.suits[foundation]:
        return False
    rank = card >> 2
    if table.jokers and table.stood_in[foundation] >> rank & 1:
        return True
    height: int = table.heights[foundation]
    return height < table.full_height and rank == height % KING + 1


@step
def first_foundation(table: Table, card: int) -> int:
    for foundation in range(table.foundations):
        if foundation_takes(table, foundation, card):
            return foundation
    return NOWHERE


@step
def reach(table: Table, cursor: int) -> int:
    """A mask of the talon's places that come to the top of the waste, drawing on from `cursor`."""
    mask = (1 << table.talon_size) >> 1
    place = cursor - 1 if cursor else table.draw - 1
    while place < table.talon_size:
        mask |= 1 << place
        place += table.draw
    return int(mask & ((1 << table.known) - 1))


@step
def awaits_card(table: Table) -> bool:
    """Whether the last move shows a card that is not known yet."""
    return bool(table.uncovered != NOWHERE or table.cursor > table.known)


@step
def has_stock_to_see(table: Table) -> bool:
    """Whether part of the stock is unseen, and can be looked through without using up a pass."""
    return bool(table.known < table.talon_size and table.passes_left == ANY_NUMBER)


@step
def show(table: Table, card: int) -> None:
    """Name the next card that the table awaits."""
    table.unseen[card] -= 1
    table.unseen_count -= 1
    if table.uncovered != NOWHERE:
        table.hidden[table.uncovered] -= 1
        _put(table, table.uncovered, card)
        table.uncovered = NOWHERE
        for column in range(table.width):
            if table.hidden[column] and not table.lengths[column]:
                table.uncovered = column
    else:
        table.talon[table.known] = card
        table.known += 1


@step
def free_cursor(table: Table) -> int:
    """One cursor for all tables that differ only by draws that put no card out of reach."""
    free = table.passes_left == ANY_NUMBER and table.known == table.talon_size
    in_step = table.cursor % table.draw == 0 or table.cursor == table.talon_size
    return 0 if free and in_step else int(table.cursor)


@step
def play(table: Table, source: int, target: int, detail: int) -> None:
    """Make a move. Moving part of a run also sends home the card that it lay on.

    A move home costs nothing, since every card must make one. Nor does one from the waste to a
    column, which earns five points.
    """
    if source == UNSEEN_STOCK:
        while table.cursor <= table.known:
            table.cursor = min(table.cursor + table.draw, table.talon_size)
            table.spent += 1
    elif source == TALON:
        _put(table, target, _take_from_talon(table, detail))
    elif source >= FOUNDATION:
        foundation = source - FOUNDATION
        _put(table, target, card_at_height(table, foundation, table.heights[foundation] + 0))
        table.heights[foundation] -= 1
        table.home -= 1
        table.spent += TAKE_BACK_COST
    else:
        table.spent += target < FOUNDATION
        left = table.lengths[source] - detail
        for place in range(left, left + detail):
            _put(table, target, table.face_up[source, place])
        if left and target < FOUNDATION:
            left -= 1
            freed = table.face_up[source, left]
            _put(table, FOUNDATION + first_foundation(table, freed), freed)
        table.lengths[source] = left
        if left == 0 and table.hidden[source]:
            table.uncovered = source


@step
def _take_from_talon(table: Table, place: int) -> int:
    size, waste = table.talon_size + 0, table.cursor + 0
    draws, recycles = draws_between(table.draw + 0, size, waste, place + 1, table.passes_left + 0)
    table.spent += draws + recycles * (1 + table.pass_cost)
    if table.passes_left > 0:
        table.passes_left -= recycles
    card: int = table.talon[place]
    table.talon_size -= 1
    table.known -= 1
    for later in range(place, table.known):
        table.talon[later] = table.talon[later + 1]
    table.cursor = place
    return card


@step
def _put(table: Table, pile: int, card: int) -> None:
    if pile < FOUNDATION:
        table.face_up[pile, table.lengths[pile]] = card
        table.lengths[pile] += 1
        return
    foundation, rank = pile - FOUNDATION, card >> 2
    table.home += 1
    if is_joker(card):
        table.joker_piles |= 1 << foundation
        if table.heights[foundation] < KING:
            table.heights[foundation] += 1
            table.stood_in[foundation] |= 1 << table.heights[foundation]
    elif table.jokers and table.stood_in[foundation] >> rank & 1:
        table.stood_in[foundation] ^= 1 << rank
    else:
        table.heights[foundation] += 1


@step
def fingerprint(table: Table) -> int:
    """A hash that ignores which of two twins a run lies on, since it can hop between them."""
    key: int = free_cursor(table) + 64 * table.passes_left
    for place in range(table.known):
        key = key * 1_000_003 + table.talon[place]
    for foundation in range(table.foundations):
        key = key * 1_000_003 + table.heights[foundation]
    for column in range(table.width):
        base = table.face_up[column, 0] if table.lengths[column] else NO_CARD
        key = key * 1_000_003 + base + (CARD_CODES * table.lengths[column] if table.jokers else 0)
    return int((key * 1_000_003 + table.home) * 0x2545F4914F6CDD1D)

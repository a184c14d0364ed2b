"""A table as the network sees it: for each card not yet home, the rows of weights that apply.

A card is described by where it lies and where its neighbours lie: its twin, the cards that it
goes on, those that go on it, and the one before it in its suit. No row names a suit, so what is
learned about one suit holds for all. Changing anything here needs new weights.
"""

from typing import Any

import numpy as np

from klondike.engine.cards import KING
from klondike.kernels import hot_step, step
from klondike.player.search.table import (
    ANY_NUMBER,
    CARD_CODES,
    MAX_COLUMNS,
    MAX_TALON,
    MOST_CARDS,
    NOWHERE,
    RULE_ROWS,
    SUITS,
    Table,
    card_at_height,
    free_cursor,
    is_joker,
    reading,
    wanted,
)
from klondike.player.search.vectors import WIDTH

# Here a joker has rank 15, so that the ranks 0, 14 and 16 can stand for missing neighbours.
_RANKS = 16
_JOKERS = SUITS * (_RANKS - 1)
_CODES = SUITS * (_RANKS + 1)
_NEVER = 255

# Where a card lies, from the handiest place to the least handy.
IN_COLUMN, IN_TALON, IN_LAST_PASS = 0, 10, 34
UNSEEN, GONE, NO_NEIGHBOUR, EMPTY_COLUMN, PLACES = range(40, 45)
# The same in broad terms.
BUILT, BLOCKING, WAITING, MISSING, KINDS = range(5)

NO_PARENT = 6
EASES = 3 * (NO_PARENT + 1)
LEVERS = 4
GAP_CONTENTS = 20
DEPTHS = 64
TALON_DEPTHS = 24
NOT_IN_TALON, NOTHING_NEXT, NEXT_UNSEEN = 3 * EASES, 4 * EASES - 1, 4 * EASES

_group_ends = [0]


def _group(size: int) -> int:
    """Set aside so many rows of weights, and return the first."""
    _group_ends.append(_group_ends[-1] + size)
    return _group_ends[-2]


OWN_PLACE = _group(PLACES)
TWIN_PLACE = _group(PLACES)
PARENT_PLACE = _group(PLACES)
CHILD_PLACE = _group(PLACES)
PREVIOUS_PLACE = _group(PLACES)
OWN_RANK = _group(KINDS * _RANKS)
OWN_GAP = _group(KINDS * KING)
GAP_CONTENT = _group(GAP_CONTENTS)
OWN_EASE = _group((KINDS + LEVERS) * EASES)
DEPTH = _group(DEPTHS)
NEXT_CARD = _group(NEXT_UNSEEN + 1)
NEXT_BUT_ONE = _group(NEXT_UNSEEN + 1)
GOAL = _group(4)
PACK = _group(6)
WILD_CARDS = _group(3)
PARENT_COUNT = _group(3)
HOUSE_RULES = _group(8)
PASSES = _group(10)
HIDDEN = _group(37)
UNSEEN_STOCK_SIZE = _group(25)
UNCOVERED = _group(11)
COLUMN = _group(3 * MAX_COLUMNS)
TALON_SIZE = _group(32)
ORDER = _group(1 + 5 * 3 * 6)
STOCK_SIZE = _group(25)
COST_OUTPUT = _group(1)
MIXING = _group(WIDTH)
OUTPUT = _group(1)
ROWS = _group_ends[-1]

# A card's slots, each of which names one row.
_PLACE, _RANK, _GAP, _EASE, _GAP_CONTENT, _TWIN, _PREVIOUS, _ORDER = range(8)
_PARENT, _OTHER_PARENT, _DEPTH, _NEXT, _NEXT_BUT_ONE, _CHILD, _OTHER_CHILD, CARD_ROWS = range(8, 16)
CONTEXT_ROWS = RULE_ROWS + 4
TABLE_ROWS = 2
"""Besides one for each column."""

Features = Any
FEATURE_FIELDS = [
    ("card_rows", "u2", (MOST_CARDS, CARD_ROWS + 1)),
    ("card_count", "i8"),
    ("context_rows", "u2", CONTEXT_ROWS),  # added to every card's rows
    ("table_rows", "u2", MAX_COLUMNS + TABLE_ROWS),  # added after the cards are summed
    ("card_of", "u1", MOST_CARDS),
    ("place", "u1", _CODES),  # of the handiest copy
    ("host_place", "u1", _CODES),  # of the handiest card that serves as this one in a column
    ("gap", "u1", _CODES),  # cards that must go home first
    ("gap_content", "u1", _CODES),
    ("ease", "u1", _CODES),
    ("talon_cost", "u1", _CODES),
    ("host_cost", "u1", _CODES),  # of bringing it from the talon to a column
    ("turn", "u1", _CODES),  # how many talon cards come up before it
    ("packet_depth", "u1", MAX_TALON),
]


@step
def describe(table: Table, out: Features) -> None:
    out.card_count = 0
    for card in range(_CODES):
        out.place[card] = GONE
        out.talon_cost[card] = out.host_cost[card] = NO_PARENT
        out.turn[card] = _NEVER
        out.gap[card] = KING - 1
        out.gap_content[card] = GAP_CONTENTS - 1
    open_to = _place_columns(table, out)
    first_in_talon = out.card_count
    # Where passes are free, draws that lose nothing must not show.
    cursor = table.cursor if table.pass_cost else free_cursor(table)
    _place_talon(table, out, open_to, cursor)
    for card in range(CARD_CODES):
        for _ in range(table.unseen[card]):
            rows = out.card_rows[out.card_count]
            _add_card(out, card, UNSEEN, MISSING)
            rows[_DEPTH] = DEPTH + DEPTHS - 1
            rows[_NEXT], rows[_NEXT_BUT_ONE] = NEXT_CARD + NEXT_UNSEEN, NEXT_BUT_ONE + NEXT_UNSEEN
    _measure_gaps(table, out)
    _measure_ease(table, out, open_to)
    _describe_neighbours(table, out)
    _describe_talon(table, out, first_in_talon, cursor)
    _describe_table(table, out, cursor)


@hot_step
def _add_card(out: Features, card: int, place: int, kind: int) -> int:
    """Returns the card's code in the arrays of features."""
    code = np.uint8(card + _JOKERS if is_joker(card) else card)
    rows = out.card_rows[out.card_count]
    out.card_of[out.card_count] = code
    out.card_count += 1
    out.place[code] = min(out.place[code], place)
    rows[_PLACE] = OWN_PLACE + place
    rows[_RANK] = OWN_RANK + kind * _RANKS + (code >> 2)
    rows[_GAP] = OWN_GAP + kind * KING
    rows[_EASE] = OWN_EASE + kind * EASES
    rows[_ORDER] = ORDER
    return int(code)


@step
def _place_columns(table: Table, out: Features) -> int:
    """Returns the readings that some column takes."""
    open_to, above_king = 0, NO_NEIGHBOUR
    for column in range(table.width):
        length, hidden = table.lengths[column], table.hidden[column]
        open_to |= wanted(table, column)
        if length == 0 and hidden == 0:
            above_king = EMPTY_COLUMN
        for index in range(length):
            # On another card, on the table, or on one, two to three, or more face-down cards.
            footing = 0 if index else 1 if hidden == 0 else 2 + min(hidden // 2, 2)
            place = IN_COLUMN + footing + (5 if index < length - 1 else 0)
            kind = BLOCKING if footing > 1 else BUILT
            rows = out.card_rows[out.card_count]
            _add_card(out, table.face_up[column, index], place, kind)
            rows[_DEPTH] = DEPTH + TALON_DEPTHS + 4 * hidden + min(length - 1 - index, 3)
            rows[_NEXT] = NEXT_CARD + NOT_IN_TALON + min(index, 3)
            rows[_NEXT_BUT_ONE] = NEXT_BUT_ONE + NOT_IN_TALON + (length if index == 0 else 0)
    for suit in range(SUITS):
        out.place[suit] = out.place[_JOKERS + SUITS + suit] = NO_NEIGHBOUR
        out.place[CARD_CODES + suit] = above_king
    return open_to


@step
def _place_talon(table: Table, out: Features, open_to: int, cursor: int) -> None:
    """A *lever* is an earlier card that can be played now, which would regroup those after it."""
    next_home = 0
    for foundation in range(table.foundations):
        next_home |= 1 << card_at_height(table, foundation, table.heights[foundation] + 1)
    levers, last, top = 0, table.talon_size - 1, free_cursor(table) - 1
    next_pass = table.draw - 1
    this_pass = top if top >= 0 else next_pass
    for index in range(table.known):
        card = table.talon[index]
        if index > next_pass:
            next_pass += table.draw
        if index > this_pass:
            this_pass += table.draw
        # The cards that lie on it when it is turned, next pass and this one (3: it is buried).
        later = min(min(next_pass, last) - index, 2)
        now = min(min(this_pass, last) - index, 2) if index >= top else 3
        if table.passes_left:
            place = IN_TALON + 8 * later + 2 * now + (levers == 0)
        else:
            later = min(now, 2)
            place = IN_LAST_PASS + (now if now < 3 else 3 + min((this_pass - index) // 2, 2))
        rows = out.card_rows[out.card_count]
        code = np.uint8(_add_card(out, card, place, WAITING))
        rows[_EASE] = OWN_EASE + (KINDS + min(levers, LEVERS - 1)) * EASES
        rows[_DEPTH] = DEPTH + min(index, TALON_DEPTHS - 1)
        out.packet_depth[index] = later
        out.turn[code] = min(out.turn[code], index + MAX_TALON * (index < cursor - 1))
        at_hand = later == 0 or now == 0
        out.talon_cost[code] = min(out.talon_cost[code], 1 if at_hand else 2 if levers else 3)
        if at_hand and (reading(table, card) & open_to or next_home >> card & 1):
            levers += 1


@step
def _measure_gaps(table: Table, out: Features) -> None:
    """The cards that must go home before each one, and how many are unseen or out of reach."""
    for foundation in range(table.foundations):
        suit, height = table.suits[foundation], table.heights[foundation]
        unseen = awkward = 0
        rank = height % KING
        for gap in range(min(table.full_height - height, KING)):
            rank = rank + 1 if rank < KING else 1
            card = np.uint8(SUITS * rank + suit)
            if gap <= out.gap[card]:
                out.gap[card] = gap
                out.gap_content[card] = 4 * min(unseen, 4) + min(awkward, 3)
            unseen += out.place[card] == UNSEEN
            awkward += 1 < out.talon_cost[card] < NO_PARENT
        if table.jokers:
            for rank in range(1, _RANKS):
                if rank > KING or table.stood_in[foundation] >> rank & 1:
                    out.gap[SUITS * rank + suit] = out.gap_content[SUITS * rank + suit] = 0


@step
def _measure_ease(table: Table, out: Features, open_to: int) -> None:
    """How much talon play would give a card a place in a column, and whether it could go home."""
    one, other, like = table.parent_suits[0], table.parent_suits[1], table.like_suit
    for code in range(CARD_CODES - 1, SUITS - 1, -1):
        card, above = np.uint8(code), np.uint8(code + SUITS)
        cost = min(out.host_cost[above ^ one], out.host_cost[above ^ other])
        if like:
            cost = min(cost, out.host_cost[above ^ one ^ like], out.host_cost[above ^ other ^ like])
        cost *= ~open_to >> table.reading_bits[card] & 1
        out.ease[card] = 3 * cost + (out.gap[card] > 0) + (out.gap_content[card] >= 4)
        lacking = (cost == NO_PARENT) | (out.talon_cost[card] == NO_PARENT)
        out.host_cost[card] = min(cost + out.talon_cost[card], NO_PARENT - 1) + lacking


@step
def _describe_neighbours(table: Table, out: Features) -> None:
    one, other, places = table.parent_suits[0], table.parent_suits[1], out.place
    if table.like_suit:
        places = out.host_place
        for code in range(_CODES):
            places[code] = min(out.place[code], out.place[code ^ table.like_suit])
    for index in range(out.card_count):
        card, rows = out.card_of[index], out.card_rows[index]
        above, below = np.uint8(card + SUITS), np.uint8(card - SUITS)
        rows[_GAP] += out.gap[card]
        rows[_EASE] += out.ease[card]
        rows[_GAP_CONTENT] = GAP_CONTENT + out.gap_content[card]
        rows[_TWIN] = TWIN_PLACE + out.place[card ^ one ^ other]
        rows[_PREVIOUS] = PREVIOUS_PLACE + out.place[below]
        rows[_PARENT] = PARENT_PLACE + places[above ^ one]
        rows[_OTHER_PARENT] = PARENT_PLACE + places[above ^ other]
        rows[_CHILD] = CHILD_PLACE + places[below ^ one]
        rows[_OTHER_CHILD] = CHILD_PLACE + places[below ^ other]


@step
def _describe_talon(table: Table, out: Features, first: int, cursor: int) -> None:
    """For each card, how easily the next two can be played, and whether it comes up too soon."""
    for index in range(table.known):
        at = first + index
        card, rows, depth = out.card_of[at], out.card_rows[at], out.packet_depth[index]
        rows[_NEXT], rows[_NEXT_BUT_ONE] = NEXT_CARD + NOTHING_NEXT, NEXT_BUT_ONE + NOTHING_NEXT
        if index + 1 < table.known:
            rows[_NEXT] = NEXT_CARD + depth * EASES + out.ease[out.card_of[at + 1]]
        if index + 2 < table.known:
            rows[_NEXT_BUT_ONE] = NEXT_BUT_ONE + depth * EASES + out.ease[out.card_of[at + 2]]

        # Whether the cards that it needs come up before it, after it, or not at all.
        turn, previous = out.turn[card], out.turn[np.uint8(card - SUITS)]
        one = out.turn[np.uint8(card + SUITS) ^ table.parent_suits[0]]
        other = out.turn[np.uint8(card + SUITS) ^ table.parent_suits[1]]
        earlier = (one < turn) + (other < turn)
        later = ((one > turn) & (one < _NEVER)) | ((other > turn) & (other < _NEVER))
        way_home = (previous < turn) + (previous < _NEVER)
        covers = cursor - 1 - index
        buried = (covers > 0) + (covers > 1) + (covers > 3) + (covers > 7)
        rows[_ORDER] = ORDER + 1 + 18 * buried + 6 * way_home + 2 * earlier + later


@step
def _describe_table(table: Table, out: Features, cursor: int) -> None:
    hidden = 0
    for column in range(table.width):
        hidden += table.hidden[column]
        length = table.lengths[column]
        state = 0 if length == 0 else 1 if table.face_up[column, 0] >> 2 == KING else 2
        out.table_rows[column] = COLUMN + 3 * table.hidden[column] + state
    out.table_rows[table.width] = TALON_SIZE + min(table.talon_size, 31)
    out.table_rows[table.width + 1] = STOCK_SIZE + min(table.talon_size - cursor, 24)
    passes = 4 if table.passes_left == ANY_NUMBER else min(table.passes_left, 3)
    awaited = 10 if table.cursor > table.known else 0
    if table.uncovered != NOWHERE:
        awaited = table.hidden[table.uncovered]
    rows = out.context_rows
    rows[0] = PASSES + 2 * passes + (table.draw == 1)
    rows[1] = HIDDEN + hidden
    rows[2] = UNSEEN_STOCK_SIZE + min(table.talon_size - table.known, 24)
    rows[3] = UNCOVERED + awaited
    for index in range(RULE_ROWS):
        rows[4 + index] = table.rule_rows[index]

"""The records that the kernels work on, and how a position becomes them."""

from functools import cache
from typing import Any

import numpy as np

from klondike.engine.cards import JOKERS, RANK
from klondike.engine.position import Position
from klondike.kernels.codes import SUIT_CODE, UNLIMITED, Record, recycles_left
from klondike.kernels.masks import ALL, KINGS, card_place

STOCK_SLOTS = 26
"""The last two are for a pack with jokers, where both may lie in the columns."""
ALL_SLOTS = (1 << STOCK_SLOTS) - 1
COUNT_BITS = 3
MAX_DEPTH = 54
"""Each move of the search takes one of 52 cards from where it was dealt."""
MAX_CELLS = 14**4
MAX_MOVES = 1 << 13

DEAL = np.dtype(
    [
        ("dealt", "i8", 7 * 8),  # at 8 * column + n: the top card of n dealt ones, or 0 for a joker
        ("slot_card", "i8", STOCK_SLOTS),  # the waste from its bottom, then the stock
        ("origin", "i1", 56),  # by card: its column or its slot
        ("absent", "i8"),  # the suits that `half` lacks: home from the start
        ("draw", "i8"),
        ("cards_come_back", "i8"),
        ("turned", "i2", (8, 256)),  # see _turned_tops
    ],
    align=True,
)

NODE = np.dtype(
    [
        ("counts", "i8"),  # dealt cards left in each column
        ("bases", "i8"),  # the face-up card on top of each column's dealt cards
        ("buriers", "i8"),  # the bases that have cards under them
        ("cleared", "i8"),  # how many columns have no dealt card left
        ("moved", "i8"),  # cards that have left their dealt place or the talon
        ("home", "i8"),
        ("talon", "i8"),  # the cards still in the stock or the waste,
        ("stock", "i8"),  # and their slots
        ("ordered", "i8"),  # slots where the order of drawing matters
        ("at_hand", "i8"),  # the talon's cards in the other slots: they can be had at any time
        ("cut", "i8"),  # slots below this are in the waste
        ("recycles", "i8"),
        ("ghosts", "i8"),  # see knots.py; none in the real game
        ("fills_a_space", "i8"),  # the kings, or every card
        ("untried", "i8"),  # ordered slots that may be taken next: in this pass, then the next
        ("lost_home", "i8"),  # cards known to lose if they go home now,
        ("lost_column", "i8"),  # or to a column
        ("next_move", "i4"),
        ("end_move", "i4"),
        ("entered", "i8"),  # the search's node count on arrival
    ]
)

CELL = np.dtype(
    [
        ("home", "i8"),
        ("parent", "i8"),
        ("to_home", "i8"),
        ("to_column", "i8"),
        ("skip_home", "i8"),  # the moves whose result another move leads to as well
        ("skip_column", "i8"),
    ]
)

MOVE = np.dtype([("card", "i8"), ("home", "i8"), ("merit", "i4"), ("goes_home", "?")], align=True)

WALK = np.dtype(
    [
        ("game", "i8"),  # 0 for the real game, and a new number for each easier one
        ("noise", "i8"),
        ("guided", "i8"),  # how closely it follows the search's guide
        ("depth", "i8"),
        ("entries", "i8"),
        ("path", NODE, MAX_DEPTH),
        ("moves", MOVE, MAX_MOVES),
    ],
    align=True,
)

KNOT = np.dtype(
    [
        ("cards", "i8"),
        ("depth", "i8"),  # where on the real walk's path its game starts
        ("phase", "i8"),
        ("tests", "i8"),  # how many long searches it has had
        ("suspects", "i8"),  # the cards that may yet join it, or leave it
        ("won_with", "i8"),  # a larger set of cards with which the game is still easy to win
        ("group_size", "i8"),
    ]
)

ROUND = np.dtype(
    [
        ("phase", "i8"),
        ("end", "i8"),  # the node count at which the phase ends
        ("effort", "i8"),  # nodes for this round's long walk
        ("dives", "i8"),  # the short walks to make before it
        ("checked", "i8"),  # the node count when the walk's path was last checked,
        ("next_check", "i8"),  # and when it is next
        ("knot", KNOT),  # of the whole game,
        ("local", KNOT),  # and of a place on that path
    ]
)

SEARCH = np.dtype(
    [
        ("deal", DEAL),
        ("start", NODE, 1),
        ("node_limit", "i8"),
        ("goal", "i8"),  # so many cards at home count as a win, the absent ones included
        ("games", "i8"),  # how many easier ones have been searched
        ("round", ROUND),  # from here on, what a search changes
        ("nodes", "i8"),
        ("random", "i8"),
        ("blame", "i4", 2 * 52),  # by card, and whether it goes home
        ("guide", "i4", 2 * 52),  # likewise: how late that move came in the last easier win
        ("real", WALK),
        ("easier", WALK),
        ("cell_at", "u2", 1 << 16),  # by heights; believed only if that cell agrees
        ("cells", CELL, MAX_CELLS),
    ],
    align=True,
)
_ROUND_AT, _REAL_AT, _EASIER_AT, _PATH_AT = (
    dict(record.fields or {})[name][1]
    for record, name in ((SEARCH, "round"), (SEARCH, "real"), (SEARCH, "easier"), (WALK, "path"))
)

_PLACE = {card: card_place(rank, SUIT_CODE[card[1]]) for card, rank in RANK.items() if rank}
BIT = {card: 1 << place for card, place in _PLACE.items()}
CARD_AT = {place: card for card, place in _PLACE.items()}


def progress_of(searches: Any) -> tuple[Any, Any]:
    """The bytes of an array of one SEARCH that hold its progress, and start as zeros.

    Its stacks and cells need no clearing, which would outlast an easy deal's search.
    """
    raw = searches.view(np.uint8)
    return raw[_ROUND_AT : _REAL_AT + _PATH_AT], raw[_EASIER_AT : _EASIER_AT + _PATH_AT]


def load(position: Position, deal: Record) -> tuple[int, ...]:
    """Fill in the deal, and return the fields of the position's node."""
    dealt = [0] * 56
    origin = [0] * 56
    counts = bases = buriers = moved = 0
    cleared = len(position.columns)
    fills_a_space = ALL if position.rules.facts.any_card_fills_a_space else KINGS
    for column, (hidden, face_up) in enumerate(zip(position.hidden, position.columns, strict=True)):
        # A card at the very bottom that could have been moved there is as free as one that was.
        is_fixed = hidden or (face_up and not BIT[face_up[0]] & fills_a_space)
        fixed = hidden + face_up[:1] if is_fixed else ()
        for card in face_up[bool(fixed) :]:
            moved |= BIT[card]
        for place, card in enumerate(fixed, 8 * column + 1):
            if RANK[card]:
                dealt[place], origin[_PLACE[card]] = BIT[card], column
        if fixed:
            cleared -= 1
            counts |= len(fixed) << COUNT_BITS * column
            bases |= BIT[fixed[-1]]
            buriers |= BIT[fixed[-1]] if hidden else 0
    slot_cards = [0] * STOCK_SLOTS
    for slot, card in enumerate(position.waste + position.stock):
        origin[_PLACE[card]], slot_cards[slot] = slot, BIT[card]
    rules = position.rules
    absent = _absent(rules.layout.foundations)
    deal["dealt"], deal["origin"], deal["slot_card"] = dealt, origin, slot_cards
    deal["absent"], deal["draw"], deal["turned"] = absent, rules.draw, _turned_tops(rules.draw)
    deal["cards_come_back"] = rules.facts.cards_come_back

    home = absent + sum(BIT[card] for pile in position.foundations for card in pile)
    talon, recycles = sum(slot_cards), recycles_left(position)
    slots = ALL_SLOTS >> len(JOKERS) if rules.facts.no_jokers else ALL_SLOTS
    order = (0, talon) if rules.draw == 1 and recycles == UNLIMITED else (slots, 0)
    table = counts, bases, buriers, cleared, moved | home, home
    drawing = talon, (1 << talon.bit_count()) - 1, *order, len(position.waste), recycles
    return *table, *drawing, 0, fills_a_space, 0, 0, 0, 0, 0, 0


@cache
def _absent(suits: str) -> int:
    return ALL - sum(bit for card, bit in BIT.items() if card[1] in suits)


@cache
def _turned_tops(draw: int) -> Any:
    """[cards already in hand, eight slots]: which of those slots end a draw."""
    table = np.zeros((8, 256), np.int16)
    for slots in range(256):
        present = [1 << slot for slot in range(8) if slots >> slot & 1]
        for in_hand in range(draw):
            table[in_hand, slots] = sum(present[draw - 1 - in_hand :: draw])
    return table

"""A position of any variant as a small record, with each pile a linked list.

A card is `4 * rank + suit`, plus 64 for its second copy; jokers have rank 0. Piles 0 to 8 are
columns, 9 to 16 foundations. A card's *readings* are the ranks and chains that it may stand for,
`rank_step` bits a rank, so that the cards it lies on read that many bits higher.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from klondike.engine.building import joker_ranks
from klondike.engine.cards import IS_RED, KING, RANK, Card, Pile
from klondike.engine.facts import Facts, chains
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.engine.safety import safe_heights
from klondike.kernels import limits
from klondike.kernels.codes import FACE_OF, SUIT_CODE, recycles_left

NO_CARD = -1
SECOND_COPY = 64
FACE = SECOND_COPY - 1
FIRST_FOUNDATION = limits.MOST_COLUMNS
PILES = FIRST_FOUNDATION + limits.MOST_FOUNDATIONS
TALON = PILES
ANY_READING = (1 << 4 * KING) - 1
NEVER_SAFE = 99

TABLE = np.dtype(
    [
        ("columns", "i8"),
        ("foundations", "i8"),
        ("full_height", "i8"),
        ("draw", "i8"),
        ("spared", "i8"),  # cards that may stay away from home: 0 for a win
        ("rank_step", "i8"),
        ("empty_takes", "i8"),  # readings
        *((fact, "?") for fact in Facts._fields),
        ("turn_by_hand", "?"),
        ("suit", "i1", PILES),
        # By face.
        ("readings", "i8", 64),
        ("twins", "i1", 64),  # a number from 1 that twins share; 0 for a joker
        ("home_suits", "i1", 64),  # a bit for each suit whose foundations take it
        ("safe_height", "i1", (64, 4)),  # by suit, as in engine/safety.py
        # Of one position.
        ("slot_card", "i1", 64),  # the waste from its bottom, then the stock
        ("slot_of", "i1", 128),
    ],
    align=True,
)

BOARD = np.dtype(
    [
        ("stock", "i8"),  # slots still in the stock or the waste
        ("cut", "i1"),  # slots below this are in the waste
        ("recycles", "i1"),
        ("away", "i1"),  # cards not yet home
        ("stands_for", "i1", 2),  # by colour: the face that a joker at home stands for, or 0
        ("top", "i1", PILES),
        ("height", "i1", PILES),  # a column's face-up cards; the rank a foundation has reached
        ("hidden", "i1", FIRST_FOUNDATION),
        ("under", "i1", 128),
    ],
    align=True,
)


@lru_cache(maxsize=256)
def table_of(rules: Rules) -> Any:
    """The tables, as a read-only array of one record. A game that does not fit is refused."""
    limits.check(rules)
    layout, tables, facts = rules.layout, rules.tables, rules.facts
    chain = chains(tables)
    rank_step = max(chain.values()) + 1

    def readings(cards: Iterable[Card]) -> int:
        return sum({1 << rank_step * (RANK[card] - 1) + chain[card] for card in cards})

    records = np.zeros(1, TABLE)
    table = records[0]
    for name, holds in facts._asdict().items():
        table[name] = holds
    table["columns"], table["foundations"] = layout.columns, len(layout.foundations)
    table["full_height"], table["rank_step"] = layout.full_height, rank_step
    table["draw"], table["turn_by_hand"] = rules.draw, rules.turn_by_hand
    any_card = facts.any_card_fills_a_space
    table["empty_takes"] = ANY_READING if any_card else readings(tables.fills_space)
    for pile, suit in enumerate(layout.foundations, FIRST_FOUNDATION):
        table["suit"][pile] = SUIT_CODE[suit]
    for card, real in tables.stands_for.items():
        face = FACE_OF[card]
        table["readings"][face] = readings(real)
        table["twins"][face] = readings(real).bit_length() if RANK[card] else 0
        table["home_suits"][face] = sum({1 << SUIT_CODE[each[1]] for each in real})
    table["safe_height"] = NEVER_SAFE
    if facts.no_jokers and facts.one_lap:
        for card, heights in safe_heights(tables).items():
            table["safe_height"][FACE_OF[card]] = [heights[suit] for suit in SUIT_CODE]
    records.flags.writeable = False
    return records


def load(position: Position, spared: int = 0) -> tuple[Any, Any]:
    """The tables as an array of one record, and the fields of the position's board."""
    layout, table = position.rules.layout, table_of(position.rules).copy()
    seen: set[Card] = set()

    def identify(pile: Pile) -> list[int]:
        if position.rules.facts.one_of_each:
            return [FACE_OF[card] for card in pile]
        cards = []
        for card in pile:
            cards.append(FACE_OF[card] + SECOND_COPY * (card in seen))
            seen.add(card)
        return cards

    under, top, height = [NO_CARD] * 128, [NO_CARD] * PILES, [0] * PILES
    hidden, stands_for = [0] * FIRST_FOUNDATION, [0, 0]
    piles = {}
    for column, face_up in enumerate(position.columns):
        piles[column] = position.hidden[column] + face_up
        height[column], hidden[column] = len(face_up), len(position.hidden[column])
    for pile, cards in enumerate(position.foundations, FIRST_FOUNDATION):
        piles[pile] = cards
        suit = SUIT_CODE[layout.foundations[pile - FIRST_FOUNDATION]]
        height[pile] = len(cards)
        if layout.jokers:
            height[pile] = joker_ranks(cards)[0]
            for place, card in enumerate(cards):
                rank = joker_ranks(cards[:place])[0] + 1
                if not RANK[card] and rank <= KING:
                    stands_for[IS_RED[card]] = 4 * rank + suit
    for pile, cards in piles.items():
        for number in identify(cards):
            under[number], top[pile] = top[pile], number
    talon = identify(position.waste + position.stock)
    slot_of = [NO_CARD] * 128
    for slot, number in enumerate(talon):
        slot_of[number] = slot

    table["spared"], table["slot_of"] = spared, slot_of
    table["slot_card"] = talon + [NO_CARD] * (64 - len(talon))
    stock, away = (1 << len(talon)) - 1, len(layout.pack) - position.home
    talon_state = stock, len(position.waste), recycles_left(position)
    board = (*talon_state, away, stands_for, top, height, hidden, under)
    return table, board

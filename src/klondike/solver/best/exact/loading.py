"""How a position becomes the search's tables and its first node."""

from functools import cache
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np

from klondike.engine.cards import RANK, Card, Pile
from klondike.engine.position import Position
from klondike.kernels.codes import SUIT_CODE, recycles_left
from klondike.kernels.masks import ALL, ONE_RANK, card_place
from klondike.solver.best.exact.bounds import WASTE_SIZES, rate_stands, rate_talons
from klondike.solver.best.exact.state import (
    CUT_AT,
    NO_WAY,
    RECYCLES_AT,
    SEARCH,
    SLOTS,
    STAND,
    STAND_BITS,
    TURNS_OVER,
)
from klondike.solver.support import SHORTEST

PLACE_OF = {card: card_place(rank, SUIT_CODE[card[1]]) for card, rank in RANK.items() if rank}
_LARGEST_GROUP = WASTE_SIZES - 1
_BITS_OF_A_BYTE = np.arange(256, dtype=np.int64)[:, None] >> np.arange(8, dtype=np.int64) & 1


class Tables(NamedTuple):
    searches: Any
    stands: Any
    detours: Any


def load(position: Position) -> tuple[Tables, Any]:
    """The tables, and the first layer."""
    SHORTEST.check(position.rules)
    searches = np.zeros(1, SEARCH)
    search, talon = searches[0], position.waste + position.stock
    search["pack"] = pack = _mask(position.rules.layout.pack)
    search["may_come_back"] = pack if position.rules.facts.cards_come_back else 0
    search["first_talon"] = _mask(talon)
    stands = _load_columns(position, search)
    detours = _load_talon(talon, position.rules.draw, search)

    twins = 0
    for face_up in position.columns:
        for parent, card in pairwise(PLACE_OF[card] for card in face_up):
            twins |= 1 << (card & -2) + (card + ONE_RANK != parent)
    place = len(stands) - 1 | (1 << len(talon)) - 1 << STAND_BITS
    place |= len(position.waste) << CUT_AT | recycles_left(position) << RECYCLES_AT
    home = ALL - pack + sum(map(_mask, position.foundations))
    return Tables(searches, stands, detours), np.array([(place, home, twins)], np.int64)


def _mask(cards: Pile) -> int:
    return sum(1 << PLACE_OF[card] for card in cards)


def _load_columns(position: Position, search: Any) -> Any:
    columns, stride = np.zeros((len(position.columns), 8), np.int64), 1
    for column, hidden, face_up in zip(columns, position.hidden, position.columns, strict=True):
        dealt = [PLACE_OF[card] for card in hidden + face_up[:1]]
        column[: len(dealt) + 1] = len(dealt), *(1 << place for place in dealt)
        search["stride"][dealt] = stride
        stride *= len(dealt) + 1
    stands = np.empty(stride, STAND)
    rate_stands(stands, columns, int(search["pack"]), int(search["first_talon"]))
    return stands


def _load_talon(talon: Pile, draw: int, search: Any) -> Any:
    groups = _groups(talon)
    in_order = [card for group in groups for card in group]
    sorted_bits = [1 << in_order.index(card) for card in talon]
    places = [PLACE_OF[card] for card in talon]
    search["draw"], search["draws"] = draw, _draws(draw)
    search["draws_for"] = [-(-cards // draw) for cards in range(32)]
    search["slot"][places], search["sorted_bit"][places] = range(len(talon)), sorted_bits
    search["sorted_below"] = [sum(sorted_bits[:cut]) for cut in range(SLOTS + 1)]
    search["talon_cards"] = _by_eight_slots([1 << place for place in places])
    search["talon_sorted"] = _by_eight_slots(sorted_bits)

    detours, start = np.empty(sum(WASTE_SIZES << len(group) for group in groups), np.uint8), 0
    search["groups"] = len(groups)
    for index, group in enumerate(groups):
        search["group_size"][index], search["group_start"][index] = len(group), start
        rate_talons(detours[start:], np.array([_lower(card, group) for card in group], np.int64))
        start += WASTE_SIZES << len(group)
    return detours


def _groups(talon: Pile) -> list[Pile]:
    """The talon's cards in as few groups of whole suits as will fit a table each."""
    suits = sorted(SUIT_CODE, key=[card[1] for card in talon].count, reverse=True)
    groups: list[Pile] = []
    for suit in suits:
        for index, group in enumerate(groups):
            joined = tuple(card for card in talon if card[1] == suit or card in group)
            if len(joined) <= _LARGEST_GROUP:
                groups[index] = joined
                break
        else:
            groups.append(tuple(card for card in talon if card[1] == suit))
    return groups


def _lower(card: Card, group: Pile) -> int:
    return sum(
        1 << index
        for index, other in enumerate(group)
        if other[1] == card[1] and RANK[other] < RANK[card]
    )


def _by_eight_slots(masks: list[int]) -> Any:
    return np.array(masks + [0] * (SLOTS - len(masks)), np.int64).reshape(3, 8) @ _BITS_OF_A_BYTE.T


@cache
def _draws(draw: int) -> Any:
    """[talon, waste, wanted waste]: the fewest draws, found by drawing."""
    table = np.full((SLOTS + 1, 32, 32), NO_WAY, np.uint8)
    for size, waste in product(range(SLOTS + 1), repeat=2):
        if waste <= size:
            now, again = ([*range(start, size, draw), size] for start in (waste, 0))
            table[size, waste, again] = np.arange(len(again)) + len(now) - 1 + TURNS_OVER
            table[size, waste, now] = range(len(now))
    return table

"""The rules as fields of the search's table, filled in from the engine's tables and facts."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from klondike.engine.cards import JOKERS, KING, RANK
from klondike.engine.errors import InvalidRulesError
from klondike.engine.rules import Rules
from klondike.kernels.board import table_of
from klondike.kernels.codes import FACE_OF, SUIT_CODE
from klondike.player.goals import pass_cost, plays_for_cards
from klondike.player.search import features
from klondike.player.search.table import (
    CARD_CODES,
    CHILD_LAG,
    GRANDCHILD_LAG,
    MAX_TALON,
    SUITS,
    TABLE,
)

_ONE_PACK = SUITS * KING
_NO_READING = 62


class _Building(NamedTuple):
    """The suits that a card lies on, as the exclusive or of their codes with its own."""

    parent_suits: tuple[int, int]
    like_suit: int

    @property
    def differences(self) -> set[int]:
        return {suit ^ like for suit in self.parent_suits for like in (0, self.like_suit)}


_BUILDINGS = (_Building((2, 3), 0), _Building((0, 0), 0), _Building((2, 3), 2))
"""The network knows two parents of a card. Of four, it is shown the handier of each pair."""


@lru_cache(maxsize=64)
def empty_table(rules: Rules) -> Any:
    """A table without cards. Rules that the search cannot hold are refused."""
    board, layout, facts = table_of(rules)[0], rules.layout, rules.facts
    building = _building(rules)
    _require(layout.talon_size <= MAX_TALON, "so long a stock")
    _require(facts.no_jokers or facts.one_lap, "jokers on foundations that wrap")

    table: Any = np.zeros((), TABLE)
    table["width"] = layout.columns
    table["foundations"] = len(layout.foundations)
    table["suits"][: len(layout.foundations)] = [SUIT_CODE[suit] for suit in layout.foundations]
    table["full_height"] = layout.full_height
    table["pack_size"] = len(layout.pack)
    table["draw"] = rules.draw
    table["jokers"] = not facts.no_jokers
    for field in ("cards_come_back", "rank_step", "empty_takes"):
        table[field] = board[field]
    readings = board["readings"][:CARD_CODES].tolist()
    table["reading_bits"] = [mask.bit_length() - 1 if mask else _NO_READING for mask in readings]
    for face in map(FACE_OF.__getitem__, JOKERS):
        table["joker_readings"][face >> 1] = readings[face]
        table["joker_suits"][face >> 1] = board["home_suits"][face]
    table["parent_suits"], table["like_suit"] = building
    table["safe_lags"] = _safe_lags(building.differences)
    table["for_cards"] = plays_for_cards(rules)
    table["pass_cost"] = pass_cost(rules)
    table["rule_rows"] = _rule_rows(rules, building)
    return table


def _building(rules: Rules) -> _Building:
    faces = {card: FACE_OF[card] for card in rules.layout.pack if RANK[card]}
    for building in _BUILDINGS:
        if all(
            (child in rules.tables.takes[parent])
            == ((faces[child] + SUITS) ^ faces[parent] in building.differences)
            for parent in faces
            for child in faces
        ):
            return building
    raise _refusal("this way of building columns")


def _safe_lags(children: set[int]) -> list[int]:
    grandchildren = {one ^ other for one in children for other in children}
    return [
        CHILD_LAG if suit in children else GRANDCHILD_LAG if suit in grandchildren else KING
        for suit in range(SUITS)
    ]


def _rule_rows(rules: Rules, building: _Building) -> list[int]:
    facts, cards = rules.facts, sum(RANK[card] > 0 for card in rules.layout.pack)
    wildest = max(len(rules.tables.stands_for[card]) for card in rules.layout.pack)
    is_priced = pass_cost(rules) > 0
    return [
        features.GOAL + 2 * plays_for_cards(rules) + (rules.draw == 1),
        features.PACK + (cards >= _ONE_PACK) + (cards > _ONE_PACK) + 3 * (not facts.one_lap),
        features.WILD_CARDS + (wildest > 1) + (wildest == min(cards, _ONE_PACK)),
        features.PARENT_COUNT + _BUILDINGS.index(building),
        features.HOUSE_RULES
        + (is_priced + 2 * facts.cards_come_back + 4 * facts.any_card_fills_a_space),
    ]


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise _refusal(what)


def _refusal(what: str) -> InvalidRulesError:
    return InvalidRulesError(f"the fair player cannot play with {what}")

"""From the engine's names and piles to the search's records."""

from typing import Any

import numpy as np

from klondike.engine.building import joker_ranks
from klondike.engine.cards import KING, RANK, UNKNOWN, Pile
from klondike.engine.errors import KlondikeError
from klondike.engine.position import Position
from klondike.engine.view import View
from klondike.kernels.codes import FACE_OF
from klondike.player.memory import Knowledge
from klondike.player.search.playout import Dealt
from klondike.player.search.rule_fields import empty_table
from klondike.player.search.table import ANY_NUMBER, CARD_CODES, MAX_TALON, NOWHERE

_MOST_PASSES = 100


def encode(knowledge: Knowledge) -> Any:
    """One table record. A blank is a card that it awaits, or one at the end of the talon."""
    view, stock = knowledge.view, knowledge.stock
    table = empty_table(view.rules).copy()
    talon = view.waste + stock
    known = talon.index(UNKNOWN) if UNKNOWN in talon else len(talon)
    unseen = knowledge.unseen_cards()
    _check_fit(view, len(talon) - known, len(unseen))

    table["uncovered"] = NOWHERE
    for column, (hidden, cards) in enumerate(zip(view.hidden, view.columns, strict=True)):
        if cards == (UNKNOWN,):
            hidden, cards = hidden + 1, ()
        if hidden and not cards:
            table["uncovered"] = column
        table["face_up"][column, : len(cards)] = _codes(cards)
        table["lengths"][column] = len(cards)
        table["hidden"][column] = hidden
    for foundation, cards in enumerate(view.foundations):
        table["home"] += len(cards)
        table["heights"][foundation] = len(cards)
        if not all(map(RANK.get, cards)):
            table["heights"][foundation], stood_in = joker_ranks(cards)
            table["stood_in"][foundation] = sum(1 << rank for rank in stood_in)
            table["joker_piles"] |= 1 << foundation

    table["talon"][:known] = _codes(talon[:known])
    table["talon_size"] = len(talon)
    table["known"] = known
    table["cursor"] = len(view.waste)
    passes = view.passes_left
    table["passes_left"] = ANY_NUMBER if passes is None else min(passes, _MOST_PASSES)
    table["unseen"] = np.bincount(_codes(unseen), minlength=CARD_CODES) if unseen else 0
    table["unseen_count"] = len(unseen)
    return table


def _check_fit(view: View, blanks_in_talon: int, unseen: int) -> None:
    """Views can be made by hand, and kernels check no index."""
    blanks = sum(view.hidden) + view.columns.count((UNKNOWN,)) + blanks_in_talon
    if blanks != unseen or len(view.seen_stock) not in (0, view.stock):
        raise KlondikeError("these views are not of one game: their cards do not make up the pack")
    width = view.rules.layout.columns
    crowded = not 0 <= min(view.hidden) <= max(view.hidden) < width
    crowded |= sum(view.hidden) > width * (width - 1) // 2
    if crowded or len(view.waste) + view.stock > MAX_TALON or max(map(len, view.columns)) > KING:
        raise KlondikeError("no deal leads to this position: a pile has too many cards")


def encode_face_down(position: Position) -> Dealt:
    piles = (*position.hidden, position.stock[::-1])
    dealt = np.zeros((len(piles), MAX_TALON), np.int8)
    for row, cards in zip(dealt, piles, strict=True):
        row[: len(cards)] = _codes(cards)
    return dealt


def _codes(cards: Pile) -> list[int]:
    return [FACE_OF[card] for card in cards]

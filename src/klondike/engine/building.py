"""What may be put on a column or a foundation, jokers included."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from klondike.engine.cards import KING, RANK, Card, Pile
from klondike.engine.layout import Layout
from klondike.engine.notation import FOUNDATION_NAMES
from klondike.engine.tables import Cards, Tables


def is_run(cards: Pile, layout: Layout) -> bool:
    """Whether the cards can be read so that each may lie on the one before."""
    return _continues(layout.tables, None, cards)


def column_takes(layout: Layout, face_up: Pile, run: Pile) -> bool:
    """Whether a column with these face-up cards takes the run. No cards means it is empty."""
    tables, head = layout.tables, run[0]
    if not face_up:
        fills = tables.fills_space
        return head in fills if RANK[head] else _continues(tables, fills, run)
    if RANK[top := face_up[-1]] and RANK[head]:
        return head in tables.takes[top]
    return _continues(tables, None, face_up + run)


@lru_cache(maxsize=4096)
def _continues(tables: Tables, allowed: Cards | None, cards: Pile) -> bool:
    """Whether the cards can be read as a run whose first is one of `allowed`, if given."""
    for card in cards:
        readings = tables.stands_for[card] if allowed is None else allowed & tables.stands_for[card]
        if not readings:
            return False
        allowed = _taken_by(tables, readings)
    return True


@lru_cache(maxsize=4096)
def _taken_by(tables: Tables, readings: Cards) -> Cards:
    return frozenset(card for top in readings for card in tables.takes[top])


@lru_cache(maxsize=4096)
def joker_ranks(foundation: Pile) -> tuple[int, dict[int, int]]:
    """The rank a foundation has reached, and the place of each joker that still stands in."""
    height = 0
    standing_in: dict[int, int] = {}
    for place, card in enumerate(foundation):
        if RANK[card]:
            height = RANK[card]
            standing_in.pop(height, None)
        elif height < KING:
            height += 1
            standing_in[height] = place
    return height, standing_in


def foundation_place(layout: Layout, suit: str, foundation: Pile, card: Card) -> int | None:
    """Where in the foundation the card would go, or None if it is not taken."""
    rank, top, order = RANK[card], len(foundation), layout.tables.homes[suit]
    if not rank:
        return None if layout.tables.stands_for[card].isdisjoint(order) else top
    if not layout.jokers:
        return top if top < len(order) and order[top] == card else None
    if card != order[rank - 1]:
        return None
    height, standing_in = joker_ranks(foundation)
    if rank in standing_in:
        return standing_in[rank] + 1
    return top if rank == height + 1 else None


def foundations_taking(layout: Layout, foundations: Iterable[Pile], card: Card) -> Iterator[str]:
    """Their names in a move, in order."""
    for name, suit, pile in zip(FOUNDATION_NAMES, layout.foundations, foundations, strict=False):
        if foundation_place(layout, suit, pile, card) is not None:
            yield name

"""What is true of a game's tables. A shortcut names the facts that it needs, and no rule."""

from functools import cache
from typing import NamedTuple

from klondike.engine.cards import ACE, IS_RED, KING, RANK, RANKS, Card
from klondike.engine.layout import Layout
from klondike.engine.tables import Tables


class Facts(NamedTuple):
    no_jokers: bool
    """Each card of the pack stands only for itself."""
    one_of_each: bool
    """No card is in the pack twice."""
    one_lap: bool
    """No foundation takes a card twice."""
    homes_in_suit: bool
    """Each foundation takes its own suit from ace to king, once or more."""
    cards_come_back: bool
    """Every card may leave its foundation for a column."""
    any_card_fills_a_space: bool
    only_kings_fill_a_space: bool
    builds_in_chains: bool
    """See `chains`. Then twins, of one rank and chain, take the same cards and lie on the same."""
    builds_by_colour: bool
    """A card lies on just the two cards of the next higher rank and the other colour."""


@cache
def facts_of(layout: Layout) -> Facts:
    tables, pack = layout.tables, layout.pack
    real = set(tables.takes)
    return Facts(
        no_jokers=all(tables.stands_for[card] == {card} for card in pack),
        one_of_each=len(set(pack)) == len(pack),
        one_lap=all(len(set(home)) == len(home) for home in tables.homes.values()),
        homes_in_suit=all(
            home == tuple(rank + suit for rank in RANKS) * layout.laps
            for suit, home in tables.homes.items()
        ),
        cards_come_back=tables.comes_back.issuperset(pack),
        any_card_fills_a_space=tables.fills_space == real,
        only_kings_fill_a_space=tables.fills_space == {c for c in real if RANK[c] == KING},
        builds_in_chains=bool(chains(tables)),
        builds_by_colour=all(
            taken == {c for c in real if RANK[c] == RANK[top] - 1 and IS_RED[c] != IS_RED[top]}
            for top, taken in tables.takes.items()
        ),
    )


@cache
def chains(tables: Tables) -> dict[Card, int]:
    """Each real card's chain, from 0, if a card lies on just the next higher cards of its own.

    Alternating colours make two chains. Tables that make none give an empty answer.
    """
    lowest = {card: card for card in tables.takes}
    for top in sorted(tables.takes, key=RANK.__getitem__):
        for card in tables.takes[top]:
            lowest[top] = lowest[min(tables.takes[top])]
            if RANK[card] == ACE:
                lowest[card] = lowest[top]
    ends = sorted(set(lowest.values()))
    chain = {card: ends.index(end) for card, end in lowest.items()}
    holds = all(
        taken == {c for c in chain if RANK[c] == RANK[top] - 1 and chain[c] == chain[top]}
        for top, taken in tables.takes.items()
    )
    return chain if holds else {}

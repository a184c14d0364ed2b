"""Which moves to a foundation can never turn a game that could be won into a lost one."""

from functools import cache

from klondike.engine.cards import ACE, RANK, SUITS, Card
from klondike.engine.moves import moved_cards
from klondike.engine.notation import WASTE, Move, pile_index
from klondike.engine.position import Position
from klondike.engine.tables import Tables
from klondike.engine.talon import is_last_pass


def is_safe(position: Position, move: Move) -> bool:
    """Whether this legal move from the waste or a column to a foundation is safe."""
    rules, facts = position.rules, position.rules.facts
    if move.source == WASTE and _regroups_the_talon(position):
        return False
    # With two laps it may be the wrong one of two copies, or cover a card that has to come back.
    if not (facts.one_lap and facts.homes_in_suit and facts.builds_in_chains):
        return False
    (card,) = moved_cards(position, move)
    if not facts.no_jokers:
        # A joker may need any other card to rest on, and a joker at home must not be buried.
        return RANK[card] == ACE and not position.foundations[pile_index(move.target)]
    least = safe_heights(rules.tables)[card]
    piles = zip(rules.layout.foundations, position.foundations, strict=True)
    return all(len(pile) >= least[suit] for suit, pile in piles)


@cache
def safe_heights(tables: Tables) -> dict[Card, dict[str, int]]:
    """For each card, the height that each suit's foundations need for it to go home for good.

    This is Blake and Gent's rule: whatever could be built on the card, or on one that it covers,
    can go home instead. The card's other copy must have a place too, or the choice would matter.
    It needs `no_jokers`, `one_lap`, `homes_in_suit` and `builds_in_chains`.
    """
    heights: dict[Card, dict[str, int]] = {}
    for card in sorted(tables.takes, key=RANK.__getitem__):
        covered = [c for c in heights if c[1] == card[1]]
        lower = [heights[other] for other in (*tables.takes[card], *covered) if other in heights]
        heights[card] = {suit: max((each[suit] for each in lower), default=0) for suit in SUITS}
        heights[card][card[1]] = RANK[card] - 1
    return heights


def _regroups_the_talon(position: Position) -> bool:
    """Taking a card out changes which of the cards behind it come up in a later pass."""
    return position.rules.draw > 1 and bool(position.stock) and not is_last_pass(position)

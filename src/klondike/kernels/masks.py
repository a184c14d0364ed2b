"""Sets of cards as 52-bit masks.

A rank takes four bits. Twins (same rank and colour) are neighbours, and the colours change
sides from rank to rank, so the two cards that a card may lie on are its own pair, four bits up.
A mask of *pairs* marks the lower bit of each.
"""

from klondike.kernels import hot_step, popcount, trailing_zeros

ALL = (1 << 52) - 1
PACK = 52
ACES = 0xF
ACES_AND_TWOS = 0xFF
KINGS = 0xF << 48
PAIRS = ALL // 3
ONE_RANK = 4
_LOW_COLOUR = ALL // 5
SUITS = tuple(ALL & 0x0101010101010101 * two_ranks for two_ranks in (0x41, 0x82, 0x14, 0x28))


def card_place(rank: int, suit: int) -> int:
    """The bit of a card. Suits 0 and 1 are black."""
    return 4 * (rank - 1) + (suit ^ (0 if rank % 2 else 2))


@hot_step
def suit_of(card: int) -> int:
    """All the cards of its suit."""
    place = trailing_zeros(card)
    return SUITS[(place & 3) ^ ((place >> 1) & 2)]


@hot_step
def heights_of(home: int) -> int:
    """The cards at home, counted in four bits a suit."""
    heights = 0
    for suit in range(4):
        heights |= popcount(home & SUITS[suit]) << 4 * suit
    return heights


@hot_step
def lowest(cards: int) -> int:
    return cards & -cards


@hot_step
def either(cards: int) -> int:
    """The pairs with at least one card in the set."""
    return (cards | cards >> 1) & PAIRS


@hot_step
def both(cards: int) -> int:
    """The pairs with both cards in the set."""
    return cards & cards >> 1 & PAIRS


@hot_step
def cards_of(pairs: int) -> int:
    return pairs * 3


@hot_step
def outnumber(more: int, fewer: int) -> int:
    """The pairs in which the first set has more cards than the second."""
    return (either(more) & ~either(fewer)) | (both(more) & ~both(fewer))


@hot_step
def _other_colour(cards: int) -> int:
    return (cards & _LOW_COLOUR) << 2 | (cards >> 2 & _LOW_COLOUR)


@hot_step
def next_in_suit(cards: int) -> int:
    return _other_colour(cards) << ONE_RANK & ALL


@hot_step
def previous_in_suit(cards: int) -> int:
    return _other_colour(cards) >> ONE_RANK


@hot_step
def due_home(home: int) -> int:
    """The card that each foundation takes next."""
    return (next_in_suit(home) | ACES) & ~home


@hot_step
def tops_of(home: int) -> int:
    return home & ~previous_in_suit(home)


@hot_step
def never_needed(home: int) -> int:
    """Cards that are home or due, and so is everything that could ever lie on them."""
    ready = home | due_home(home)
    whole_pairs = cards_of(both(ready))
    return ready & (whole_pairs << ONE_RANK | ACES) & (whole_pairs << 2 * ONE_RANK | ACES_AND_TWOS)

"""Deal numbers. They are a promise: nothing here may ever change its results."""

from collections.abc import Iterator

from klondike.engine.cards import Pile
from klondike.engine.errors import InvalidDealError
from klondike.engine.layout import Layout

MAX_DEAL_NUMBER = 2**63 - 1
_WORDS = 2**64
_WORD_MASK = _WORDS - 1


def splitmix64(seed: int) -> Iterator[int]:
    """Steele, Lea and Flood's SplitMix64: 64-bit words, unrelated for neighbouring seeds."""
    state = seed
    while True:
        state = (state + 0x9E3779B97F4A7C15) & _WORD_MASK
        word = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & _WORD_MASK
        word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & _WORD_MASK
        yield word ^ (word >> 31)


def below(bound: int, words: Iterator[int]) -> int:
    """A uniform number under `bound`. Words in the last, partial block would bias it."""
    usable = _WORDS - _WORDS % bound
    while (word := next(words)) >= usable:
        pass
    return word % bound


def checked_number(number: int) -> int:
    if type(number) is not int or not 0 <= number <= MAX_DEAL_NUMBER:
        raise InvalidDealError(f"a deal number must be 0 to {MAX_DEAL_NUMBER}")
    return number


def numbered_deal(number: int, layout: Layout) -> Pile:
    """The pack in dealing order: a Fisher-Yates shuffle, from the last card down."""
    cards = list(layout.pack)
    words = splitmix64(checked_number(number))
    for last in range(len(cards) - 1, 0, -1):
        chosen = below(last + 1, words)
        cards[last], cards[chosen] = cards[chosen], cards[last]
    return tuple(cards)

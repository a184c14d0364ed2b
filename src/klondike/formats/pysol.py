"""PySolFC's game numbers, as it shows them: `#ms24`, `#12345-67890`, or after `pysol:`."""

import random
import re
from collections.abc import Iterator

from klondike.engine.cards import RANKS, SUITS, Card
from klondike.engine.errors import InvalidDealError, quoted
from klondike.engine.position import row_by_row
from klondike.engine.rules import VARIANTS
from klondike.formats.tokens import plain

_WIDTH = VARIANTS["classic"].columns
_LAST_MICROSOFT_GAME = 32_000
_LAST_MS_NUMBER = 2**33 - 1
_LAST_GAME = 10**20

_OWN_FORMS = r"ms[0-9]+|[0-9]{1,5}(?:-[0-9]{5})+|(?<=#)[0-9]{20}"
_PREFIXED = r"pysol(?:fc)?\s*:\s*(?:#\s*(?=ms|[0-9]))?([^#]*)"
_RANGE = re.compile(r"""[ ,;"']*([0-9]{1,5})-([0-9]{5})""")
_AFTERWARDS = r"""[\s,;"']*(?:#.*)?"""
_NUMBER = re.compile(
    rf"""[\s,;"']*(?:{_PREFIXED}|#?({_OWN_FORMS})){_AFTERWARDS}""", re.IGNORECASE | re.DOTALL
)


def pysol_number(text: str) -> str | None:
    """The game number that this plain text is, if any. It must still have its `#` signs."""
    text = " ".join(text.split()).rstrip(" ,;.\"'")
    if (ends := _RANGE.fullmatch(text)) and _is_range(int(ends[1]), int(ends[2])):
        raise InvalidDealError(
            f"it is ambiguous whether {quoted(text)} is a range of deals or one of PySolFC's: "
            f"list the deals one a line, or write pysol:{ends[1]}-{ends[2]}"
        )
    found = _NUMBER.fullmatch(text)
    return None if found is None else (found[2] or found[1]).strip(" ,;\"'").lower()


def pysol_alone(text: str) -> str | None:
    """In a file `# ms24` is a comment. On its own it can only be the game."""
    return pysol_number(re.sub(r"^\s*#\s+", "#", plain(text)))


def _is_range(first: int, last: int) -> bool:
    """Its ends are near, or the last is round. PySolFC's two groups are seldom either."""
    return first < last and (last - first <= 10_000 or last % 100 in (0, 99))


def from_pysol(shown: str) -> list[Card]:
    is_ms = shown.startswith("ms")
    digits = re.sub("[-,. ]", "", shown.removeprefix("ms")) if shown[:1] != "-" else ""
    last, written = (_LAST_MS_NUMBER, "ms1 to ms2^33-1") if is_ms else (_LAST_GAME, "1 to 10^20")
    if not re.fullmatch("[0-9]{1,21}", digits) or not 1 <= int(digits) <= last:
        raise InvalidDealError(f"a PySolFC game number must be {written}, not {quoted(shown)}")
    number = int(digits)
    pack = _shuffled(number, is_ms or number <= _LAST_MICROSOFT_GAME)
    # It deals from the end of the pack, right to left: the face-down rows, then the face-up one.
    columns: list[list[Card]] = [[] for _ in range(_WIDTH)]
    for first in (*range(1, _WIDTH), 0):
        for column in reversed(columns[first:]):
            column.append(pack.pop())
    return row_by_row(columns) + pack[::-1]


def _shuffled(number: int, as_microsoft: bool) -> list[Card]:
    """As Microsoft FreeCell did, or by the Mersenne Twister."""
    if as_microsoft:
        pack = [rank + suit for rank in RANKS for suit in SUITS]
        words = _microsoft_rand(number)
        choices = [next(words) % size for size in range(len(pack), 1, -1)]
    else:
        pack = [rank + suit for suit in "CSHD" for rank in RANKS]
        twister = random.Random(number)
        choices = [int(twister.random() * size) for size in range(len(pack), 1, -1)]
    for from_end, chosen in enumerate(choices, 1):
        pack[-from_end], pack[chosen] = pack[chosen], pack[-from_end]
    return pack


def _microsoft_rand(number: int) -> Iterator[int]:
    """The C library's generator, which FreeCell Pro extended to numbers of 32 and 33 bits."""
    state = number
    while True:
        state = (state * 214013 + 2531011) % 2**32
        word = state >> 16
        yield word + 1 if number >= 2**32 else word | 0x8000 if number >= 2**31 else word & 0x7FFF

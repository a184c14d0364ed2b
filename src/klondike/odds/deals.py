"""The deals of a survey: a range of numbers, or a list."""

import operator
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.position import Deal, Position
from klondike.engine.rules import Rules
from klondike.engine.shuffle import MAX_DEAL_NUMBER, checked_number
from klondike.engine.unknown import require_known
from klondike.formats import write_position
from klondike.odds.fingerprint import digest


class ListedDeal(NamedTuple):
    """A deal that has no number goes by its place in the list, from 1."""

    place: int
    deal: Deal


@dataclass(frozen=True)
class Deals:
    numbers: Sequence[int]
    """Rising. Where there are `listed` deals, they are the places of those."""
    listed: Sequence[Deal] = ()
    digest: str = ""
    """What tells one such list from another."""

    def __contains__(self, number: int) -> bool:
        return self.numbers[0] <= number <= self.numbers[-1] and (
            isinstance(self.numbers, range) or self.numbers[self.place_of(number)] == number
        )

    def place_of(self, number: int) -> int:
        if isinstance(self.numbers, range):
            return number - self.numbers.start
        return bisect_left(self.numbers, number)

    def to_play(self, number: int) -> int | ListedDeal:
        return ListedDeal(number, self.listed[number - 1]) if self.listed else number


def checked_deals(deals: int | Iterable[Deal], rules: Rules, start: int) -> Deals:
    """A deal that a list holds twice counts once, since it is no new evidence."""
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        return Deals(checked_range(start, deals))
    if start:
        raise KlondikeError("a list of deals takes no start")
    if isinstance(deals, range) and deals and deals.step == 1:
        return Deals(checked_range(deals.start, deals.stop - deals.start))
    listed: list[Any] = list(deals)
    if not listed:
        raise KlondikeError("the list of deals is empty")
    with suppress(TypeError):
        return Deals(sorted({checked_number(operator.index(each)) for each in listed}))
    by_start = {Position.deal(each, rules): each for each in listed}
    for each in by_start:
        require_known(each)
    written = (write_position(each).encode() for each in by_start)
    return Deals(range(1, len(by_start) + 1), [*by_start.values()], digest(*written))


def checked_range(start: int, deals: Any) -> range:
    check_positive("deals", deals)
    if checked_number(start) + deals - 1 > MAX_DEAL_NUMBER:
        raise KlondikeError(f"the survey would run past the last deal number, {MAX_DEAL_NUMBER}")
    return range(start, start + deals)


def check_positive(name: str, value: int) -> None:
    if type(value) is not int or value < 1:
        raise KlondikeError(f"{name} must be a whole number, 1 or more, not {quoted(value)}")

"""Two players on the same deals. Only the deals that one of them wins alone tell them apart."""

import math
from collections import Counter
from typing import NamedTuple

from klondike.odds.deals import Deals
from klondike.odds.tally import Z_95, Odds, Outcome

_LOSS, _UNKNOWN, _WIN = range(3)
_CODES = {"loss": _LOSS, "unknown": _UNKNOWN, "win": _WIN}
_HALVINGS = 60


class Comparison(NamedTuple):
    """`difference` is the first player's share of wins less the second's, with its 95% interval."""

    player: Odds
    against: Odds
    only_player: int
    """The deals that the first player won and the second did not."""
    only_against: int
    difference: float
    difference_low: float
    difference_high: float


class Verdicts:
    """One player's verdicts, in a byte for each deal."""

    def __init__(self, deals: Deals) -> None:
        self._deals = deals
        self.codes = bytearray()

    def note(self, outcome: Outcome) -> None:
        place = self._deals.place_of(outcome.deal)
        self.codes += bytes(max(0, place + 1 - len(self.codes)))
        self.codes[place] = _CODES[outcome.verdict]


def paired(player: Odds, against: Odds, first: Verdicts, second: Verdicts) -> Comparison:
    """Undecided deals count against the first player for the low end, and for it for the high."""
    pairs = Counter(zip(first.codes, second.codes, strict=True))

    def alone(first_wins_from: int, second_wins_from: int) -> tuple[int, int]:
        wins: Counter[tuple[bool, bool]] = Counter()
        for (one, other), count in pairs.items():
            wins[one >= first_wins_from, other >= second_wins_from] += count
        return wins[True, False], wins[False, True]

    deals = player.deals
    low = least_lead(*alone(_WIN, _UNKNOWN), deals)
    ahead, behind = alone(_UNKNOWN, _WIN)
    high = -least_lead(behind, ahead, deals)
    difference = (player.wins - against.wins) / deals
    return Comparison(player, against, *alone(_WIN, _WIN), difference, low, high)


def least_lead(ahead: int, behind: int, deals: int) -> float:
    """The low end of Tango's 95% score interval, from the deals that each player won alone."""
    low, high = -1.0, (ahead - behind) / deals
    for _ in range(_HALVINGS):
        lead = (low + high) / 2
        # The likeliest share of deals won by the second alone, if this were the true lead.
        linear = (2 * deals - ahead + behind) * lead - ahead - behind
        root = math.sqrt(max(0, linear**2 + 8 * deals * behind * lead * (1 - lead)))
        share = (root - linear) / (4 * deals)
        variance = max(0, deals * (2 * share + lead * (1 - lead)))
        if ahead - behind - deals * lead > Z_95 * math.sqrt(variance):
            low = lead
        else:
            high = lead
    return low

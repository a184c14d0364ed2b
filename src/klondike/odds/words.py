"""A survey and its figures, for people."""

import math

from klondike.engine import wording
from klondike.engine.rules import Rules
from klondike.odds.pairing import Comparison
from klondike.odds.tally import Odds

_PLAYER_NAMES = {
    "solver": "the solver, seeing every card",
    "fair": "the fair player",
    "greedy": "the greedy player",
}


def player_in_words(player: object) -> str:
    return _PLAYER_NAMES.get(str(player), str(player))


def rules_in_words(rules: Rules) -> str:
    return ", ".join(wording.rules_in_words(rules))


def interval_in_words(low: float, high: float, places: int = 2) -> str:
    """Rounded outwards, so that it never claims more than was measured."""
    scale = 10 ** (places + 2)
    low, high = math.floor(low * scale) / scale, math.ceil(high * scale) / scale
    return f"{low:.{places}%} to {high:.{places}%}"


def places_for(odds: Odds) -> int:
    """Enough decimals of a per cent to show the interval."""
    return 3 if odds.deals > 1_000_000 else 2


def estimate_in_words(odds: Odds) -> str:
    undecided = f", {odds.unknown:,} undecided" if odds.unknown else ""
    places = places_for(odds)
    interval = interval_in_words(odds.low, odds.high, places)
    return f"{odds.wins / odds.deals:.{places}%} won ({interval}){undecided}"


def difference_in_words(comparison: Comparison) -> str:
    """In points of win rate, with the interval rounded outwards."""
    low = math.floor(comparison.difference_low * 10_000) / 100
    high = math.ceil(comparison.difference_high * 10_000) / 100
    return f"{100 * comparison.difference:+.2f} points ({low:+.2f} to {high:+.2f})".replace(
        "-", "−"
    )


def money(dollars: float) -> str:
    return f"{'−' if dollars < 0 else '+'}${abs(dollars):,.2f}"

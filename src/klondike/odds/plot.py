"""A picture of each player's estimate as it settles."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from klondike.engine.errors import KlondikeError
from klondike.engine.rules import Rules
from klondike.odds.files import check_destination
from klondike.odds.tally import Odds
from klondike.odds.words import estimate_in_words, player_in_words, rules_in_words

_FORMATS = (".png", ".svg", ".pdf")
_COLOURS = ("#1b6b47", "#d9822b")
# The first few deals swing so widely that they would flatten the rest.
_SHOWN_SPAN = 300


def check_plot(path: Path) -> None:
    """Refuse now what would otherwise fail only after the survey."""
    if path.suffix.lower() not in _FORMATS:
        raise KlondikeError(f"cannot write {path}: a plot's name ends in {', '.join(_FORMATS)}")
    check_destination(path)
    if not find_spec("matplotlib"):
        raise KlondikeError("a plot needs Matplotlib: pip install '.[plot]' in Klondike's folder")


def save_plot(
    path: Path, rules: Rules, trails: Sequence[tuple[object, Sequence[Odds]]], remark: str = ""
) -> None:
    """`trails` has one or two players, each with the estimates that led to its last."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    total = trails[0][1][-1].deals
    for (player, trail), colour in zip(trails, _COLOURS, strict=False):
        shown = [odds for odds in trail if odds.deals * _SHOWN_SPAN >= total]
        deals, shares = [odds.deals for odds in shown], [odds.wins / odds.deals for odds in shown]
        lows, highs = [odds.low for odds in shown], [odds.high for odds in shown]
        axes.fill_between(deals, lows, highs, color=colour, alpha=0.2, lw=0)
        # Matplotlib hides a label that starts with an underscore, and reads dollars as TeX.
        label = f" {player_in_words(player)}: {estimate_in_words(trail[-1])}".replace("$", r"\$")
        axes.plot(deals, shares, color=colour, marker="o", markevery=[-1], label=label)
    title = f"{rules_in_words(rules)}\n{total:,} deals, with 95% intervals{remark}"
    axes.set_title(title, loc="left")
    axes.set(xscale="log", xlabel="deals played", ylabel="share of deals won")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    figure.legend(frameon=False, loc="outside lower left")
    figure.savefig(path, dpi=150)

"""The chart of docs/research/odds.md, for benchmarks/odds_report.py."""

from dataclasses import replace

from klondike import Rules
from klondike.engine.wording import rules_in_words

COLOURS = {"solver": "#1b6b47", "fair": "#2f6fbd", "greedy": "#d9822b"}
MARKERS = {"solver": "o", "fair": "s", "greedy": "^"}


def points(surveys):
    """Per cent won, and how far the interval reaches below and above it."""
    all_odds = [survey.odds for survey in surveys]
    shares = [100 * odds.wins / odds.deals for odds in all_odds]
    below = [share - 100 * odds.low for share, odds in zip(shares, all_odds, strict=True)]
    above = [100 * odds.high - share for share, odds in zip(shares, all_odds, strict=True)]
    return shares, [below, above]


def style(player):
    return {"color": COLOURS[player], "marker": MARKERS[player], "markersize": 5, "capsize": 2}


def draw_games(axes, surveys, players, draw):
    games = [rules for rules in surveys if rules.draw == draw]
    for offset, player in enumerate(players, -1):
        played = [rules for rules in games if player in surveys[rules]]
        shares, reach = points(surveys[rules][player] for rules in played)
        rows = [games.index(rules) + 0.12 * offset for rules in played]
        axes.errorbar(shares, rows, xerr=reach, linestyle="", clip_on=False, **style(player))
    usual = {"Draw three", "Standard"}
    parts = (rules_in_words(replace(rules, draw=3)) for rules in games)
    names = [", ".join(part for part in each if part not in usual) for each in parts]
    axes.set_yticks(range(len(games)), names)
    axes.set(xlim=(0, 100), ylim=(len(games) - 0.5, -0.5))
    axes.xaxis.set_major_formatter("{x:.0f}%")
    axes.set_title(f"Every game, draw {'one' if draw == 1 else 'three'}", loc="left")


def draw_draws(axes, surveys, players, published):
    for player, name in players.items():
        draws = [draw for draw in published if player in surveys[Rules(draw=draw)]]
        shares, reach = points(surveys[Rules(draw=draw)][player] for draw in draws)
        axes.errorbar(draws, shares, yerr=reach, linewidth=1, label=name, **style(player))
    ring = {"s": 130, "facecolors": "none", "edgecolors": "#444", "linewidths": 0.8}
    axes.scatter(list(published), list(published.values()), label="Blake and Gent", **ring)
    axes.set(ylim=(0, 100), xlabel="cards turned at a time")
    axes.yaxis.set_major_formatter("{x:.0f}%")
    axes.set_title("Classic: deals won, with 95% intervals", loc="left")
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def draw_chart(surveys, players, published, path):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 8.5), layout="constrained")
    top, bottom = figure.subfigures(2)
    draw_draws(top.subplots(), surveys, players, published)
    for axes, draw in zip(bottom.subplots(1, 2, sharey=True), (1, 3), strict=True):
        draw_games(axes, surveys, players, draw)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    # The same figures always give the same bytes.
    with rc_context({"svg.hashsalt": "odds"}):
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)

"""How often the coach wins fresh deals, and whether its chances come true.

    python -m benchmarks.fair_strength FOLDER [--only PATTERN] [--share 0.1]
    python -m benchmarks.fair_strength FOLDER --report

The games go in FOLDER/coach.jsonl, so this can be stopped and started again. Empty the folder after
any change to the player. The report needs the quick games of `tools.calibrate_fair_player` there.
It rewrites the table of docs/research/player.md, its plot, and the fair player's surveys in
benchmarks/measured.json. Each game's chances come from a calibration that was fitted without it,
so run the report before shipping the new calibration.
"""

import argparse
import math
import re
import statistics
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from benchmarks import measured
from klondike import Rules
from klondike.engine import codec
from klondike.odds.players import Outcome
from klondike.odds.tally import Tally, wilson
from klondike.player.calibration import predict, shipped
from tools.training import games
from tools.training.fitting import fit

FIRST_DEAL = 6_000_000
DOCS = Path(__file__).parents[1] / "docs/research"
ROUNDS = 20
FOLDS = 4
WELL_FILLED = 100
"""The games with a position in a tenth, for it to count."""

SIZES = {
    Rules(): 5000,
    Rules(scoring="none"): 10_000,
    Rules(scoring="vegas"): 10_000,
    Rules(spaces="any"): 400,
    Rules(take_backs=False): 400,
    Rules(build="suit"): 400,
    Rules(build="any"): 400,
    Rules("half"): 10_000,
    Rules("joker"): 400,
    Rules("joker-color"): 400,
    Rules("double"): 100,
    Rules("double-wrap"): 100,
}
PLAN = {replace(rules, draw=draw): size for rules, size in SIZES.items() for draw in (3, 1)}


def name(rules):
    variant, *others = codec.to_query(rules).replace("&scoring=standard", "").split("&")
    words = ", ".join((variant.removeprefix("variant="), *others))
    return words.replace("=0", " no").replace("=", " ").replace("_", "-")


def play(path, only, share):
    """In rounds over all the games, so that stopping early leaves a sample of each."""
    done = {(game.rules, game.deal) for game in games.read(path)}
    chosen = {rules: size for rules, size in PLAN.items() if re.search(only, name(rules))}
    for part in range(round(ROUNDS * share)):
        for rules, size in chosen.items():
            deals = range(*(FIRST_DEAL + size * end // ROUNDS for end in (part, part + 1)))
            fresh = (games.coach_game(deal, rules) for deal in deals if (rules, deal) not in done)
            games.append(path, fresh)


def tenths(quick, played):
    """By rules and tenth of the scale, each open position's deal, chance and result."""
    found = defaultdict(lambda: defaultdict(list))
    for fold in range(FOLDS):
        # A deal's remainder decides which of its positions were taken, so it must not be the fold.
        held = {game.deal for game in played if game.deal // games.EVERY % FOLDS == fold}
        others = [game for game in played if game.deal not in held]
        model = fit(quick, others, lambda game, _: game.won, shipped()["win"])
        for game in played:
            for signs in game.rated if game.deal in held else ():
                chance = predict(model, game.rules, signs)
                found[game.rules][min(int(chance * 10), 9)].append((game.deal, chance, game.won))
    return found


def point(rows):
    """The mean chance, the real rate, its 95% margin and the games. A game's rows go together."""
    gaps = defaultdict(float)
    said, real = (statistics.fmean(row[place] for row in rows) for place in (1, 2))
    for deal, _, won in rows:
        gaps[deal] += won - real
    return said, real, 1.96 * math.hypot(*gaps.values()) / len(rows), len(gaps)


def survey_of(rules, played):
    pack = len(rules.layout.pack)
    outcomes = (
        Outcome(game.deal, "win" if game.won else "loss", 5 * game.home - pack) for game in played
    )
    return measured.Measured(rules, "fair", Tally(outcomes).odds(), FIRST_DEAL)


def calibration_row(binned):
    said, real, margin, _ = point([row for rows in binned.values() for row in rows])
    cells = [f"{said:.1%}", f"{real:.1%} ± {100 * margin:.1f}", len(filled := well_filled(binned))]
    if not filled:
        return [*cells, ""]
    said, real, margin, _ = max(filled, key=lambda each: abs(each[1] - each[0]))
    return [*cells, f"{100 * abs(real - said):.1f} ± {100 * margin:.1f}"]


def well_filled(binned):
    points = [point(rows) for _, rows in sorted(binned.items())]
    return [each for each in points if each[3] >= WELL_FILLED]


def style_row(played):
    won = [(game.passes, game.moves, game.score) for game in played if game.won]
    low, high = wilson(len(won), len(played))
    medians = (f"{statistics.median(column):g}" for column in zip(*won, strict=True))
    return [f"{len(won) / len(played):.1%} ({low:.1%} to {high:.1%})", *medians]


def write_table(marker, headings, rows):
    lines = (headings, ["---"] * len(headings), *rows)
    print(table := "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines))
    page, between = DOCS / "player.md", rf"(?s)(?<=<!-- {marker} -->\n).*?(?=<!-- end -->)"
    page.write_text(re.sub(between, f"\n{table}\n\n", page.read_text("utf-8"), count=1), "utf-8")


def report(folder):
    played = games.read(folder / "coach.jsonl")
    binned = tenths(games.read(folder / "quick.jsonl"), played)
    own = {rules: [game for game in played if game.rules == rules] for rules in PLAN}
    heads = {rules: [name(rules), f"{len(each):,}"] for rules, each in own.items() if each}
    write_table(
        "style",
        ["game", "games", "won", "passes", "moves", "score"],
        [heads[rules] + style_row(own[rules]) for rules in (Rules(), Rules(draw=1))],
    )
    write_table(
        "calibration",
        ["game", "games", "mean chance", "then won", "well-filled tenths", "largest gap"],
        [head + calibration_row(binned[rules]) for rules, head in heads.items()],
    )
    curves = {rules: well_filled(binned[rules]) for rules in heads}
    measured.save([survey_of(rules, own[rules]) for rules in heads])
    plotted = {rules: curve for rules, curve in curves.items() if len(curve) > 2}
    draw_chart(plotted, DOCS / "chances.svg")


def draw_chart(curves, path):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.1 * math.ceil(len(curves) / 3)), layout="constrained")
    for place, (rules, curve) in enumerate(curves.items(), 1):
        axes = figure.add_subplot(math.ceil(len(curves) / 3), 3, place, aspect=1)
        said, real, margins = ([100 * each[part] for each in curve] for part in range(3))
        axes.fill_between((0, 100), (-3, 97), (3, 103), color="0.88", linewidth=0)
        axes.errorbar(said, real, margins, fmt="o", markersize=3.5, color="#146c43")
        axes.set(title=name(rules), xlim=(0, 100), ylim=(0, 100))
    figure.supxlabel("chance given, % (the band is 3 points either way)")
    figure.supylabel("games then won, %")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "chances"}):
        figure.savefig(path, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help='a pattern for names such as "half, draw 3"')
    parser.add_argument("--share", type=float, default=1.0, help="of the planned deals")
    parser.add_argument("--report", action="store_true")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    if asked.report:
        report(asked.folder)
    else:
        play(asked.folder / "coach.jsonl", asked.only, asked.share)


if __name__ == "__main__":
    main()

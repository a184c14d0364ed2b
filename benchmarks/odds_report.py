"""Rewrite the tables of docs/research/odds.md, its chart and the page's figures from the summaries.

python -m benchmarks.odds_report
"""

import json
import math
import re
from pathlib import Path

from benchmarks.odds_chart import draw_chart
from klondike import Rules
from klondike.odds import measured
from klondike.odds.staged import read_summary
from klondike.odds.words import interval_in_words, money

ROOT = Path(__file__).parent.parent
DOC = ROOT / "docs/research/odds.md"
CHART = ROOT / "docs/research/odds.svg"
STAGED = ROOT / "benchmarks/staged"
MODULE = ROOT / "src/klondike/web/odds/measured.js"

PLAYERS = {"solver": "all cards seen", "fair": "fair player", "greedy": "greedy player"}
# Per cent, by draw, from arXiv 1906.12314. Each is within ± 0.14.
BLAKE_AND_GENT = {1: 90.480, 2: 88.620, 3: 81.945, 4: 69.337, 5: 53.434, 6: 35.854, 7: 23.779}
BLAKE_AND_GENT_ANY_SPACE = 94.959
BEST_ELSEWHERE = {3: "81.95% ± 0.03, lonelybot", 1: "90.454% ± 0.090, Dang et al., CP 2025"}
COMPARISONS = (
    ("double", "classic"),
    ("double-wrap", "double"),
    ("joker", "classic"),
    ("joker-color", "joker"),
)


def table(*rows):
    head, *body = ("| " + " | ".join(row) + " |" for row in rows)
    return "\n".join([head, "|" + " --- |" * len(rows[0]), *body])


def flags(rules):
    words = [] if rules.variant == "classic" else ["--variant", rules.variant]
    words += ["--scoring", "vegas"] if rules.scoring == "vegas" else []
    words += ["--spaces", "any"] if rules.spaces == "any" else []
    return f"`{' '.join(words)} --draw {rules.draw}`".replace("` ", "`")


def draws_table(surveys):
    rows = [("rules", "deals", "won", "undecided", "95% interval", "Blake and Gent")]
    figures = {Rules(draw=draw): published for draw, published in BLAKE_AND_GENT.items()}
    for rules, published in (figures | {Rules(spaces="any"): BLAKE_AND_GENT_ANY_SPACE}).items():
        survey = surveys[rules]["solver"]
        deals, wins, _, unknown, low, high, *_ = survey.odds
        counts = (f"{deals:,}", f"**{wins / deals:.2%}**", f"{unknown:,}")
        name = flags(survey.rules)
        rows.append((name, *counts, interval_in_words(low, high), f"{published:.3f}%"))
    return table(*rows)


def staged_surveys():
    return {draw: read_summary(STAGED / f"classic-draw{draw}.json")[1] for draw in BEST_ELSEWHERE}


def staged_table(_surveys):
    rows = [("rules", "deals", "won", "95% interval", "half its width", "best elsewhere")]
    for draw, ((deals, wins, _, _, low, high, *_), _, _) in staged_surveys().items():
        margin = math.ceil(50_000 * (high - low)) / 1000
        figures = f"**{wins / deals:.3%}**", interval_in_words(low, high, 3), f"± {margin:.3f}"
        rows.append((flags(Rules(draw=draw)), f"{deals:,}", *figures, BEST_ELSEWHERE[draw]))
    return table(*rows)


def stages_table(_surveys):
    rows = [("draw", "node limit", "one in", "tried", "won", "lost")]
    for draw, survey in staged_surveys().items():
        rows += [(str(draw), *(f"{n:,}" for n in stage.values())) for stage in survey.stages()]
    return table(*rows)


def cell(survey):
    deals, wins, _, unknown, low, high, *_ = survey.odds
    sample = f"{deals:,} deals" + (f", {unknown:,} undecided" if unknown else "")
    return f"**{wins / deals:.1%}** ({interval_in_words(low, high, 1)})<br>{sample}"


def games_table(surveys):
    rows = [
        (
            flags(rules),
            *(cell(by_player[player]) if player in by_player else "" for player in PLAYERS),
        )
        for rules, by_player in surveys.items()
        if rules.draw in (1, 3)
    ]
    return table(("rules", *PLAYERS.values()), *rows)


def vegas_table(surveys):
    rows = [("rules", PLAYERS["fair"], PLAYERS["greedy"])]
    for rules, by_player in surveys.items():
        if rules.scoring == "vegas":
            both = (by_player[player].odds for player in ("fair", "greedy"))
            cells = (f"**{money(o.dollars)}** ± ${o.dollars_margin:.2f}" for o in both)
            rows.append((flags(rules), *(text.replace("$", r"\$") for text in cells)))
    return table(*rows)


def least_lead(first, second):
    """The low end of Newcombe's 95% interval for a difference, with the undecided against it."""
    share, rival = first.wins / first.deals, 1 - second.losses / second.deals
    return share - rival - math.hypot(share - first.low, second.high - rival)


def difference(first, second):
    low, high = (
        math.floor(1000 * least_lead(first, second)),
        -math.floor(1000 * least_lead(second, first)),
    )
    text = f"{low / 10:+.1f} to {high / 10:+.1f}".replace("-", "−")
    return f"**{text}**" if low > 0 or high < 0 else text


def differences_table(surveys):
    rows = [("difference", "draw", *PLAYERS.values())]
    for variant, other in COMPARISONS:
        for draw in (1, 3):
            first, second = surveys[Rules(variant, draw)], surveys[Rules(other, draw)]
            cells = (difference(first[player].odds, second[player].odds) for player in PLAYERS)
            rows.append((f"`{variant}` − `{other}`", str(draw), *cells))
    return table(*rows)


TABLES = {
    "draws": draws_table,
    "staged": staged_table,
    "stages": stages_table,
    "games": games_table,
    "vegas": vegas_table,
    "differences": differences_table,
}


def by_rules():
    surveys = {}
    for survey in measured.load():
        surveys.setdefault(survey.rules, {})[survey.player] = survey
    return surveys


def doc_text():
    surveys = by_rules()
    return re.sub(
        r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)",
        lambda match: f"{match[1]}\n{TABLES[match[2]](surveys)}\n\n{match[3]}",
        DOC.read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )


def module_text():
    lines = []
    for rules, player, odds, _ in measured.load():
        interval = math.floor(1000 * odds.low) / 1000, math.ceil(1000 * odds.high) / 1000
        dollars = (amount and round(amount, 2) for amount in (odds.dollars, odds.dollars_margin))
        method = rules.variant, rules.draw, rules.pass_limit or 0, rules.scoring, player
        row = [*method, odds.deals, odds.wins, odds.unknown, *interval, *dollars, rules.spaces]
        lines.append(f"  {json.dumps(row)},\n")
    return f"""\
// Written by benchmarks/odds_report.py from odds/measured.json.

/**
 * @type {{[variant: string, draw: number, passes: number, scoring: "standard" | "vegas",
 *   player: string, deals: number, wins: number, unknown: number, low: number, high: number,
 *   dollars: number | null, margin: number | null, spaces: "king" | "any"][]}}
 */
export const MEASURED = [
{"".join(lines)}];
"""


if __name__ == "__main__":
    MODULE.write_text(module_text(), encoding="utf-8")
    DOC.write_text(doc_text(), encoding="utf-8")
    draw_chart(by_rules(), PLAYERS, BLAKE_AND_GENT, CHART)

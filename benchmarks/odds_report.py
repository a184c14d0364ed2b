"""Rewrite the tables of docs/research/odds.md, its chart and the page's figures from the summaries.

python -m benchmarks.odds_report
"""

import json
import math
import re
from pathlib import Path

from benchmarks import measured
from benchmarks.odds_chart import draw_chart
from klondike import Rules
from klondike.engine import codec
from klondike.odds import blind
from klondike.odds.words import interval_in_words, money

ROOT = Path(__file__).parent.parent
DOC = ROOT / "docs/research/odds.md"
CHART = ROOT / "docs/research/odds.svg"
MODULE = ROOT / "src/klondike/web/odds/measured.js"

PLAYERS = {"solver": "all cards seen", "fair": "fair player", "greedy": "greedy player"}
# Per cent, by draw, from arXiv 1906.12314. Each is within ± 0.14.
BLAKE_AND_GENT = {1: 90.480, 2: 88.620, 3: 81.945, 4: 69.337, 5: 53.434, 6: 35.854, 7: 23.779}
PUBLISHED = {Rules(draw=draw): share for draw, share in BLAKE_AND_GENT.items()} | {
    Rules(spaces="any"): 94.959,
    Rules(take_backs=False): 81.524,
    Rules(draw=1, take_backs=False): 90.204,
}
USUAL = codec.to_query(Rules()).split("&")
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
    named = codec.named_fields(rules).items()
    unusual = {n: value for n, value in named if n == "draw" or value != getattr(Rules(), n)}
    words = (f"--{n.replace('_', '-')} {'no' if v is False else v}" for n, v in unusual.items())
    return f"`{' '.join(words)}`"


def cell(survey):
    deals, wins, _, unknown, low, high, *_ = survey.odds
    places = (
        3 if deals > 10**6 else 2 if survey.rules in PUBLISHED and survey.player == "solver" else 1
    )
    sample = f"{deals:,} deals" + (f", {unknown:,} undecided" if unknown else "")
    return f"**{wins / deals:.{places}%}** ({interval_in_words(low, high, places)})<br>{sample}"


def games_table(surveys):
    rows = [("rules", PLAYERS["solver"], "Blake and Gent", PLAYERS["fair"], PLAYERS["greedy"])]
    for rules, by_player in surveys.items():
        solver, *blind = (cell(by_player[each]) if each in by_player else "" for each in PLAYERS)
        published = f"{PUBLISHED[rules]:.3f}%" if rules in PUBLISHED else ""
        rows.append((flags(rules), solver, published, *blind))
    return table(*rows)


def ceilings_table(_surveys):
    rows = [("rules", "no blind strategy wins more than", "proved cost of not seeing", "deals")]
    summaries = measured.summaries("ceilings", blind.FORMAT)
    for rules, _, sums in sorted(summaries, key=lambda each: each[0].variant):
        found = sums.result
        figure = f"**{found.ceiling:.1%}** ({interval_in_words(found.low, found.high, 1)})"
        cost = f"{100 * (found.all_seen - found.ceiling):.1f} points"
        rows.append((flags(rules), figure, cost, f"{found.deals:,}"))
    return table(*rows)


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
    "games": games_table,
    "ceilings": ceilings_table,
    "vegas": vegas_table,
    "differences": differences_table,
}


def by_rules():
    surveys = {}
    for survey in sorted(measured.load(), key=lambda each: each.player == "ceiling"):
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
    lines, order = [], ["solver", "ceiling", "fair", "greedy"]
    for rules, player, odds, _ in sorted(measured.load(), key=lambda s: order.index(s.player)):
        unusual = [each for each in codec.to_query(rules).split("&") if each not in USUAL]
        # A ceiling is a claim, so the page gives its cautious end.
        share = odds.high if player == "ceiling" else odds.wins / (odds.wins + odds.losses)
        dollars = odds.dollars if rules.scoring == "vegas" else None
        row = ["&".join(unusual), player, round(share, 4), dollars and round(dollars, 2)]
        lines.append(f"  {json.dumps(row)},\n")
    return f"""\
// Written by benchmarks/odds_report.py.

/** @type {{[unusualRules: string, player: string, won: number, dollars: number | null][]}} */
export const MEASURED = [
{"".join(lines)}];
"""


if __name__ == "__main__":
    MODULE.write_text(module_text(), encoding="utf-8")
    DOC.write_text(doc_text(), encoding="utf-8")
    draw_chart(by_rules(), PLAYERS, BLAKE_AND_GENT, CHART)

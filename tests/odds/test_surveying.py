import csv
import sys
from collections import Counter

import pytest

from klondike import KlondikeError, Position, Rules, solve
from klondike.odds import survey
from klondike.player import autoplay


def test_the_solver_counts_its_own_verdicts():
    rules = Rules(draw=4)
    verdicts = Counter(solve(Position.deal(n, rules), node_limit=300).verdict for n in range(5, 65))
    odds = survey(60, rules, start=5, node_limit=300)
    assert odds[:4] == (60, verdicts["win"], verdicts["loss"], verdicts["unknown"])
    assert min(odds[:4]) > 0


def test_the_fair_players_dollars_are_its_vegas_scores():
    rules = Rules("half", scoring="vegas")
    games = [autoplay(deal, rules, seed=7) for deal in range(6)]
    odds = survey(6, rules, player="fair", seed=7)
    assert odds.wins == sum(game.won for game in games)
    assert odds.dollars == sum(game.score for game in games) / 6


def test_any_number_of_jobs_writes_the_same_file(tmp_path):
    one, two = tmp_path / "one.csv", tmp_path / "two.csv"
    assert survey(200, node_limit=500, output=one) == survey(
        200, node_limit=500, jobs=2, output=two
    )
    assert one.read_bytes() == two.read_bytes()


def test_the_file_is_plain_csv(tmp_path):
    path = tmp_path / "odds.csv"
    odds = survey(
        30, Rules("half", passes=0, scoring="vegas"), start=100, player="greedy", output=path
    )
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [int(row["deal"]) for row in rows] == list(range(100, 130))
    assert [row["dollars"] for row in rows if row["verdict"] == "win"] == ["104"] * odds.wins != []
    assert {(row["version"], row["variant"]) for row in rows} == {("3", "half")}


def test_the_last_deal_number_can_be_surveyed(tmp_path):
    assert survey(2, start=2**63 - 2, player="greedy", output=tmp_path / "odds.csv").deals == 2


def test_the_plot_is_drawn(tmp_path):
    survey(20, player="greedy", plot=tmp_path / "odds.svg")
    assert "20 deals" in (tmp_path / "odds.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [("matplotlib", {"plot": "a.png"}, "plot"), ("distributed", {"scheduler": " "}, "dask")],
)
def test_a_missing_extra_is_named(monkeypatch, module, arguments, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(KlondikeError, match=rf"pip install '\.\[{extra}\]'"):
        survey(1, **arguments)

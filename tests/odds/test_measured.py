"""The published figures: the summaries, the doc and the page say the same, and can be had again."""

import pytest

from benchmarks import measured, odds_report
from klondike import Rules
from klondike.engine.rules import VARIANTS
from klondike.odds.tally import wilson


def test_the_doc_and_the_page_show_the_summaries():
    assert odds_report.DOC.read_text(encoding="utf-8") == odds_report.doc_text()
    assert odds_report.MODULE.read_text(encoding="utf-8") == odds_report.module_text()


def test_every_variant_and_vegas_is_measured_for_all_three_players():
    surveys = odds_report.by_rules()
    for draw in (1, 3):
        for rules in [Rules(draw=draw, scoring="vegas"), *(Rules(name, draw) for name in VARIANTS)]:
            assert set(surveys[rules]) >= {"solver", "fair", "greedy"}


def test_each_interval_follows_from_its_counts():
    for survey in set(measured.load()) - set(measured.summed_up()):
        deals, wins, losses, unknown, low, high, *_ = survey.odds
        assert wins + losses + unknown == deals
        expected = wilson(wins, deals)[0], wilson(wins + unknown, deals)[1]
        assert (low, high) == pytest.approx(expected)

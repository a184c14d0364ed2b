"""The measured odds in the rules screen."""

from benchmarks import measured
from klondike import Rules


def expected(rules, player):
    return next(s.odds for s in measured.load() if (s.rules, s.player) == (rules, player))


def shown(table, player):
    return table.page.inner_text(f'.odds [data-player="{player}"]')


def test_the_odds_follow_the_rules_and_are_absent_where_none_were_measured(open_table):
    table = open_table("?deal=1&draw=1&scoring=vegas")
    table.press("F1")
    vegas = expected(Rules(draw=1, scoring="vegas"), "greedy")
    assert f"{vegas.wins / vegas.deals:.0%}" in shown(table, "greedy")
    assert f"−${-vegas.dollars:.2f}" in shown(table, "greedy")
    table.page.click("label:has(#option-rules-double)")
    table.page.wait_for_selector(".odds", state="detached")


def test_points_and_the_clock_do_not_change_the_odds(open_table):
    table = open_table("?deal=1&draw=3&scoring=none&timed=1&spaces=any", locale="ko")
    table.press("F1")
    odds = expected(Rules(spaces="any"), "solver")
    assert f"{odds.wins / odds.deals:.0%}" in shown(table, "solver")
    assert "$" not in table.page.inner_text(".odds")

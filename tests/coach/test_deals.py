import datetime
from dataclasses import replace

import pytest

from klondike import KlondikeError, Position, Rules, solve
from klondike.coach.daily import daily_deal, daily_rules
from klondike.coach.deals import GRADES, casual_wins, has_grade, winnable_deal
from klondike.coach.graded import chance_at_level, easy_daily_deal, graded_deals
from klondike.engine.rules import VARIANTS
from klondike.player import habit_wins


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("scoring", ["standard", "vegas"])
def test_a_winnable_deal_can_be_won_under_its_rules(variant, scoring):
    rules = Rules(variant, scoring=scoring)
    found = winnable_deal(rules, numbers=range(10**4))
    assert solve(Position.deal(found.number, rules)).verdict == "win"


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_a_deal_has_the_grade_that_was_asked_for(grade):
    rules = Rules(draw=1)
    found = winnable_deal(rules, grade, numbers=range(500), time_limit=120)
    start = Position.deal(found.number, rules)
    assert [each for each in GRADES if has_grade(start, each)] == [found.grade] == [grade]


def test_the_nearest_grade_stands_in_for_one_that_is_not_found():
    medium, hard = (graded_deals(Rules(), level)[0] for level in ("medium", "hard"))
    assert winnable_deal(grade="easy", numbers=[hard, medium, hard]) == (medium, "medium")


@pytest.mark.parametrize("scoring", ["standard", "vegas"])
@pytest.mark.parametrize("draw", [1, 3])
def test_the_listed_deals_are_won_by_whom_their_level_says(draw, scoring):
    rules = Rules(draw=draw, scoring=scoring, timed=True)
    for level in (*GRADES, "winnable"):
        starts = [Position.deal(n, rules) for n in graded_deals(rules, level)[-40:]]
        assert [solve(start).verdict for start in starts[:8]] == ["win"] * 8
        casual = sum(sum(casual_wins(s, 10, seed)) for seed, s in enumerate(starts, 1)) / 400
        careful = sum(habit_wins(start)[0] for start in starts[:8]) / 8
        if level == "easy":
            assert casual >= 0.85
        elif level != "winnable":
            assert casual < 0.5
            assert rules.pass_limit or (careful > 0.5) == (level == "medium")
    assert not graded_deals(replace(rules, spaces="any"), "easy")


def test_a_day_keeps_its_easy_deal():
    number = easy_daily_deal(datetime.date(2027, 1, 1))
    assert number == 30156888
    assert all(has_grade(Position.deal(number, Rules(draw=draw)), "easy") for draw in (1, 3))


def test_a_level_raises_the_chance_until_the_cards_are_up():
    view = Position.deal(1).view
    assert chance_at_level(0.45, "easy:2027-01-01", view) > 0.9
    assert [chance_at_level(chance, "easy", view) for chance in (0, 1)] == [0, 1]
    assert chance_at_level(0.45, None, view) == pytest.approx(0.45)
    assert chance_at_level(0.45, "easy", view._replace(hidden=(0,) * 7)) == pytest.approx(0.45)


def test_no_deal_is_offered_unproved():
    assert winnable_deal(numbers=[1_000_000]) is None
    with pytest.raises(KlondikeError, match="unknown grade"):
        winnable_deal(grade="brutal")


def test_the_daily_deal_is_the_first_winnable_one_of_its_date():
    skipped = 0
    for day in range(1, 21):
        number, first = daily_deal(datetime.date(2027, 1, day)), (20270100 + day) * 1000
        verdicts = [solve(Position.deal(deal)).verdict for deal in range(first, number + 1)]
        assert verdicts == ["loss"] * (number - first) + ["win"]
        assert solve(Position.deal(number, daily_rules(Rules("half", 1, 1)))).verdict == "win"
        skipped += number - first
    assert skipped

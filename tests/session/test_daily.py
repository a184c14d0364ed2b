"""The daily deals and their calendar."""

import datetime

import pytest

from klondike import Rules
from klondike.coach.daily import daily_deal
from klondike.coach.graded import easy_daily_deal
from tests.importing import imported
from tests.session.test_bests import play
from tests.sessions import act, exported


def calendar(session, today, *names):
    found = act(session, "daily/calendar", today=str(today))
    return [found[name] for name in names]


def test_either_deal_keeps_the_streak_and_a_missed_day_can_be_made_up(session):
    assert calendar(session, "0001-01-01", "streak", "longest") == [0, 0]
    for label in ("daily:2027-12-30", "easy:2027-12-31", "easy:2028-01-03", "daily:nonsense"):
        play(session, label=label)
    play(session, label="daily:2028-01-01", helped=True)
    play(session, label="easy:2028-01-01", won=False)
    play(session, label="daily:2028-01-02", won=False)
    assert calendar(session, "2028-01-02", "days")[0] == {
        "2027-12-30": {"daily": "won"},
        "2027-12-31": {"easy": "won"},
        "2028-01-01": {"daily": "helped", "easy": "tried"},
        "2028-01-02": {"daily": "tried"},
    }
    streaks = [calendar(session, f"2028-01-0{day}", "streak")[0] for day in range(2, 6)]
    assert streaks == [3, 1, 1, 0]
    play(session, label="easy:2028-01-02")
    assert calendar(session, "2028-01-04", "streak", "longest") == [5, 5]


def test_a_month_earns_a_trophy_that_travels_in_an_export(session, elsewhere):
    for day in range(1, 30):
        play(session, label=f"easy:2028-02-{day:02}")
    play(session, label="daily:2028-02-01")
    imported(elsewhere, exported(session))
    months = [
        calendar(elsewhere, f"2028-02-{day:02}", "months")[0]["2028-02-01"]
        for day in (6, 7, 14, 15, 28, 29)
    ]
    assert [each["trophy"] for each in months] == [None, *["bronze"] * 2, *["silver"] * 2, "gold"]
    assert (months[0]["next"], months[4]["next"]) == (("bronze", 1), ("gold", 1))


@pytest.mark.parametrize("easy", [True, False], ids=["easy", "challenge"])
@pytest.mark.parametrize("draw", [1, 3])
def test_a_days_deal_counts_for_a_friend_who_opens_its_link(session, elsewhere, easy, draw):
    today = datetime.date.today()
    session.change_settings({"draw": draw})
    act(session, "coach/daily", date=str(today))
    shared = act(session, "coach/daily/play", date=str(today), easy=easy)
    assert int(shared["deal"]) == (easy_daily_deal if easy else daily_deal)(today)
    act(elsewhere, "game/open", query=shared["link"])
    elsewhere.play("d")
    elsewhere.new_game(1, Rules())
    assert calendar(elsewhere, today, "unconfirmed") == [not easy]
    act(elsewhere, "coach/daily/confirm")
    expected = {str(today): {"easy" if easy else "daily": "tried"}}
    assert calendar(elsewhere, today, "days", "unconfirmed") == [expected, False]


@pytest.mark.parametrize("query", ["20261221000", "20261221002", "20261221001&spaces=any"])
def test_a_deal_beside_it_or_under_other_rules_does_not(session, query):
    act(session, "game/open", query=f"deal={query}")
    act(session, "coach/daily/confirm")
    assert act(session, "state")["label"] is None


@pytest.mark.parametrize("number", [20240229000, 20261203001, 20261221001, 20261225000])
def test_past_dates_keep_their_deals(number):
    assert daily_deal(datetime.date.fromisoformat(str(number // 1000))) == number

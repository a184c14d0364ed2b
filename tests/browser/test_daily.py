"""The calendar of daily deals, and the invitations to today's."""

import datetime

import pytest
from playwright.sync_api import expect

from klondike import Rules
from klondike.coach.graded import easy_daily_deal
from tests.browser.driver import PHONE
from tests.browser.screens import check, misfits
from tests.sessions import recorded, win


def at(table, *moment):
    table.page.clock.set_fixed_time(datetime.datetime(*moment, tzinfo=datetime.UTC))
    table.catch_up()


def test_a_day_invites_once_to_its_easy_deal(open_table, session):
    session.change_settings({"deals": "any"})
    table = open_table("?deal=1", timezone_id="UTC", **PHONE)
    expect(table.banner("invitation")).to_be_visible()
    table.reload()
    expect(table.page.locator("#toolbar [data-marked]")).to_be_visible()
    expect(table.banner("invitation")).to_have_count(0)
    at(table, 2031, 3, 2, 12)
    table.page.click("#play-today")
    deal = easy_daily_deal(datetime.date(2031, 3, 2))
    expect(table.page.locator("[data-deal]")).to_contain_text(str(deal))
    expect(table.page.locator("#toolbar [data-marked]")).to_have_count(0)
    assert session.label == "easy:2031-03-02"


def test_a_win_invites_to_it_too(open_table, session):
    win(session)
    page = open_table().page
    page.click("#win-daily")
    expect(page.locator("[data-won]")).to_have_count(0)
    assert session.label == f"easy:{datetime.date.today()}"


@pytest.mark.both
def test_a_days_deal_that_came_by_its_link_is_marked(open_table):
    table = open_table("?deal=20261221001", timezone_id="UTC")
    at(table, 2026, 12, 21, 12)
    table.press("d", "k")
    day = table.page.locator("#day-2026-12-21")
    expect(day).to_have_attribute("data-result", "tried", timeout=120_000)


def test_the_calendar_shows_trophies_and_deals_a_missed_day(open_table, session):
    deal, moves = recorded()
    for day in (*(f"02-{day}" for day in range(22, 29)), "03-02"):
        session.new_game(deal, Rules(), label=f"easy:2027-{day}")
        session.play(" ".join(moves))
    table = open_table(locale="ko", timezone_id="Asia/Seoul", **PHONE)
    page = table.page
    at(table, 2027, 3, 2, 14)
    expect(page.locator("#win-daily")).to_contain_text("1일 연속")
    page.click("#win-daily")
    expect(page.locator("[data-trophy=bronze]")).to_have_text("2027년 2월 동상")
    expect(page.locator("#day-2027-03-03")).to_be_disabled()
    check(table, "calendar")
    assert misfits(table, "calendar") == []
    page.focus("#day-2027-03-02")
    table.press("ArrowUp")
    expect(page.locator("#day-2027-02-23")).to_be_focused()
    expect(page.locator('.calendar [data-result="won"]')).to_have_count(7)
    page.click("#month-next")
    page.click("#play-daily")
    expect(page.locator("[data-deal]")).to_contain_text("20270301", timeout=120_000)
    assert session.label == "daily:2027-03-01"

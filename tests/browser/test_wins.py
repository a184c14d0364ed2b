"""The win panel, and the calendar of daily deals."""

import datetime
import re

import pytest
from playwright.sync_api import expect

from klondike import Rules
from klondike.store import games
from tests.browser.driver import PHONE
from tests.browser.screens import check
from tests.sessions import recorded


def play_out(session, label=None, but_for=0):
    deal, moves = recorded()
    session.new_game(deal, Rules(), label=label)
    session.play(" ".join(moves[: len(moves) - but_for]))


def test_a_win_shows_its_records_shares_no_card_and_stays_closed(open_table, session):
    play_out(session)
    with session.database.writing() as db:
        for record in list(games.TABLE.select(db)):
            games.write(db, record._replace(moves=record.moves + 1))
    play_out(session, but_for=1)
    table = open_table()
    page = table.page
    page.focus('[data-command="finish"]')
    table.press("Enter")
    expect(page.locator("[data-standing]")).to_contain_text("2 wins in a row")
    expect(page.locator("[data-record]")).to_have_attribute("data-record", "moves")
    expect(page.locator("[data-won]")).to_be_focused()
    page.click("#win-share")
    shared = page.input_value("#share-text")
    assert f"{len(session.game.moves)} moves" in shared
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b|[♣♦♥♠]", shared)
    table.press("Escape")
    page.click(".win .icon-button")
    table.settle()
    table.reload()
    expect(page.locator(".win dl")).to_be_hidden()
    table.press("u")
    expect(page.locator('#status [data-mode="practice"]')).to_be_visible()
    expect(page.locator("[data-won]")).to_have_count(0)


@pytest.mark.both
def test_a_daily_deal_that_is_begun_is_marked_and_no_longer_waiting(open_table):
    table = open_table()
    page = table.page
    page.clock.set_fixed_time(datetime.datetime(2026, 12, 21, 12))
    expect(page.locator("#toolbar [data-marked]")).to_be_visible()
    table.press("t")
    expect(page.locator("[data-deal]")).to_have_text("20261221001", timeout=120_000)
    table.press("d", "k")
    expect(page.locator("#day-2026-12-21")).to_have_attribute("data-result", "tried")
    expect(page.locator("#toolbar [data-marked]")).to_have_count(0)


def test_the_calendar_ticks_days_and_deals_a_missed_one(open_table, session):
    for day in ("02-27", "02-28", "03-02"):
        play_out(session, f"daily:2027-{day}")
    table = open_table(locale="ko", timezone_id="Asia/Seoul", **PHONE)
    page = table.page
    page.clock.set_fixed_time(datetime.datetime(2027, 3, 2, 16, tzinfo=datetime.UTC))
    table.catch_up()
    expect(page.locator('#toolbar [data-command="menu"]')).to_have_attribute("data-marked", "")
    page.click("#win-calendar")
    expect(page.locator("[data-streak]")).to_have_attribute("data-streak", "1")
    expect(page.locator("#day-2027-03-04")).to_be_disabled()
    check(table, "calendar")
    page.focus("#day-2027-03-03")
    table.press("ArrowUp")
    expect(page.locator("#day-2027-02-24")).to_be_focused()
    expect(page.locator('.calendar [data-result="won"]')).to_have_count(2)
    page.click("#catch-up")
    expect(page.locator("[data-deal]")).to_contain_text("20270301", timeout=120_000)
    assert session.label == "daily:2027-03-01"

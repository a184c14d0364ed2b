"""The win panel."""

import re

from playwright.sync_api import expect

from klondike import Rules
from klondike.store import games
from tests.sessions import recorded


def play_out(session, but_for=0):
    deal, moves = recorded()
    session.new_game(deal, Rules())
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


def test_back_closes_the_panel_and_stays_on_the_page(open_table, session):
    play_out(session)
    table = open_table()
    table.page.wait_for_function("() => history.state?.screens.length === 1")
    table.reload()
    expect(table.page.locator(".win.whole")).to_be_visible()
    table.page.go_back()
    expect(table.page.locator(".win.small")).to_be_visible()

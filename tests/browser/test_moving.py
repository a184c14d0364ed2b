"""Moving the record by a link or the clipboard, and onto the home screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.screens import check
from tests.sessions import act, lose, records, win
from tests.site.visiting import send

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
AS_AN_IPHONE = "navigator.standalone = false"
AS_ITS_APP = """const match = matchMedia;
    window.matchMedia = query => match(query.includes("standalone") ? "all" : query)"""


@pytest.fixture
def fragment(elsewhere):
    win(elsewhere)
    lose(elsewhere)
    return act(elsewhere, "stats/export.link")["fragment"]


def test_a_link_asks_before_it_merges_and_goes_to_no_server(open_table, session, fragment):
    table = open_table(fragment, locale="ko", **PHONE)
    page, requested = table.page, []
    page.on("request", lambda request: requested.append(request.url))
    expect(page.locator("dialog")).to_contain_text("2판")
    check(table, "receiving")
    table.answer(False)
    page.wait_for_function("() => !location.hash")
    assert records(session) == [("untouched",)]
    page.evaluate("fragment => { location.hash = fragment }", fragment)
    table.answer(True)
    expect(page.locator("dialog [role=alert]")).to_contain_text("2판을 가져왔습니다")
    assert sorted(records(session)) == [("abandoned",), ("untouched",), ("won",)]
    assert requested and not any("record=" in address for address in requested)


def test_a_link_that_was_cut_short_says_so(open_table, fragment):
    expect(open_table(fragment[:-9]).page.locator("dialog")).to_contain_text("cut short")


def test_a_record_is_pasted_by_hand_where_the_clipboard_is_closed(open_table, fragment):
    table = open_table("?deal=1", **PHONE)
    table.page.evaluate("() => { navigator.clipboard.readText = () => Promise.reject() }")
    table.command("moving")
    table.page.click("#moving-copy:not([aria-disabled])")
    expect(table.page.locator("#moving-copy")).to_contain_text("Copied")
    check(table, "moving")
    table.page.click("#moving-paste")
    table.page.fill("#moving-text", f"Here it is: https://example.org/{fragment} Enjoy")
    expect(table.page.locator('[data-dialog="importing"]')).to_contain_text("has 2 games")


@pytest.mark.site
def test_a_record_worth_keeping_goes_to_an_iphones_home_screen(open_table, host):
    table = open_table("?deal=1", server=host, **PHONE, **CLIPBOARD)
    table.page.add_init_script(AS_AN_IPHONE)
    for deal in (2, 3, 4):
        table.open(f"{host.url}/?deal={deal}")
        if deal > 2:
            table.answer(True)
        table.click("stock")
    expect(table.banner("installing")).to_have_count(0)
    send(table, "game/new", deal="5")
    table.banner("installing").locator(".primary").click()
    table.page.wait_for_timeout(600)  # a quicker tap in the same place is taken for a double tap
    table.page.click("#moving-copy:not([aria-disabled])")
    expect(table.page.locator("#moving-copy")).to_contain_text("Copied")
    check(table, "installing")
    link = table.page.evaluate("navigator.clipboard.readText()")

    app = open_table("?deal=1", server=host, **PHONE, **CLIPBOARD)
    app.page.add_init_script(AS_ITS_APP)
    app.reload()
    app.page.evaluate("link => navigator.clipboard.writeText(link)", link)
    app.banner("installing").locator(".primary").click()
    app.answer(True)
    expect(app.page.locator("dialog [role=alert]")).to_contain_text("Added 3 games")

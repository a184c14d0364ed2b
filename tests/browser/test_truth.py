"""An action applies to what the player was shown, and the page says what came of it."""

import pytest
from playwright.sync_api import expect

from klondike import Rules
from tests.browser.driver import PHONE, SIDEWAYS, UPRIGHT
from tests.browser.screens import check
from tests.sessions import arranged, link, lose, recorded, win

CUMULATIVE = {"scoring": "vegas", "cumulative": True}
FOCUSED = "document.activeElement.id || document.activeElement.className"
CUT_OR_COVERED = """() => {
    const shown = [...document.querySelectorAll("#status :is(.readout, .status-tag, .light)")]
        .filter(e => e.offsetParent).map(e => [e, e.getBoundingClientRect()]);
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
        && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return shown.filter(([e, box]) => box.right > innerWidth || e.scrollWidth > e.clientWidth + 1
        || shown.some(([other, its]) => other !== e && meet(box, its))).map(([e]) => e.className);
}"""


def test_a_question_is_withdrawn_when_another_tab_changes_the_game(open_table, session):
    table = open_table("?deal=1")
    table.press("d", "r")
    expect(table.page.locator('[data-dialog="confirm"]')).to_be_visible()
    session.new_game(2, Rules())
    session.play("d")
    table.catch_up()
    expect(table.page.locator("dialog")).to_have_count(0)
    expect(table.banner("toast")).to_contain_text("nothing was done")
    assert (session.game.number, session.game.moves) == (2, ("d",))


def test_with_the_server_away_nothing_looks_done_and_all_recovers(open_table):
    table = open_table(link(arranged("AC 9D 9H 9S 9C KD KS")))
    page = table.page
    page.route("**/api/**", lambda route: route.abort())
    table.click("1")
    expect(table.banner("offline")).to_be_visible()
    expect(page.locator("#announcer")).not_to_contain_text("nowhere")
    table.command("options")
    page.get_by_label("Wine", exact=True).click()
    expect(page.locator('dialog [data-banner="toast"]')).to_contain_text("was not changed")
    expect(page.get_by_label("Green", exact=True)).to_be_checked()
    table.press("Escape")
    table.command("stats")
    expect(page.locator("dialog .problem")).to_be_visible()
    page.unroute("**/api/**")
    table.catch_up()
    expect(page.locator("#stats-history")).to_be_attached()


def test_a_slow_link_says_so_and_play_again_deals_once(open_table, session):
    session.change_settings(CUMULATIVE)
    win(session, **CUMULATIVE)
    table, held = open_table(), []
    table.page.route("**/api/game/new", lambda route: held.append(route))
    table.page.dblclick("#win-again")
    expect(table.banner("slow")).to_be_visible()
    table.page.click("#win-again")
    held[0].continue_()
    assert (table.readout("balance"), len(held)) == ("156", 1)
    expect(table.banner("slow")).to_have_count(0)


def test_the_ledger_explains_the_balance_and_an_unplayed_stake_is_named(open_table, session):
    session.change_settings(CUMULATIVE)
    session.new_game(arranged("AC 9D 9H 9S 9C KD KS"))
    session.play("1-f1")
    session.new_game(7)
    table = open_table(**PHONE)
    table.new_game()
    expect(table.banner("stake")).to_contain_text("$52 stake. Your balance is now −$151")
    table.command("stats")
    table.page.click("#stats-ledger")
    expect(table.page.locator('[data-entry="unplayed"]')).to_contain_text("Deal 7, not played")
    amounts = table.page.locator("[data-amount]").all_inner_texts()
    assert amounts == ["−$52", "−$52", "−$47"]
    check(table, "ledger")


@pytest.mark.both
def test_deal_by_number_takes_a_message_and_knows_the_deal_on_the_table(open_table):
    table = open_table("?deal=1")
    text = "try this: http://localhost:8052/?deal=42&amp;variant=half."
    for _ in range(2):
        table.press("g")
        table.page.fill("#number", text)
        table.press("Enter")
        expect(table.page.locator("dialog")).to_have_count(0)
        table.press("d")
    expect(table.banner("toast")).to_contain_text("on the table already")
    assert (table.readout("deal"), table.readout("moves"), len(table.piles())) == ("42", "2", 9)


def test_a_card_dropped_on_any_foundation_goes_to_its_own(open_table):
    table = open_table(link(arranged("AH 9D 9H 9S 9C KD KS")))
    table.drag(table.grip("1"), table.grip("f1"))
    assert table.piles()["f3"]["up"] == ["AH"]


def test_a_foundation_shows_its_joker_and_its_lap(open_table, session):
    session.new_game(arranged("AH XB 2H 9S 9C KD KS", variant="joker"), Rules("joker"))
    session.play("1-f3 2-f3")
    table = open_table()
    badge = table.page.locator('[data-pile="f3"] .pile-badge')
    expect(badge).to_contain_text("2♥")
    table.click("3")
    expect(badge).to_be_hidden()
    deal, moves = recorded("double-wrap")
    session.new_game(deal, Rules("double-wrap"))
    session.play(" ".join(moves[:-1]))
    table.catch_up()
    expect(badge).to_have_text("Lap 2")


def test_the_house_rule_is_chosen_named_and_shared(open_table, session):
    table = open_table("?deal=1")
    table.command("options")
    table.page.click("#options-more-rules")
    table.page.get_by_label("Any card", exact=True).check()
    table.page.click("#options-deal")
    expect(table.page.locator(".status-rules")).to_contain_text("Any card in a space")
    table.command("share")
    assert "spaces=any" in table.page.input_value("#share-text")
    table.press("Escape", "F1")
    expect(table.page.locator(".odds > .note")).to_contain_text("Any card in a space")


def test_a_korean_phone_shows_the_whole_status(open_table, session):
    session.change_settings(CUMULATIVE | {"light": True})
    session.new_game(2**63 - 1)
    session.play("d1")
    table = open_table(locale="ko", **PHONE)
    for size in (UPRIGHT, SIDEWAYS):
        table.resize(size)
        expect(table.page.locator("[data-assisted]")).to_be_visible()
        assert table.page.evaluate(CUT_OR_COVERED) == []


def test_the_history_keeps_its_page_and_the_keyboard_its_place(open_table, session):
    for deal in range(30):
        lose(session, deal)
    table = open_table()
    page = table.page
    table.command("stats")
    page.click("#stats-history")
    page.focus("#stats-oldest")
    table.press("Enter")
    expect(page.locator(".pager")).to_contain_text("–30 of 30")
    assert page.evaluate(FOCUSED) == "stats-oldest"
    watch = page.locator('[data-action="watch"]').last
    watched = watch.get_attribute("id")
    watch.click()
    page.wait_for_selector(".playback")
    table.press("Escape")
    expect(page.locator(f"#{watched}")).to_be_focused()
    expect(page.locator(".pager")).to_contain_text("–30 of 30")

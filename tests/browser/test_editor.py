"""The editor and Play along."""

import pytest
from playwright.sync_api import expect

from klondike import Game, Position
from tests.browser.driver import PHONE, piles_of
from tests.browser.screens import check, misfits

ENDING = "stock: KS\nhome: KC KD KH TS\n2: (QS) JS"


@pytest.mark.both
def test_a_pasted_position_is_edited_solved_shared_and_played(open_table):
    table = open_table("?deal=1")
    page = table.page
    table.press("b")
    page.click('[data-tool="text"]')
    page.fill("#position-text", ENDING.replace("QS", "KS"))
    page.click('[data-dialog="position-text"] .primary')
    expect(page.locator("#deal-problem")).to_contain_text("Line 3: KS in column 2")
    page.fill("#position-text", ENDING.replace("KS", "??"))
    page.click('[data-dialog="position-text"] .primary')
    left = page.locator('.palette [data-left="1"]')
    expect(left).to_have_count(1)
    expect(left).to_have_attribute("data-pick", "KS")
    page.keyboard.type("ks")
    page.click('[data-tool="solve"]')
    expect(page.locator(".setting-up .status")).to_contain_text("can be won", timeout=300_000)

    table.reload()
    page.click('[data-tool="share"]')
    link = page.input_value("#share-text")
    page.keyboard.press("Escape")
    page.click('[data-tool="play"]')
    expect(page.locator("dialog")).to_have_count(0)
    assert table.piles() == piles_of(Position.deal(ENDING))
    table.open(link.split("?")[0] + "?deal=2")
    table.open(link)
    expect(page.locator('[data-card="JS"]')).to_be_visible()
    assert table.piles() == piles_of(Position.deal(ENDING))


def choose(page, *cards):
    for card in cards:
        page.tap(f'[data-rank="{card[0]}"]')
        page.tap(f'[data-pick="{card}"]')


@pytest.mark.both
def test_playing_along_on_a_phone_in_korean(open_table):
    table = open_table("?deal=1&draw=3", locale="ko", **PHONE)
    page, real = table.page, Game(2)
    status = page.locator(".setting-up .status")
    table.command("along")
    page.tap('[data-tool="rules"]')
    page.tap('label:has([name="draw"][value="3"])')
    page.tap('[data-dialog="own-rules"] .primary')
    first, *others, last = sum(real.position.columns, ())
    choose(page, last, *others, last)
    expect(page.locator(".setting-up .panel")).to_contain_text("줄 스택 1에 있습니다")
    check(table, "a grey card")
    page.tap('[data-tool="fix"]')
    choose(page, first, last)
    follow = page.locator('[data-tool="follow"][data-hint]')
    assert follow.get_attribute("data-hint", timeout=300_000) == "d"
    expect(page.locator('.setting-up [aria-label="줄 스택 1: 하트 퀸"]')).to_be_visible()
    check(table, "hint")

    box = follow.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(status).to_contain_text("밑에서 1번째")
    assert misfits(table, "naming") == []
    table.reload()
    expect(status).to_contain_text("밑에서 1번째")
    page.tap('[data-tool="undo"]')
    expect(follow).to_be_visible()
    page.tap('[data-tool="redo"]')
    expect(status).to_contain_text("밑에서 1번째")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)

"""The menu, the keys, and the browser's Back and reload."""

import time
from collections import Counter

from playwright.sync_api import expect

from tests.browser.driver import PHONE

KEYS = """async () => [
    ...(await load("commands.js")).commands.flatMap(command => command.keys ?? []),
    ...Object.keys((await load("board/keyboard.js")).KEYS),
]"""
OPEN = "[...document.querySelectorAll('dialog[open]')].map(dialog => dialog.dataset.dialog)"


def wait_for_dialogs(table, *names):
    """Until these are open, and the history has an entry for each."""
    kept = "history.state?.screens.map(screen => screen.name)"
    table.page.wait_for_function(
        f"names => `${{{OPEN}}}` === names && `${{{kept}}}` === names", arg=",".join(names)
    )


def test_back_closes_one_dialog_and_a_reload_returns_to_it(open_table):
    table = open_table("?deal=1", **PHONE)
    page = table.page
    page.tap('[data-command="menu"]')
    page.tap('[data-command="more"]')
    wait_for_dialogs(table, "menu", "more")
    table.reload()
    wait_for_dialogs(table, "menu", "more")
    page.go_back()
    wait_for_dialogs(table, "menu")
    page.tap('dialog [data-command="options"]')
    wait_for_dialogs(table, "options")
    table.reload()
    wait_for_dialogs(table, "options")
    page.go_back()
    wait_for_dialogs(table)
    page.go_forward()
    wait_for_dialogs(table, "options")
    table.press("Escape")
    wait_for_dialogs(table)
    assert "deal" not in page.url
    page.go_back()
    assert page.url == "about:blank"


def test_the_menu_is_short_and_names_no_key_on_a_touch_screen(open_table):
    table = open_table(**PHONE)
    table.command("menu")
    assert table.page.locator(".menu-item").count() <= 8
    table.page.tap('[data-command="more"]')
    expect(table.page.locator('dialog [data-command="number"]')).to_be_visible()
    expect(table.page.locator('kbd, [data-command="keys"]')).to_have_count(0)


def test_no_key_means_two_things(open_table):
    keys = Counter(open_table().page.evaluate(KEYS))
    assert {"H", "D", "Enter"} <= set(keys)
    assert [key for key, count in keys.items() if count > 1] == []


def test_a_double_tap_on_new_game_chooses_no_level(open_table, session):
    table, uid = open_table(**PHONE), session.uid
    box = table.page.locator('[data-command="new"]').bounding_box()
    touch = table.page.context.new_cdp_session(table.page)
    began = time.time()
    for delay in (0, 0.2, 0.4):
        for kind in ("mousePressed", "mouseReleased"):
            at = {"x": box["x"] + 40, "y": box["y"] + 1, "timestamp": began + delay}
            touch.send(
                "Input.dispatchMouseEvent", at | {"type": kind, "button": "left", "clickCount": 1}
            )
        table.settle()
        expect(table.page.locator("dialog")).to_have_count(1)
    assert session.uid == uid


def test_taps_on_menu_while_the_session_is_busy_open_one_menu(open_table):
    table = open_table(**PHONE)
    held = []
    table.page.route("**/api/game/play", lambda route: held.append(route))
    with table.page.expect_request("**/api/game/play"):
        table.page.touchscreen.tap(*table.grip("stock"))
    for _ in range(3):
        table.page.dispatch_event('[data-command="menu"]', "click")
    held[0].continue_()
    table.settle()
    expect(table.page.locator("dialog")).to_have_count(1)

"""The menu, the keys, and the browser's Back and reload."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE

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

"""Every screen: accessible, translated, and fitting a small phone that is held either way."""

import pytest
from playwright.sync_api import expect

from klondike import Rules
from tests.browser.driver import PHONE
from tests.browser.screens import check, misfits
from tests.sessions import win

COMMANDS = 'async () => (await load("commands.js")).commands.map(({ id }) => id)'
RUN = 'async id => (await load("commands.js")).runCommand(id)'
NO_SCREEN = {"undo", "redo", "home", "finish", "mute", "go-back"}
IS_THINKING = '[data-says="preparing"], [data-says="thinking"], dialog [aria-busy="true"]'
MISFITTING = """() => {
    const dialog = document.querySelector("dialog .dialog-body");
    const add = (tag, textContent, style) => {
        const element = Object.assign(document.createElement(tag), { textContent });
        dialog.append(element);
        Object.assign(element.style, style);
    };
    add("p", "Unbreakable", { width: "40px" });
    add("p", "Overlong", { width: "40px", overflow: "hidden", whiteSpace: "nowrap" });
    add("button", "Tiny", {});
    add("p", "Beneath", { height: "20px", margin: 0 });
    add("div", "", { height: "20px", marginTop: "-20px", background: "red", position: "relative" });
}"""


@pytest.mark.parametrize(("locale", "scheme"), [("en", "light"), ("ko", "dark")])
@pytest.mark.slow
def test_every_screen(open_table, session, locale, scheme):
    vegas = {"scoring": "vegas", "cumulative": True}
    session.change_settings(vegas | {"chance": True, "light": True, "seen_stock": True})
    win(session, timed=True, **vegas)
    table = open_table(locale=locale, color_scheme=scheme, **PHONE)
    page, found = table.page, []

    def inspect(screen):
        page.wait_for_selector(IS_THINKING, state="detached")
        found.extend(misfits(table, screen))

    def visit(command):
        page.evaluate(RUN, command)
        expect(page.locator('dialog, [data-banner="coach"]').first, command).to_be_visible()
        inspect(command)
        check(table, command, axe=locale == "ko")
        for summary in page.locator("dialog details:not([open]) > summary").element_handles():
            summary.click()
            inspect(f"{command}, {summary.inner_text()}")
        for tab in page.locator("dialog [role=radiogroup] input:not(:checked)").evaluate_all(
            "tabs => tabs.map(tab => tab.id)"
        ):
            page.click(f"#{tab}")
            table.settle()
            inspect(tab)
        table.press("Escape")
        page.evaluate('async () => (await load("messages.js")).hideBanner("coach")')

    check(table, "win")
    inspect("win")
    visit("shortest")
    session.new_game(7, Rules(**vegas))
    for _ in range(12):
        session.play(min(session.game.legal_moves))
    session.mark_shown()
    table.catch_up()
    check(table, "table")
    inspect("table")
    for command in sorted(set(page.evaluate(COMMANDS)) - NO_SCREEN - {"shortest"}):
        visit(command)
    session.new_game(2**63 - 1, Rules(), label="medium")
    session.play(" ".join("d" * 8))
    table.catch_up()
    inspect("a pass with nothing played")
    assert found == [], "\n".join(found)


def test_each_kind_of_misfit_is_found(open_table):
    table = open_table(**PHONE)
    table.command("pause")
    table.page.evaluate(MISFITTING)
    found = {fault.rpartition(", ")[2] for fault in misfits(table, "pause")}
    assert found == {"broken: Unbreakable", "clipped: Overlong", "small: Tiny", "covered: Beneath"}

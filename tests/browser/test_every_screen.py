"""Every dialog that a command opens: accessible, translated, and within a phone's screen."""

import pytest

from klondike import Rules
from tests.browser.driver import PHONE
from tests.browser.screens import check
from tests.sessions import recorded

COMMANDS = 'async () => (await load("commands.js")).commands.map(({ id }) => id)'
RUN = 'async id => (await load("commands.js")).runCommand(id)'
# These play at once, or wait for the solver. The tests of the coach check its screens.
NO_SCREEN = {"undo", "redo", "home", "finish", "mute", "hint", "why-not"}


@pytest.mark.parametrize(
    "options", [{}, {"locale": "ko", "color_scheme": "dark", **PHONE}], ids=["desk", "phone"]
)
def test_every_screen(open_table, session, options):
    deal, moves = recorded()
    session.new_game(deal, Rules(timed=True))
    session.play(" ".join(moves))
    table = open_table(**options)
    check(table, "win")
    session.new_game(1, Rules(scoring="vegas", cumulative=True))
    session.play("d")
    table.catch_up()
    check(table, "table")
    seen = set()
    for command in set(table.page.evaluate(COMMANDS)) - NO_SCREEN:
        table.page.evaluate(RUN, command)
        table.page.wait_for_selector("dialog[open]")
        name = table.page.get_attribute("dialog[open]", "data-dialog")
        if name not in seen:
            check(table, command)
        seen.add(name)
        table.press("Escape")
    assert seen >= {"menu", "options", "rules", "keys", "number", "share", "confirm"}

"""A board of a feature's own, beside the game's."""

from playwright.sync_api import expect

from klondike.session.state import view_json
from tests.engine.tables import table as position

OPEN = """async ([view, legal]) => {
    const [{ Board }, { takeInput }, { openDialog }] = await Promise.all(
        ["board/board.js", "board/input.js", "dialog.js"].map(load));
    const element = document.createElement("div");
    element.style.height = "480px";
    const dialog = openDialog("own");
    dialog.element.classList.add("full");
    dialog.show("Own", [element]);
    window.board = new Board(element);
    window.heard = [];
    board.draw(view);
    const onPick = (pile, index) => pile === "3" && heard.push([pile, index]) > 0;
    takeInput(board, { legal: () => legal, onMove: move => heard.push(move), onPick });
}"""


def test_a_second_board_has_its_own_cards_marks_and_input(open_table):
    table = open_table("?deal=1")
    page, before = table.page, table.piles()
    shown = position("2C 3C | AH", "9S", "", "8H", stock="5D")
    view = view_json(shown.view)
    view["piles"]["1"]["peek"] = ["2C", "3C"]
    page.evaluate(OPEN, [view, shown.legal_moves])
    page.evaluate("board.marks.move('4-2', {arrow: true}), board.marks.cards(['3C'], 'bad')")
    expect(page.locator("dialog .arrow")).to_have_count(1)
    expect(page.locator('[data-peek="3C"]')).to_have_attribute("data-tone", "bad")
    page.click('dialog [data-face="AH"]')
    page.drag_and_drop('dialog [data-face="8H"]', 'dialog [data-face="9S"]')
    page.click('dialog [data-place="3"]')
    table.press("d")
    assert page.evaluate("heard") == ["1-f3", "4-2", ["3", -1], "d"]
    assert table.piles() == before

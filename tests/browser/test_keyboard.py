from playwright.sync_api import expect

from klondike.engine.notation import parse_move
from tests.sessions import arranged, link, recorded

DEAL = arranged("8S 8C 7H AD 6S KS QC", stock="3C 4C AS", under="5H 5D AH")


def keys_for(move):
    if move.kind == "draw":
        return ["d"]
    source = ["f"] * int(move.source[1]) if move.source[0] == "f" else [move.source]
    return [*source, *["ArrowUp"] * (move.size - 1), "Space", move.target[0]]


def test_a_whole_game_is_won_by_keyboard_alone(open_table, session):
    deal, moves = recorded("half")
    table = open_table(link(deal, variant="half"))
    table.press(*(key for move in map(parse_move, moves) for key in keys_for(move)))
    expect(table.page.locator("[data-won]")).to_be_visible()
    expect(table.page.locator("#announcer")).to_contain_text("You won")
    assert list(session.game.moves) == moves


def test_the_focus_is_visible_and_named_and_moves_are_announced(open_table, session):
    table = open_table(link(DEAL))
    focused, said = table.page.locator(":focus"), table.page.locator("#announcer")
    table.press("ArrowDown", "ArrowRight", "ArrowRight")
    expect(focused).to_have_accessible_name("7 of hearts, column 3")
    expect(focused).to_have_css("outline-style", "solid")
    table.press("Space", "ArrowRight", "Space")
    expect(said).to_contain_text("7 of hearts cannot go there")
    table.press("ArrowLeft", "ArrowLeft", "Enter")
    expect(said).to_contain_text("7 of hearts to column 2. Turned up 5 of diamonds in column 3.")
    table.press("d")
    expect(said).to_contain_text("Drew ace of spades")
    # As a screen reader does it: a click with no pointer behind it.
    table.page.get_by_role("button", name="ace of spades, waste").dispatch_event("click")
    table.settle()
    assert session.game.moves == ("3-2", "d", "w-f4")
    table.press("4", "Space", "f")
    expect(said).to_contain_text("foundation 2 (diamonds). Turned up ace of hearts in column 4.")


def test_keys_work_under_a_korean_input_method(open_table, session):
    table = open_table(link(DEAL), locale="ko")
    for key, code, shift in [
        ("ㅇ", "KeyD", False),
        ("Process", "KeyD", False),
        ("ㅕ", "KeyU", False),
        ("Process", "Slash", True),
    ]:
        table.page.dispatch_event("body", "keydown", {"key": key, "code": code, "shiftKey": shift})
    expect(table.page.get_by_role("dialog", name="단축키")).to_be_visible()
    assert (session.game.moves, session.game.can_redo) == (("d",), True)

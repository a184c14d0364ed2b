"""Dragging and clicking."""

from playwright.sync_api import expect

from tests.browser.driver import piles_of
from tests.sessions import arranged, link

DEAL = arranged("8S 8C 7H AD 2D KS QC", stock="3C 4C AS 9C TC JC", under="5H 5D AH 5S 6C 6S")


def test_a_drop_goes_to_the_legal_pile_overlapped_most_or_else_back(open_table, session):
    table = open_table(link(DEAL))
    (left, y), (right, _), start = table.grip("1"), table.grip("2"), table.grip("3")
    for x, move in [
        (left + 0.4 * (right - left), "3-1"),
        (left + 0.6 * (right - left), "3-2"),
        (right + 0.7 * (start[0] - right), "3-2"),
    ]:
        table.drag(start, (x, y + 40))
        assert session.game.moves == (move,)
        table.press("u")
    for wrong in (table.grip("6"), (left, 680)):
        table.drag(start, wrong)
        assert (session.game.moves, table.grip("3")) == ((), start)


def test_a_double_click_moves_once_and_a_right_click_sends_all_home(open_table, session):
    table = open_table(link(DEAL))
    x, y = table.grip("4")
    table.page.mouse.dblclick(x, y + 30, delay=60)
    table.settle()
    assert session.game.moves == ("4-f2",)
    table.click("3")
    assert session.game.moves[1:] == ("3-1",)
    table.page.mouse.click(640, 650, button="right")
    table.settle()
    assert session.game.moves[2:] == ("4-f3", "5-f2", "4-f2")


def test_input_during_animations_is_neither_lost_nor_kept_waiting(open_table, session):
    table = open_table(link(DEAL))
    stock, start, end = table.grip("stock"), table.grip("3"), table.grip("1")
    table.page.emulate_media(reduced_motion="no-preference")
    # Everything crawls, so that every input below comes in the middle of the deal.
    animations = table.page.context.new_cdp_session(table.page)
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0.001})
    table.press("r")
    for _ in range(4):
        table.page.mouse.click(*stock)
    table.drag(start, end)
    table.press("d", "u", "d", "d")
    assert session.game.moves == ("d", "d", "d", "d", "3-1", "d", "d")
    assert table.page.evaluate("document.getAnimations().length") > 20
    assert table.piles() == piles_of(session.game)


def test_the_fan_stays_right_after_a_play_an_undo_and_a_reload(open_table):
    def spread():
        return len({table.box("w", depth)["x"] for depth in range(1, 4)})

    table = open_table(link(DEAL))
    table.play("d")
    assert spread() == 3
    table.play("w-f4")
    assert len({table.box("w", depth)["x"] for depth in (1, 2)}) == 2
    table.play("d")
    table.press("u", "u")
    assert spread() == 3
    table.reload()
    assert spread() == 3


def test_the_stock_shows_what_is_left_and_knows_the_one_card_trick(open_table, session):
    table = open_table(link(DEAL, passes=2))
    stock = table.page.locator('[data-pile="stock"]')
    expect(stock).to_have_text("241 more pass")
    stock.click(modifiers=["Control", "Alt", "Shift"])
    expect(stock).to_contain_text("23")
    expect(table.page.locator("[data-assisted]")).to_be_visible()
    table.press(*"d" * 20)
    expect(stock).to_contain_text("No passes left")
    assert session.game.moves == ("d1", *"d" * 17)


def test_a_card_waits_to_be_turned_by_hand_and_has_no_identity_until_then(open_table):
    table = open_table(link(DEAL, turn_by_hand=1))
    table.play("4-f2")
    markup = table.page.inner_html('[data-pile="4"]')
    assert "deck-rank" not in markup and "data-card" not in markup
    table.play("t4")
    assert table.piles()["4"]["up"] == ["AH"]


def test_a_card_slides_in_above_the_joker_that_stood_for_it(open_table):
    table = open_table(link(arranged("AD XR 3D 4D 2D KS KC", variant="joker"), variant="joker"))
    table.play("1-f2 2-f2 3-f2 4-f2 5-f2")
    assert table.piles()["f2"]["up"] == ["AD", "XR", "2D", "3D", "4D"]
    table.press("u")
    assert table.piles()["f2"]["up"] == ["AD", "XR", "3D", "4D"]


def test_no_more_moves_shows_only_when_it_is_true(open_table, session):
    black = "2C 2S 3C 3S 4C 4S 5C"
    idle = "7C 7D 7H 7S 8C 8D 8H 8S 9C 9D 9H 9S TC TD TH TS JC JD JH JS QC QD"
    table = open_table(link(arranged(black, f"{idle} QH AH")))
    table.press(*"d" * 8)
    expect(table.banner("stuck")).to_have_attribute("data-says", "idle")
    table.banner("stuck").get_by_text("Hint").click()
    expect(table.banner("stuck")).to_be_hidden()
    session.new_game(arranged(black, f"AH {idle} QH"))
    table.catch_up()
    expect(table.banner("stuck")).to_be_hidden()
    table.press(*"d" * 8)
    expect(table.banner("stuck")).to_contain_text("No more moves")
    table.banner("stuck").get_by_text("New game").click()
    table.page.click('[data-level="any"]')
    table.settle()
    table.settle()
    assert session.game.number is not None

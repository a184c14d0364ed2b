"""Starting, keeping and sharing games."""

from playwright.sync_api import expect

from klondike import Rules
from klondike.store.database import Notice
from tests.browser.driver import piles_of

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_nothing_throws_a_game_away_without_asking(open_table, session, url):
    table = open_table("?deal=42&variant=half&draw=1&scoring=vegas")
    assert (table.readout("deal"), table.readout("score")) == ("42", "-26")
    table.play("d")
    table.reload()
    table.press("F2")
    expect(table.page.locator("dialog")).to_contain_text("count as a loss")
    table.press("Escape")
    for ask in (
        lambda: table.command("restart"),
        lambda: table.press("g", "7", "Enter"),
        lambda: table.open(f"{url}/?deal=7"),
    ):
        ask()
        table.answer(False)
        assert (session.game.number, session.game.moves) == (42, ("d",))
    table.open(f"{url}/?deal=7")
    table.answer(True)
    assert (table.readout("deal"), table.piles()) == ("7", piles_of(session.game))


def test_the_largest_deal_number_is_dealt_and_shared_exactly(open_table, session):
    session.change_settings({"variant": "joker", "timed": True})
    table = open_table()
    table.command("number")
    table.page.fill("#number", str(2**63))
    table.press("Enter")
    expect(table.page.get_by_role("alert")).to_contain_text(f"0 to {2**63 - 1}")
    table.page.fill("#number", f"{2**63 - 1:,}")
    table.press("Enter")
    table.command("share")
    shared = table.page.input_value("#share-text")
    session.change_settings({"variant": "half", "timed": False})
    session.new_game()
    table.open(shared)
    assert (session.game.number, session.game.rules) == (2**63 - 1, Rules("joker", timed=True))


def test_options_are_remembered_and_wait_for_the_next_game(open_table, session):
    table = open_table("?deal=1")
    table.play("d")
    table.command("options")
    table.page.click("#options-more-rules")
    table.page.click("#options-more-look")
    for label in ("Half", "Draw one", "Wine", "Ruby", "Dark", "한국어"):
        table.page.get_by_label(label, exact=True).check()
        table.settle()
    backs = "all => [...new Set(all.map(back => back.getAttribute('href')))]"
    assert table.page.locator("#table .deck-chosen use").evaluate_all(backs) == ["#deck-ruby"]
    table.reload()
    assert table.page.locator("#table .deck-chosen use").evaluate_all(backs) == ["#deck-ruby"]
    root = table.page.locator("html")
    for name, value in {"felt": "wine", "theme": "dark"}.items():
        expect(root).to_have_attribute(f"data-{name}", value)
    assert (session.game.rules, session.game.moves) == (Rules(), ("d",))
    expect(table.page.locator("#option-variant-half")).to_be_visible()
    table.page.click("#options-deal")
    table.answer(True)
    assert session.game.rules == Rules("half", 1)


def test_the_browsers_language_chooses_until_a_setting_overrides_it(open_table, session):
    table = open_table(locale="ko-KR")
    expect(table.page.locator('[data-command="undo"]')).to_have_text("되돌리기")
    session.change_settings({"language": "en"})
    table.reload()
    expect(table.page.locator("html")).to_have_attribute("lang", "en")


def test_a_stale_tab_is_refused_and_catches_up(open_table, session):
    table = open_table("?deal=1")
    table.page.evaluate(SET_HIDDEN, True)
    table.settle()
    session.play("d")
    table.play("d")
    expect(table.banner("toast")).to_contain_text("another window")
    assert (session.game.moves, table.piles()) == (("d",), piles_of(session.game))
    session.play("d")
    table.page.evaluate(SET_HIDDEN, False)
    assert table.piles() == piles_of(session.game)


def test_a_tap_that_another_tab_overtakes_gets_a_word(open_table, session):
    table, held = open_table("?deal=1"), []
    table.page.route("**/api/tick", lambda route: held.append(route), times=1)
    table.page.wait_for_event("request")
    table.page.mouse.click(*table.grip("stock"))
    session.play("d d")
    held[0].continue_()
    expect(table.banner("toast")).to_contain_text("another window")
    assert (session.game.moves, table.piles()) == (("d", "d"), piles_of(session.game))


def test_a_link_outlasts_a_reload_until_it_is_answered(open_table, session):
    session.play("d")
    table = open_table("?deal=7")
    table.reload()
    table.answer(True)
    assert table.readout("deal") == "7"
    table.page.wait_for_function("() => !location.search")


def test_the_clock_starts_with_a_move_and_stops_while_hidden(open_table, session):
    table = open_table("?deal=1")
    clock = table.page.locator("[data-seconds]")
    table.play("d")
    assert session.game.seconds == 0
    expect(clock).not_to_have_text("0:00")
    with table.page.expect_response(lambda answer: "false" in (answer.request.post_data or "")):
        table.page.evaluate(SET_HIDDEN, True)
    stopped = session.game.seconds
    table.page.wait_for_timeout(500)
    with table.page.expect_response("**/api/tick") as resumed:
        table.page.evaluate(SET_HIDDEN, False)
    assert resumed.value.json()["seconds"] == stopped >= 1


def test_text_from_a_link_or_a_file_name_stays_text(open_table, session, tmp_path):
    session.database.notices.append(Notice("set-aside", tmp_path / "<i>old.db"))
    table = open_table("?deal=<i>7</i>")
    expect(table.banner("link")).to_contain_text("<i>7</i>")
    expect(table.banner("set-aside")).to_contain_text("<i>old.db")
    expect(table.page.locator("#messages i")).to_have_count(0)


def test_a_move_that_cannot_be_saved_is_taken_back_with_a_message(open_table, session):
    table = open_table("?deal=1")
    before = table.piles()
    with session.database.writing() as db:
        db.execute("PRAGMA query_only = ON")
    table.play("d")
    expect(table.banner("storage")).to_contain_text("could not be saved")
    assert table.piles() == before
    session.database.close()
    table.play("d")
    expect(table.banner("storage")).to_be_hidden()
    assert session.game.moves == ("d",)


def test_moves_make_a_sound_until_muted(open_table):
    table = open_table("?deal=1")
    table.page.evaluate(
        "() => { window.sounds = 0; AudioScheduledSourceNode.prototype.stop = () => sounds++; }"
    )
    table.play("d")
    assert table.page.evaluate("sounds") == 1
    table.press("m")
    table.play("d")
    assert table.page.evaluate("sounds") == 1

"""Each kind of help, as a player meets it."""

import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from klondike import Position, Rules, solve
from klondike import player as fair
from klondike.solver import prepare
from tests.browser.driver import PHONE, SIDEWAYS, piles_of
from tests.browser.screens import check, misfits
from tests.coach.games import BLUNDER, blundered
from tests.sessions import HeldJob, lose, recorded, records, thrown_away, win

NEVER_WINNABLE = 1_000_000


@pytest.fixture(autouse=True, scope="module")
def compiled():
    """Spares each page's patience the wait for the compiler."""
    prepare()
    fair.prepare()
    fair.fair_win_rate(0, games=1)


def coach_says(table, kind):
    return table.page.wait_for_selector(f'[data-says="{kind}"]')


def words(element):
    return element.inner_text().replace("\ufe0e", "")


def before_the_blunder(session):
    session.new_game(blundered().number)
    session.play(" ".join(blundered().moves[: BLUNDER - 1]))


def test_a_hint_is_one_line_that_follows_its_plan_and_is_no_assistance(open_table, session):
    session.change_settings({"autoplay": False})
    before_the_blunder(session)
    table = open_table(**PHONE)
    found = fair.hint(session.game.views)
    table.command("hint")
    line = coach_says(table, "hint").query_selector("p")
    assert words(line) == found.reason and line.bounding_box()["height"] < 30
    assert table.page.locator("[data-highlight]").count()
    check(table, "hint")
    table.page.click('[data-offer="plan"]')
    expect(table.page.locator("dialog li")).to_have_count(len(found.plan.steps))
    table.press("Escape")
    for move in found.plan.moves:
        assert table.page.get_attribute("[data-hint]", "data-hint") == move
        table.play(move)
    assert (records(session, "assisted, hints")[-1], table.banner("coach").count()) == ((0, 1), 0)


COVERED = """() => {
    const banner = document.querySelector('[data-banner="coach"]').getBoundingClientRect();
    return [...document.querySelectorAll("[data-highlight]")].filter(card => {
        const box = card.getBoundingClientRect();
        return box.left < banner.right && box.right > banner.left
            && box.top < banner.bottom && box.bottom > banner.top;
    }).length;
}"""


@pytest.mark.parametrize("options", [PHONE, PHONE | {"viewport": SIDEWAYS}], ids=["up", "side"])
def test_a_hint_covers_none_of_its_cards(open_table, session, options):
    before_the_blunder(session)
    table = open_table(**options)
    for _ in range(6):
        table.press("h")
        table.page.wait_for_selector("[data-hint]")
        table.page.wait_for_function(f"() => ({COVERED})() === 0")
        table.page.click("[data-hint]")
        table.settle()


@pytest.mark.both
def test_the_chance_and_the_seen_stock_follow_the_game_and_mark_nothing(open_table):
    table = open_table("?deal=42&scoring=vegas", locale="ko", **PHONE)
    table.command("options")
    table.page.click("details:has(#option-chance) summary")
    table.page.click("#option-chance")
    table.page.click("#option-seen_stock")
    table.press("Escape")
    table.play("d d")
    seen = table.page.locator("#dock [data-seen]")
    expect(seen).to_have_count(6)
    assert [each.get_attribute("data-seen") for each in seen.all()] == table.piles()["w"]["up"]
    expect(table.page.locator("#dock li[data-next-pass]")).to_have_count(2)
    assert "$" in table.page.wait_for_selector("[data-chance]").inner_text()
    expect(table.page.locator("[data-assisted]")).to_be_hidden()
    check(table, "chance and stock")


def test_an_idea_is_compared_on_a_board_of_its_own(open_table, session):
    before_the_blunder(session)
    table = open_table()
    table.command("why-not")
    table.page.wait_for_selector(".study-list")
    table.press("w", "Enter")
    assert table.page.wait_for_selector("[data-grade]").get_attribute("data-grade") == "worse"
    check(table, "why not")
    assert (len(session.game.moves), session.game.assisted) == (BLUNDER - 1, False)


def test_following_the_hints_ends(open_table, session):
    table = open_table("?deal=0&variant=half", locale="ko")
    for _ in range(100):
        table.press("h")
        said = table.page.wait_for_selector('[data-says="hint"], [data-says="nothing"]')
        if said.get_attribute("data-says") == "nothing":
            break
        table.page.click("[data-hint]")
        table.settle()
    assert session.game.moves == fair.autoplay(0, Rules("half")).moves
    check(table, "nothing helps")


def test_the_verdict_asks_first_and_marks_the_game_for_good(open_table, session):
    table = open_table(f"?deal={NEVER_WINNABLE}")
    table.command("verdict")
    table.answer(False)
    assert not session.game.assisted
    table.command("verdict")
    table.answer(True)
    assert "cannot be won" in coach_says(table, "loss").inner_text()
    table.command("restart")
    assert session.game.assisted


def test_the_light_follows_moves_and_undo(open_table, session):
    deal, moves = thrown_away()
    session.new_game(deal)
    session.play(" ".join(moves[:-1]))
    session.change_settings({"light": True})
    table = open_table()
    table.page.wait_for_selector('[data-light="win"]')
    table.play(moves[-1])
    assert table.page.get_attribute(".light", "data-light") != "win"
    table.page.wait_for_selector('[data-light="loss"]')
    table.press("Control+z")
    table.page.wait_for_selector('[data-light="win"]')


def test_while_the_coach_gets_ready_the_game_goes_on_and_no_old_answer_shows(open_table, session):
    job = HeldJob("hint", ())
    job.status, job.wait = "preparing", time.sleep
    session.thinker = SimpleNamespace(submit=lambda *_arguments: job)
    table = open_table("?deal=42")
    table.command("hint")
    assert "ready" in coach_says(table, "preparing").inner_text()
    table.play("d")
    job.end(None)
    assert table.piles() == piles_of(session.game) and session.game.moves == ("d",)
    expect(table.banner("coach")).to_have_count(0)


def test_a_win_is_watched_on_its_own_board_until_the_player_takes_over(open_table, session):
    deal, moves = recorded()
    session.new_game(deal)
    session.play(" ".join(moves[:-20]), autoplay=False)
    table = open_table()
    table.command("show-me")
    table.answer(True)
    table.page.click('.playback [data-action="pause"]')
    table.page.locator(".playback input").fill("3")
    assert list(session.game.moves) == moves[:-20]
    table.page.click("[data-take-over]")
    table.settle()
    assert len(session.game.moves) == len(moves) - 17
    assert solve(session.game.position).verdict == "win"


@pytest.mark.parametrize("options", [{}, {"locale": "ko", **PHONE}], ids=["desk", "phone"])
def test_an_abandoned_game_is_named_reviewed_and_practised(open_table, session, options):
    game = blundered()
    lose(session, game.number, moves=" ".join(game.moves))
    table = open_table(**options)
    table.command("review")
    assert str(game.number) in table.page.inner_text('[data-dialog="confirm"]')
    table.answer(True)
    table.page.wait_for_selector('[aria-busy="false"] [data-finding="turning-point"]')
    assert str(game.number) in table.page.inner_text("[data-game-name]")
    assert table.page.get_attribute("[data-moment]", "data-moment") == str(BLUNDER - 1)
    expect(table.page.locator("dialog .arrow")).to_have_count(2)
    check(table, "review")
    table.press("f", "ArrowRight", "Shift+ArrowLeft")
    face_down = sum(game.views[BLUNDER - 1].hidden)
    expect(table.page.locator("[data-peek]")).to_have_count(face_down)

    table.page.click("[data-go-back]")
    coach_says(table, "hint")
    assert (session.game.moves, session.record.mode) == (game.moves[: BLUNDER - 1], "practice")
    assert table.piles() == piles_of(session.game)
    table.page.click('[data-offer="review"]')
    table.page.wait_for_selector(f'[data-moment="{BLUNDER - 1}"]')
    table.press("ArrowLeft")
    table.reload()
    table.page.wait_for_selector(f'[data-moment="{BLUNDER - 2}"]')


def test_one_command_goes_back_to_where_it_could_be_won(open_table, session):
    deal, moves = thrown_away()
    session.new_game(deal)
    session.play(" ".join([*moves, "d"]), autoplay=False)
    table = open_table()
    table.command("go-back")
    assert "streak" in table.page.inner_text('[data-dialog="confirm"]')
    table.answer(True)
    table.page.wait_for_selector("#play-it")
    assert list(session.game.moves) == moves[:-1]


def test_no_streak_is_at_stake_in_a_game_that_is_not_counted(open_table, session):
    session.new_game(Position.deal(42).play("d"))
    session.play("d")
    table = open_table()
    table.command("verdict")
    assert "streak" not in table.page.inner_text('[data-dialog="confirm"]')


def test_a_wait_that_fails_ends_in_a_message(open_table, session):
    job = HeldJob("hint", ())
    job.end("no memory", "failed")
    session.thinker = SimpleNamespace(submit=lambda *_arguments: job)
    table = open_table("?deal=42")
    table.command("hint")
    expect(table.banner("toast")).to_contain_text("could not answer")


def test_the_win_panel_plays_the_shortest_win_on_its_own_board(open_table, session):
    win(session)
    table = open_table()
    before = records(session, "*")
    table.page.click("#win-shortest")
    table.page.wait_for_selector("dialog .playback")
    check(table, "shortest win")
    assert records(session, "*") == before


@pytest.mark.both
def test_a_newcomer_has_puzzles_and_a_missed_one_comes_back(open_table):
    table = open_table()
    table.page.clock.set_fixed_time("2027-03-01T12:00:00")
    table.command("practice")
    first = table.page.wait_for_selector("[data-puzzle]").get_attribute("data-puzzle")
    table.page.click("[data-give-up]")
    table.page.wait_for_selector('[data-outcome="shown"]')
    check(table, "practice")
    table.press("Enter")
    table.page.wait_for_selector(f'[data-puzzle]:not([data-puzzle="{first}"])')
    table.press("Escape")
    table.page.clock.set_fixed_time("2027-03-02T12:00:00")
    table.command("practice")
    table.page.wait_for_selector(f'[data-puzzle="{first}"]')


@pytest.mark.both
def test_the_guide_draws_each_habit_on_a_position(open_table):
    table = open_table(locale="ko", **PHONE)
    table.command("guide")
    table.page.wait_for_selector("[data-habit]")
    for habit in table.page.locator(".study-list li > button").all():
        habit.click()
        expect(table.page.locator("[data-habit]")).to_have_count(1)
        expect(table.page.locator("dialog .arrow")).to_have_count(2)
    check(table, "guide")
    table.page.click("[data-drill]")
    for _ in range(10):
        table.page.click("[data-give-up]")
        table.page.click("[data-next-puzzle]")
    table.page.wait_for_selector("[data-all-done]")


def test_a_puzzle_links_to_its_habit(open_table):
    table = open_table()
    table.command("practice")
    table.page.click("[data-give-up]")
    table.page.click('[data-habit-link="uncover"]')
    table.page.wait_for_selector('[data-habit="uncover"]')


@pytest.mark.parametrize("locale", ["en-US", "ko"])
@pytest.mark.slow
def test_each_of_the_coachs_screens_fits_a_small_phone(open_table, session, locale):
    session.change_settings({"autoplay": False, "chance": True})
    before_the_blunder(session)
    table, faults = open_table(locale=locale, **PHONE), []

    def measure(screen, selector):
        table.page.wait_for_selector(selector)
        faults.extend(misfits(table, screen))

    table.command("hint")
    table.page.click('[data-offer="plan"]')
    measure("plan", "dialog li")
    table.page.click('[data-offer="why-not"]')
    measure("why not", ".study-list")
    table.press("Escape")
    table.play(blundered().moves[BLUNDER - 1])
    table.command("review")
    table.answer(True)
    measure("review", '.study-panel[aria-busy="false"]')
    table.page.click("[data-go-back]")
    table.page.wait_for_selector("#play-it")
    table.command("show-me")
    measure("replay", ".playback")
    table.press("Escape")
    table.command("practice")
    measure("puzzle", "[data-puzzle]")
    table.page.click("[data-give-up]")
    measure("answer", "[data-outcome]")
    table.press("Escape")
    table.command("guide")
    measure("guide", "[data-habit]")
    assert faults == []


def test_the_statistics_fill_in_accuracy_and_the_coachs_record(open_table, session):
    for deal in (1, 2):
        lose(session, deal, Rules("half"), " ".join(fair.autoplay(deal, Rules("half")).moves[:15]))
    table = open_table(locale="ko", **PHONE)
    table.command("stats")
    table.page.click("#stats-progress")
    table.page.wait_for_selector('.progress[aria-busy="false"] [data-chart="accuracy"]')
    expect(table.page.locator('[data-table="versus"]')).to_be_visible()
    check(table, "progress")


@pytest.mark.both
def test_a_deal_that_was_never_winnable_is_called_so(open_table):
    table = open_table(f"?deal={NEVER_WINNABLE}")
    table.play("d")
    table.command("review")
    table.answer(True)
    expect(table.page.locator("[data-finding]")).to_have_attribute(
        "data-finding", "never-winnable", timeout=15_000
    )

"""The statistics, the history and their files."""

import pytest
from playwright.sync_api import expect

from klondike import Game, Rules
from klondike.solver import prepare
from tests.browser.driver import PHONE, piles_of
from tests.browser.screens import check
from tests.sessions import lose, recorded, records, win

WINNABLE, NEVER_WINNABLE = 1_000_002, 1_000_000


@pytest.fixture(autouse=True)
def games(session):
    prepare()
    win(session)
    win(session, "vegas")
    lose(session, 3, Rules(scoring="vegas"))
    lose(session, NEVER_WINNABLE)
    lose(session, WINNABLE, moves="d d")


def open_tab(table, tab):
    table.command("stats")
    table.page.click(f"#stats-{tab}")


@pytest.mark.parametrize(
    "options", [{}, {"locale": "ko", "color_scheme": "dark", **PHONE}], ids=["desk", "phone"]
)
def test_figures_charts_and_the_games_that_could_have_been_won(open_table, options):
    table = open_table(**options)
    table.command("stats")
    table.page.wait_for_selector('[data-could="exactly"]')
    assert table.page.locator(".totals dd").all_inner_texts() == ["3", "1", "2", "33.3%"]
    expect(table.page.locator('[data-table="figures"] td').last).to_have_text("530")
    table.page.select_option("#stats-rules", "")
    assert "$156" in table.page.inner_text('[data-chart="winnings"] .legend')
    table.page.wait_for_selector('[data-could="exactly"]')
    check(table, "summary")
    table.page.click("#stats-winnable")
    expect(table.page.locator("[data-game]").first).to_contain_text(str(WINNABLE))
    expect(table.page.locator(".history")).not_to_contain_text(str(NEVER_WINNABLE))
    check(table, "history")
    table.page.click("#stats-data")
    table.page.wait_for_selector("#stats-import")
    check(table, "data")


def test_a_game_with_help_and_one_in_progress_add_up(open_table, session):
    deal, moves = recorded()
    session.new_game(deal, Rules())
    session.play(moves[0])
    session.mark_shown()
    session.play(" ".join(moves[1:]))
    session.new_game(1, Rules())
    session.play("d")
    table = open_table()
    table.command("stats")
    expect(table.page.locator(".totals dd")).to_have_text(["4", "2", "2", "50%"])
    expect(table.page.locator(".stats-summary")).to_contain_text("1 on your own, 1 with help")


def test_a_stored_game_is_watched_and_retried(open_table, session):
    table = open_table()
    open_tab(table, "history")
    table.page.click('[data-action="watch"]')
    expect(table.page.locator(".playback-count")).to_contain_text("/ 2")
    watched = table.page.locator('[data-dialog="watch"]')
    expect(watched.get_by_role("group", name="stock: 18 face down")).to_be_visible()
    table.press("Escape")
    assert table.piles() == piles_of(session.game)

    table.page.click('[data-action="retry"]')
    expect(table.page.locator("dialog")).to_have_count(0)
    assert table.piles() == piles_of(Game(WINNABLE))


def test_export_reset_and_import(open_table, session, tmp_path):
    table, before = open_table(), records(session, "uid, outcome, score")
    page = table.page
    open_tab(table, "data")
    for kind in ("csv", "json"):
        with page.expect_download() as download:
            page.click(f'[data-export="{kind}"]')
        download.value.save_as(tmp_path / kind)
    assert len((tmp_path / "csv").read_text().splitlines()) == 6

    page.click("#stats-reset-all")
    table.press("Enter")
    assert len(records(session)) == 6
    page.click("#stats-reset-all")
    table.answer(True)
    assert records(session) == [("untouched",)]

    for kind, said in [("csv", "Nothing was changed"), ("json", "Added 5"), ("json", "Added 0")]:
        page.set_input_files("[type=file]", tmp_path / kind)
        expect(page.locator('[data-dialog="importing"] [role=alert]')).to_contain_text(said)
        table.press("Escape")
        page.wait_for_function("() => !document.querySelector('[type=file]').files.length")
    assert sorted(records(session, "uid, outcome, score")) == sorted(before)

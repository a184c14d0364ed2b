import pytest
from playwright.sync_api import expect

from klondike import Game, Rules
from tests.browser.driver import piles_of
from tests.launching import Server
from tests.sessions import link, recorded


@pytest.mark.slow
def test_a_game_is_won_by_dragging_with_the_server_killed_half_way(open_table, tmp_path):
    deal, moves = recorded(scoring="vegas")
    first, second = " ".join(moves[: len(moves) // 2]), " ".join(moves[len(moves) // 2 :])
    game = Game(deal, Rules(scoring="vegas"))
    game.play(first)
    with Server(tmp_path) as server:
        table = open_table(link(deal, scoring="vegas", cumulative=1), server=server)
        table.play(first)
        seconds = int(table.readout("seconds"))

        server.kill()
        table.play(second.split()[0])
        expect(table.banner("offline")).to_contain_text("Your game is saved")
        assert table.piles() == piles_of(game)
        server.start()
        expect(table.banner("offline")).to_be_hidden(timeout=30_000)

        assert int(table.readout("seconds")) >= seconds - 1
        table.press("Control+z", "Control+y")
        assert table.piles() == piles_of(game)
        table.play(second)
        expect(table.page.locator("[data-won]")).to_be_visible()
        table.reload()
        assert (table.readout("score"), table.readout("balance")) == ("208", "208")


@pytest.fixture
def nearly_won(session):
    deal, moves = recorded()
    session.new_game(deal, Rules(timed=True))
    session.play(" ".join(moves[:-12]))


def test_one_click_finishes_and_the_win_adds_up_and_cascades(open_table, session, nearly_won):
    table = open_table(reduced_motion="no-preference")
    table.page.click('#toolbar [data-command="finish"]')
    panel = table.page.locator("[data-won]")
    expect(panel).to_be_visible()
    assert panel.bounding_box()["height"] < 80
    table.page.wait_for_selector(".leapt", state="attached")
    table.page.wait_for_function(
        """() => {
            const canvas = document.querySelector(".cascade");
            const copy = new OffscreenCanvas(canvas.width, 1).getContext("2d");
            copy.drawImage(canvas, 0, 20 - canvas.height);
            const floor = copy.getImageData(0, 0, canvas.width, 1);
            return floor.data.some(Boolean);
        }"""
    )
    table.page.mouse.click(640, 400)
    points, penalty, bonus = session.game.score_parts
    for part in (points - penalty, bonus, session.game.score):
        expect(panel).to_contain_text(f"{part:,}")
    table.press("u")
    expect(table.page.locator("[data-won], .cascade, .leapt")).to_have_count(0)


def test_reduced_motion_moves_nothing(open_table, nearly_won):
    table = open_table()
    table.command("finish")
    expect(table.page.locator("[data-won]")).to_be_visible()
    assert table.page.evaluate("document.getAnimations().length") == 0
    expect(table.page.locator(".cascade")).to_have_count(0)

"""The first visit's question, New game, and the ways out of a game that goes nowhere."""

from playwright.sync_api import expect

from klondike import Rules, solve
from tests.browser.driver import PHONE
from tests.browser.screens import misfits
from tests.launching import Server


def test_a_first_visit_asks_once_and_new_game_remembers(open_table, tmp_path):
    with Server(tmp_path) as server:
        table = open_table(server=server, newcomer=True, **PHONE)
        page = table.page
        expect(page.locator("[data-level].primary")).to_have_attribute("data-level", "easy")
        expect(page.get_by_label("Draw one")).to_be_checked()
        assert misfits(table, "first visit") == []
        page.get_by_label("Draw three").check()
        page.tap('[data-level="medium"]')
        expect(page.locator(".deal-tag")).to_have_text("Medium · Draw three")
        first = table.readout("deal")
        table.reload()
        expect(page.locator("dialog")).to_have_count(0)
        table.new_game()
        expect(page.locator("[data-deal]")).not_to_have_text(first)
        expect(page.locator(".deal-tag")).to_have_text("Medium · Draw three")
        page.context.close()


def test_a_link_is_no_first_visit_even_after_a_reload(open_table, tmp_path):
    with Server(tmp_path) as server:
        table = open_table("?deal=42", server=server, newcomer=True)
        table.reload()
        expect(table.page.locator("dialog")).to_have_count(0)
        expect(table.page.locator(".deal-tag")).to_have_text("Draw three")
        table.page.context.close()


def test_other_rules_wait_for_a_deal_at_their_level(open_table, session):
    session.change_settings({"variant": "half"})
    table = open_table()
    table.new_game("easy")
    expect(table.page.locator(".deal-tag")).to_contain_text("Easy")
    assert (session.label, session.game.rules.variant) == ("easy", "half")
    assert solve(session.game.position).verdict == "win" and not session.game.assisted


def test_a_launch_with_rule_flags_deals_a_winnable_game_too(open_table, session):
    session.change_settings({"deals": "winnable"})
    with Server(session.database.path.parent, "--variant", "half") as server:
        table = open_table(server.link.rpartition("/")[2], server=server)
        expect(table.page.locator(".deal-tag")).to_contain_text("Winnable")
        table.page.context.close()
    session.refresh()
    assert (session.label, session.game.rules.variant) == ("winnable", "half")


def test_a_pass_with_nothing_played_brings_an_offer_until_it_is_closed(open_table, session):
    session.new_game(7, Rules())
    session.play("d " * 7)
    table = open_table()
    offer = table.banner("stuck")
    expect(offer).to_be_hidden()
    table.play("d d")
    offered = offer.locator("[data-offer]").evaluate_all("all => all.map(e => e.dataset.offer)")
    assert offered == ["hint", "go-back", "new"]
    offer.get_by_label("Close").click()
    table.play("d")
    expect(offer).to_be_hidden()
    table.press(*"d" * 7)
    expect(offer).to_be_visible()

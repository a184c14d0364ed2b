import pytest
from playwright.sync_api import expect

from klondike import Rules
from klondike.engine.notation import parse_move
from klondike.engine.rules import VARIANTS
from klondike.session.state import view_json
from tests.browser.driver import PHONE, SIDEWAYS, UPRIGHT, piles_of
from tests.engine.tables import table as position
from tests.launching import Server
from tests.sessions import arranged, link, recorded

SHOW = """async view => {
    (await load("table/shown.js")).board.draw(view, "anew");
    const box = element => element.getBoundingClientRect().toJSON();
    const piles = [...document.querySelectorAll("[data-pile]")];
    return {
        table: box(document.querySelector("#table")),
        piles: piles.map(pile => [pile, ...pile.querySelectorAll(".card")].map(box)),
    };
}"""
ADVISE = """async move => {
    const { showBanner } = await load("messages.js");
    const banner = showBanner("advice", "Moving this uncovers a card in the longest column.");
    (await load("table/highlight.js")).highlightMove(move);
    return banner.getBoundingClientRect().toJSON();
}"""


def finger_drag(table, start, end):
    touch = table.page.context.new_cdp_session(table.page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        fingers = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    table.settle()


def outline(boxes):
    sides = {"left": min, "top": min, "right": max, "bottom": max}
    return {side: pick(box[side] for box in boxes) for side, pick in sides.items()}


def apart(one, other):
    return any(
        first[far] <= second[near] + 1
        for first, second in ((one, other), (other, one))
        for near, far in (("left", "right"), ("top", "bottom"))
    )


@pytest.mark.parametrize("layout", [{}, {"left_handed": True}, {"stock_at_top": True}], ids=str)
def test_the_longest_columns_fit_every_screen_and_no_piles_overlap(open_table, session, layout):
    session.change_settings(layout)
    table = open_table()
    for size in (UPRIGHT, SIDEWAYS, {"width": 1366, "height": 600}):
        table.page.set_viewport_size(size)
        for variant in ("half", "classic", "double"):
            count = VARIANTS[variant].columns
            longest = "2C " * (count - 1) + "| KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
            crowded = position(*[longest] * count, waste="2D 3D 4D", stock="5D", variant=variant)
            shown = table.page.evaluate(SHOW, view_json(crowded._replace(fan=3).view))
            piles = [outline(boxes) for boxes in shown["piles"]]
            assert outline([shown["table"], *piles]) == outline([shown["table"]])
            assert all(apart(one, other) for n, one in enumerate(piles) for other in piles[:n])
            *_, covered, top = shown["piles"][-1]
            # Two packs with the stock at the top put eleven places in one row.
            narrowest = 30 if "stock_at_top" in layout and variant == "double" else 36
            assert top["width"] >= narrowest and top["top"] - covered["top"] >= 15


@pytest.mark.parametrize("left_handed", [False, True])
def test_a_message_leaves_the_stock_and_the_marked_cards_in_sight(open_table, session, left_handed):
    session.change_settings({"left_handed": left_handed})
    table = open_table(**PHONE)
    longest = "2C 2C 2C 2C 2C 2C | KS QH JS TH 9S 8H 7S 6H 5S 4H 3S"
    crowded = position("2H", "", "", longest, longest, stock="5D")
    for size in (UPRIGHT, SIDEWAYS):
        table.resize(size)
        table.page.evaluate(SHOW, view_json(crowded.view))
        for move, piles in (("d", ["stock", "f1", "f4"]), ("4-5", ["stock", "4"])):
            banner = table.page.evaluate(ADVISE, move)
            assert [pile for pile in piles if not apart(banner, table.box(pile))] == [], size


def test_a_message_that_slides_in_stays_below_the_foundations(open_table):
    table = open_table(**PHONE, reduced_motion="no-preference")
    table.page.wait_for_function("() => !document.getAnimations().length")
    banner = table.page.evaluate(ADVISE, "d")
    assert banner["top"] > table.box("f1")["bottom"]


def test_every_variant_plays_by_touch_and_turning_the_phone_keeps_the_game(open_table, session):
    table = open_table(**PHONE)
    for variant in VARIANTS:
        deal, moves = recorded(variant)
        start = next(n for n, move in enumerate(moves) if "/" in move)
        session.new_game(deal, Rules(variant))
        session.play(" ".join(moves[:start]))
        table.catch_up()
        for size, some in ((UPRIGHT, moves[start:][:2]), (SIDEWAYS, moves[start:][2:4])):
            table.resize(size)
            for move in map(parse_move, some):
                if move.kind == "draw":
                    table.page.touchscreen.tap(*table.grip("stock"))
                    table.settle()
                else:
                    finger_drag(table, table.grip(move.source, move.size), table.grip(move.target))
        assert list(session.game.moves) == moves[: start + 4]
        assert table.piles() == piles_of(session.game)
    assert table.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_controls_lie_under_the_thumb_of_either_hand(open_table, session):
    table = open_table(**PHONE)
    for tool in table.page.locator(".tool:visible").all():
        box = tool.bounding_box()
        assert box["y"] > 560 and min(box["width"], box["height"]) >= 44
    stock = table.box("stock")
    assert stock["x"] > 240 and stock["y"] > 440
    session.change_settings({"left_handed": True})
    table.catch_up()
    assert table.box("stock")["right"] < 120
    session.change_settings({"stock_at_top": True})
    table.catch_up()
    for size in (UPRIGHT, SIDEWAYS):
        table.resize(size)
        assert table.box("stock")["x"] < 80 and table.box("stock")["y"] < 80


def test_a_phone_plays_through_the_secret_link(open_table, tmp_path):
    with Server(tmp_path, "--host", "127.0.0.1") as server:
        deal = link(arranged("AC 9D 9H 9S 9C KD KS")).replace("?", "&")
        table = open_table(
            server.link.removeprefix(f"{server.url}/") + deal, server=server, **PHONE
        )
        table.page.locator('[data-card="AC"]').tap()
        table.settle()
        table.reload()
        expect(table.page.locator('[data-in="f1"]')).to_have_attribute("data-card", "AC")
        assert "key" not in table.page.url


def test_the_options_for_the_clock_the_last_move_and_the_speed(open_table, session):
    session.new_game(arranged("AC 9D 9H 9S 9C KD KS"), Rules())
    session.change_settings({"clock": False, "last_move": True, "speed": "slow"})
    table = open_table(**PHONE, reduced_motion="no-preference")
    table.page.evaluate(
        """() => {
            const { animate } = Element.prototype;
            window.played = [];
            Element.prototype.animate = function (...given) {
                return played[played.push(animate.apply(this, given)) - 1];
            };
        }"""
    )
    table.page.locator('[data-card="AC"]').tap()
    expect(table.page.locator(".last-move")).to_have_attribute("data-in", "f1")
    assert 0 < table.page.evaluate("Math.max(...played.map(each => each.playbackRate))") < 1
    expect(table.page.locator("[data-seconds]")).to_be_hidden()

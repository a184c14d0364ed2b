"""Hundreds of random clicks, drags, keys and reloads. Page and engine must still agree."""

import random

import pytest

from klondike import Game, Rules
from klondike.engine.notation import parse_move
from tests.browser.driver import piles_of

KEYS = [*"dddduyzwfae123456789", "Enter", "Space", "Escape", "Shift+D"]
KEYS += ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]
SIZE = {"width": 700, "height": 500}
ROUNDS, INPUTS_A_ROUND = 3, 80
OUT_OF_PLACE = """async () => {
    const { pieces } = (await load("table/shown.js")).board;
    for (const animation of document.getAnimations()) animation.finish();
    const table = document.querySelector("#table").getBoundingClientRect();
    return Object.values(pieces).flat().filter(({ element, at }) => {
        const { x, y } = element.getBoundingClientRect();
        const off = Math.hypot(x - table.x - at.x, y - table.y - at.y) > 1;
        return off && !element.ariaPressed;
    }).length;
}"""


def random_input(table, session, chance):
    def anywhere():
        return chance.uniform(20, 680), chance.uniform(60, 330)

    mouse, roll = table.page.mouse, chance.random()
    transfers = [parse_move(move) for move in session.game.legal_moves if "-" in move]
    if roll < 0.7:
        table.page.keyboard.press(chance.choice(KEYS))
    elif roll < 0.88:
        button = chance.choices(["left", "right"], [9, 1])[0]
        mouse.click(*anywhere(), button=button, click_count=chance.choice([1, 1, 1, 2]))
    else:
        start, end = anywhere(), anywhere()
        if transfers and roll < 0.94:
            move = chance.choice(transfers)
            start, end = table.grip(move.source, move.size), table.grip(move.target)
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        if chance.random() < 0.2:
            table.page.keyboard.press(chance.choice(KEYS))
        mouse.up()


@pytest.mark.parametrize(
    ("seed", "rules", "motion"),
    [
        (1, Rules("joker", 3, turn_by_hand=True), "no-preference"),
        (2, Rules("double-wrap", 1), "reduce"),
    ],
    ids=["joker", "double-wrap"],
)
@pytest.mark.slow
def test_page_and_engine_agree_after_random_input(open_table, session, seed, rules, motion):
    chance = random.Random(seed)
    session.change_settings({"autoplay": seed == 1})
    session.new_game(seed, rules)
    first_revision = session.revision
    table = open_table(viewport=SIZE, reduced_motion=motion)
    for _ in range(ROUNDS):
        for _ in range(INPUTS_A_ROUND):
            random_input(table, session, chance)
        if chance.random() < 0.3:
            table.reload()
        replayed = Game(seed, rules)
        shown = table.piles()
        replayed.play(" ".join(session.game.moves))
        assert shown == piles_of(replayed)
        assert table.readout("score") == str(replayed.score)
        assert table.page.evaluate(OUT_OF_PLACE) == 0
    assert session.revision - first_revision > 20

"""Play before Python is up: it is what the engine would have given, and it is kept."""

import gzip
import json
import random

import pytest

from klondike import Rules
from klondike.coach.graded import graded_deals
from klondike.session import respond
from tests.browser.test_site import context  # noqa: F401
from tests.site.visiting import after_draws, started, state, visit, wait_until

pytestmark = pytest.mark.site


@pytest.fixture
def earlier_defaults():
    """The site has a new player's defaults, so the session beside it keeps them too."""


# The session alone knows these, and says them when it comes.
NOT_FORESEEN = {"can_finish", "stuck", "idle_passes", "seconds", "clock_runs", "uid", "revision"}

CALL_EACH = """async (actions) => {
    const { call } = await load("transport.js"), states = [];
    for (const [name, values] of actions) states.push((await call(name, values, {})).body);
    return JSON.stringify(states);
}"""


def foreseen(told):
    kept = {name: value for name, value in told.items() if name not in NOT_FORESEEN}
    return json.loads(json.dumps(kept | {"legal": sorted(told["legal"]), "last_step": None}))


def some_action(told, chance):
    kind, move = chance.random(), chance.choice(told["legal"] or ["d"])
    if kind < 0.1 or not told["legal"]:
        return chance.choice(["game/undo", "game/undo", "game/redo"]), {}
    if move.startswith("f"):
        move = chance.choice(told["legal"])
    if kind < 0.5 or move == "d":
        return "game/play", {"moves": move}
    return "game/click", {"source": move.split("-")[0], "size": int(move.partition("/")[2] or 1)}


def test_the_page_foresees_what_the_session_answers(context, host, session):  # noqa: F811
    chance = random.Random(0)
    table = visit(context, f"{host.url}/?deal=0", python=False)
    queries = (
        "draw=1",
        "draw=3",
        "draw=1&scoring=vegas",
        "scoring=vegas",
        "variant=double",
        "variant=half&scoring=none",
    )
    homes, actions, answers = 0, [], []
    for deal, query in zip((7, 2**59, 9, 11, 12, 13), queries, strict=True):
        name, values = "game/open", {"query": f"deal={deal}&{query}", "abandon": True}
        for _ in range(90):
            reply = respond(session, name, values | {"revision": session.revision})
            if reply.status == 200:
                actions.append([name, values])
                answers.append(reply.body)
            name, values = some_action(answers[-1], chance)
            # After a card is taken back, the page leaves autoplay to the player.
            if any(move.startswith("f") for move in session.game.moves) and "do" not in name:
                name, values = "game/undo", {}
        homes += session.game.position.home
    assert homes > 15

    theirs = json.loads(table.page.evaluate(CALL_EACH, actions))
    for action, told, answer in zip(actions, theirs, answers, strict=True):
        assert foreseen(told) == foreseen(answer), action
    after = state(started(table))
    assert foreseen(after) == foreseen(theirs[-1])
    assert (after["uid"], after["revision"]) == (theirs[-1]["uid"], theirs[-1]["revision"])
    assert table.problems == []


def test_a_first_visit_needs_little_and_keeps_its_level_and_moves(context, host):  # noqa: F811
    table = visit(context, f"{host.url}/", python=False)
    table.page.click('[data-level="easy"]')
    wait_until(table, lambda: state(table)["label"] == "easy")
    table.play("d d")
    small = [
        path for path in set(host.served) if path.suffix != ".bin" and "pyodide" not in path.parts
    ]
    assert sum(len(gzip.compress(path.read_bytes())) for path in small) < 400_000

    before = state(table)
    assert int(before["deal"]) in graded_deals(Rules(draw=1), "easy")
    table.reload()
    assert foreseen(state(table)) == foreseen(before)
    assert foreseen(state(started(table))) == foreseen(before)
    assert table.page.locator("[data-banner]:not(.toast), dialog[open]").count() == 0


def test_a_later_visit_plays_on_and_its_clock_runs(context, host):  # noqa: F811
    table = visit(context, f"{host.url}/?deal=1", python=False)
    started(table).play("d")
    table.reload()
    table.play("d d")
    table.command("undo")
    wait_until(table, lambda: state(table)["seconds"] > 2)
    seconds = state(table)["seconds"]
    assert started(table).piles() == after_draws(2)
    assert state(table)["can_redo"]
    assert state(table)["seconds"] >= seconds


def test_a_tab_without_python_shares_the_game_with_one_that_has_it(context, host):  # noqa: F811
    first = visit(context, f"{host.url}/?deal=1")
    second = visit(context, f"{host.url}/", python=False)
    for count, (mover, watcher) in enumerate([(second, first), (first, second)] * 2, 1):
        mover.play("d")
        watcher.catch_up()
        assert watcher.piles() == after_draws(count)


def test_a_card_moves_before_the_session_has_answered(context, host):  # noqa: F811
    table = visit(context, f"{host.url}/?deal=1")
    table.page.evaluate(
        """() => {
            const post = Worker.prototype.postMessage;
            Worker.prototype.postMessage = function (message) {
                if (message.name !== "game/play") post.call(this, message);
            };
        }"""
    )
    table.page.mouse.click(*table.grip("stock"))
    table.page.wait_for_selector(f'[data-in="w"][data-card="{after_draws(1)["w"]["up"][-1]}"]')

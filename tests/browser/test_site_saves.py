"""Nothing that the static site has confirmed is lost."""

import random
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.browser.test_site import context  # noqa: F401
from tests.hosting import TIMEOUT, browser_processes, kill, launch_with_profile
from tests.site import storage
from tests.site.visiting import after_draws, started, state, visit, wait_until

pytestmark = pytest.mark.site

KEEP_DRAWING = """async () => {
    const { session } = await load("main.js");
    (async () => {
        while (session.state.moves < 2000 && (await session.send("game/play", { moves: "d" })))
            console.log(session.state.moves);
    })();
}"""


def exported(table, click):
    with table.page.expect_download() as saved:
        click()
    return saved.value.path()


def test_kills_at_random_moments(playwright, browser, host, tmp_path):
    chance, confirmed = random.Random(0), [0]
    for query, python in (("?deal=1", False), ("", True), ("", False), (None, True)):
        running = launch_with_profile(playwright, tmp_path)
        table = visit(running, f"{host.url}/{query or ''}", python=python)
        stored = int(table.readout("moves"))
        assert stored >= confirmed[-1]
        assert table.piles() == after_draws(stored)
        if query is not None:
            table.page.on(
                "console", lambda said: said.text.isdigit() and confirmed.append(int(said.text))
            )
            processes = browser_processes(tmp_path)
            table.page.evaluate(KEEP_DRAWING)
            wait_until(table, lambda stored=stored: confirmed[-1] > stored)
            table.page.wait_for_timeout(chance.uniform(0, 300))
            kill(processes)
        with suppress(Error):
            running.close()


def test_two_tabs_share_one_game(context, host):  # noqa: F811
    first = visit(context, f"{host.url}/?deal=1")
    first.play("d")
    second = visit(context, f"{host.url}/")
    for count, (mover, watcher) in enumerate([(second, first), (first, second)], 2):
        mover.play("d")
        watcher.catch_up()
        assert watcher.piles() == after_draws(count)
    stale = (
        'async () => (await load("transport.js")).call("game/play", {moves: "d", revision: 1}, {})'
    )
    assert first.page.evaluate(stale)["body"]["error"] == "stale"


def test_full_storage_is_said_and_caught_up_with(context, host):  # noqa: F811
    table = visit(context, f"{host.url}/?deal=1")
    table.play("d")
    (worker,) = table.page.workers
    worker.evaluate(
        """() => {
            globalThis.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = function (value, key) {
                if (this.name === "blocks") throw new DOMException("", "QuotaExceededError");
                return put.call(this, value, key);
            };
        }"""
    )
    table.play("d")
    assert "Storage is full" in table.banner("unsaved").inner_text()
    worker.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    table.play("d")
    assert table.banner("unsaved").count() == 0
    table.reload()
    assert started(table).piles() == after_draws(3)


def test_a_move_is_confirmed_only_once_it_would_outlast_a_power_cut(context, host):  # noqa: F811
    spy = """() => {
        const put = IDBObjectStore.prototype.put;
        globalThis.durabilities = [];
        IDBObjectStore.prototype.put = function (...values) {
            durabilities.push(this.transaction.durability);
            return put.apply(this, values);
        };
    }"""
    table = visit(context, f"{host.url}/?deal=1", python=False)
    for writer in (lambda: table.page, lambda: started(table).page.workers[0]):
        writer().evaluate(spy)
        table.play("d")
        assert "strict" in writer().evaluate("durabilities")


@pytest.mark.parametrize(
    "broken", ["IDBDatabase.prototype.transaction", "IDBFactory.prototype.open"]
)
def test_storage_that_stops_is_got_back_before_the_next_move(context, host, broken):  # noqa: F811
    """A cut connection is opened again. A worker that can open none makes way for a new page."""
    table = visit(context, f"{host.url}/?deal=1")
    table.play("d")
    table.page.workers[0].evaluate(
        f"""() => {{
            const usual = IDBDatabase.prototype.transaction;
            {broken} = () => {{ throw new DOMException("", "UnknownError"); }};
            IDBDatabase.prototype.transaction = () => {{
                IDBDatabase.prototype.transaction = usual;
                throw new DOMException("", "UnknownError");
            }};
        }}"""
    )
    if "open" in broken:
        table.page.wait_for_event("load")
        table.page.wait_for_selector(".tool")
    table.play("d")
    assert table.banner("unsaved").count() == 0
    assert visit(context, f"{host.url}/").piles() == after_draws(2)


def test_what_the_last_release_stored_opens(context, host):  # noqa: F811
    storage.step_aside(beside := context.new_page(), host)
    storage.write(beside, storage.released())
    table = visit(context, f"{host.url}/")
    assert table.piles() == after_draws(5, 4242)
    assert (state(table)["settings"]["theme"], state(table)["notices"]) == ("dark", [])
    assert outcomes_of(table) == ["playing", "won"]


def outcomes_of(table):
    script = 'async () => (await load("main.js")).session.read("stats/history")'
    return sorted(game["outcome"] for game in table.page.evaluate(script)["games"])


def damaged_copies(stored, chance):
    """Each field of each stored form, changed or gone, and whether that must do no harm."""

    def changed(value):
        if isinstance(value, dict):
            return {key: changed(each) for key, each in value.items()}
        if isinstance(value, str):
            place = chance.randrange(len(value) - 4)
            return value[:place] + "AB"[value[place] == "A"] + value[place + 1 :]
        return value + chance.choice([-1, 1, 4096])

    def with_notes(**notes):
        return stored | {"notes": {k: v for k, v in (stored["notes"] | notes).items() if v}}

    for name, note in stored["notes"].items():
        for field, value in note.items():
            copy = with_notes(**{name: note | {field: changed(value)}})
            yield f"{name}.{field}", copy, name != "journal"
    for head in (None, "junk"):
        yield f"head {head}", with_notes(head=head, view=None), True
    blocks = stored["blocks"]
    for field in blocks[0]:
        place = chance.randrange(len(blocks))
        block = blocks[place] | {field: changed(blocks[place][field])}
        others = blocks[:place] + blocks[place + 1 :]
        yield f"block.{field}", stored | {"blocks": [*others, block]}, field == "generation"
    yield "last block gone", stored | {"blocks": blocks[:-1]}, False
    yield "all blocks gone", stored | {"blocks": []}, False


def test_any_stored_field_that_changes_gives_the_original_or_a_notice(context, host):  # noqa: F811
    storage.step_aside(beside := context.new_page(), host)
    storage.write(beside, storage.released())
    visit(context, f"{host.url}/").page.close()
    table = visit(context, f"{host.url}/", python=False)
    table.play("d")
    table.page.close()
    stored = storage.read(beside)
    assert stored["notes"].keys() == {"head", "view", "journal"}

    for name, copy, is_harmless in damaged_copies(stored, random.Random(0)):
        storage.write(beside, copy)
        table = visit(context, f"{host.url}/")
        outcomes = outcomes_of(table)
        is_original = (table.piles(), outcomes) == (after_draws(6, 4242), ["playing", "won"])
        said = " ".join(table.page.locator("[data-banner]").all_inner_texts())
        if is_harmless:
            assert (is_original, said) == (True, ""), name
        assert is_original or "damaged" in said or "could not be kept" in said, name
        assert "won" in outcomes or "known to be lost" not in said, name
        table.page.close()


def test_a_page_that_cannot_start_offers_the_games_as_a_file(context, host, launch, tmp_path):  # noqa: F811
    storage.step_aside(tab := context.new_page(), host)
    storage.write(tab, storage.released())
    host.faults = {"table.js": [lambda script: script.replace(b"in_browser", b"no_such_it")] * 9}
    tab.goto(f"{host.url}/")
    with tab.expect_download(timeout=TIMEOUT) as saved:
        tab.click("#rescue", timeout=TIMEOUT)
    assert "could not start" in tab.locator("#loading p:visible").inner_text()
    saved.value.save_as(tmp_path / "rescued" / saved.value.suggested_filename)
    session = launch(tmp_path / "rescued")
    assert (session.game.number, len(session.game.moves)) == (4242, 5)
    assert session.database.notices == []


def test_refused_storage_offers_an_export_that_moves_both_ways(context, host, open_table):  # noqa: F811
    refusal = 'IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError") };'
    context.add_init_script(refusal)
    host.faults = {"table.js": [lambda script: refusal.encode() + script] * 9}
    site = visit(context, f"{host.url}/?deal=1", python=False)
    site.play("d")
    assert "not saving" in site.banner("unsaved").inner_text()
    started(site).play("d")
    local = open_table()

    def move_record(file, to):
        to.command("stats")
        to.page.click("#stats-data")
        to.page.set_input_files(
            "input[type=file]",
            {"name": "games.json", "mimeType": "application/json", "buffer": file.read_bytes()},
        )
        to.page.wait_for_selector("dialog [role=alert]:has-text('dded')")
        to.press("Escape")

    move_record(
        exported(site, site.banner("unsaved").get_by_text("Export", exact=True).click), local
    )
    assert local.piles() == after_draws(2)
    back = exported(local, local.page.locator('[data-export="json"]').click)
    site.page.close()
    site = visit(context, f"{host.url}/?deal=2")
    move_record(back, site)
    assert site.piles() == after_draws(2)

"""What only the static site does: arriving, working offline, and updating."""

import inspect
import json
import shutil

import pytest

from klondike import Game, page
from klondike.coach.memory import allowance
from klondike.site.building import write_site
from tests.browser.driver import Table, piles_of
from tests.hosting import PATIENCE, Host, launch_with_profile, run_in_browser
from tests.sessions import recorded
from tests.site import fingerprint

pytestmark = pytest.mark.site

KEPT = "html[data-offline=ready]"


def visit(context, address):
    table = Table(context.new_page())
    table.page.set_default_timeout(PATIENCE)
    table.open(address)
    return table


def ask(table, name, **values):
    """The coach's answer, however long that takes."""
    return table.page.evaluate(
        """async ([name, values]) => {
            const session = await load("session.js");
            for (;;) {
                const { revision } = session.state;
                const answer = await session.request(name, { revision, ...values });
                if (!["preparing", "thinking"].includes(answer.status)) return answer;
            }
        }""",
        [name, values],
    )


@pytest.fixture
def context(browser):
    with browser.new_context(locale="en-US", reduced_motion="reduce") as opened:
        yield opened


def test_webassembly_gives_what_native_code_gives(context, host):
    source = inspect.getsource(fingerprint)
    theirs = run_in_browser(context.new_page(), host, source, "fingerprint()")
    assert theirs == json.loads(json.dumps(fingerprint.fingerprint()))
    assert {verdict for verdict, *_ in theirs["solves"]} >= {"win", "loss"}


def test_a_search_gets_less_memory_in_a_browser(context, host):
    source = "from klondike.coach.memory import allowance"
    assert run_in_browser(context.new_page(), host, source, "allowance(192)") == 48
    assert allowance(192) == 192


def test_a_whole_game_offline_after_a_restart(playwright, browser, site_folder, tmp_path):
    deal, moves = recorded()
    with Host(site_folder) as host, launch_with_profile(playwright, tmp_path) as first:
        addresses = []
        first.on("request", lambda request: addresses.append(request.url))
        table = visit(first, f"{host.url}/")
        table.page.wait_for_selector(KEPT)
        assert [a for a in addresses if not a.startswith((host.url, "blob:", "data:"))] == []
        packs = [path for path in host.served if path.suffix == ".bin"]
        assert len(packs) == len(set(packs))
        refusals = first.new_cdp_session(table.page).send("Page.getInstallabilityErrors")
        assert refusals["installabilityErrors"] == []

    with launch_with_profile(playwright, tmp_path) as second:
        table = visit(second, f"{host.url}/?deal={deal}")
        assert ask(table, "coach/hint")["move"] in Game(deal).position.legal_moves
        table.page.evaluate(
            'async () => (await load("session.js")).changeSettings({ autoplay: false })'
        )
        table.play(" ".join(moves[:10]))
        for move in moves[10:]:
            table.page.evaluate(
                'async (moves) => (await load("session.js")).send("game/play", { moves })', move
            )
        assert table.piles() == piles_of(Game(deal).position.play(moves))
        assert table.page.evaluate('async () => (await load("session.js")).state.won')
        assert table.problems == []


def test_an_update_waits_for_the_next_visit(context, site_folder, tmp_path, monkeypatch):
    marked, content = ("main.js", "screens/options.js"), page.content
    mark = b"globalThis.older = (globalThis.older ?? 0) + 1;"
    monkeypatch.setattr(
        page, "content", lambda name, **site: mark * (name in marked) + content(name, **site)
    )
    older = write_site(tmp_path / "www")
    with Host(tmp_path / "www") as host:
        table = visit(context, f"{host.url}/?deal=1")
        table.play("d")
        table.page.wait_for_selector(KEPT)

        shutil.rmtree(host.folder)
        shutil.copytree(site_folder, host.folder)
        newer = host.release["id"]
        assert newer != older
        host.served.clear()
        table.page.evaluate(
            """() => new Promise(async (taken) => {
                navigator.serviceWorker.oncontrollerchange = () => taken();
                (await navigator.serviceWorker.ready).update();
            })"""
        )
        assert [path for path in host.served if path.suffix == ".bin"] == []

        beside = visit(context, f"{host.url}/")
        beside.page.wait_for_selector(KEPT)
        assert beside.page.evaluate("globalThis.older") is None
        beside.page.close()
        # The open page plays on, and starts its coach from files that the host no longer has.
        table.play("d")
        assert ask(table, "coach/hint")["status"] == "done"
        assert table.page.evaluate("globalThis.older") == len(marked)

        table.reload()
        assert table.page.evaluate("globalThis.older") is None
        game = Game(1)
        game.play("d d")
        assert table.piles() == piles_of(game)
        while len(names := table.page.evaluate("caches.keys()")) > 1:
            table.page.wait_for_timeout(100)
        assert names[0].endswith(newer)
        assert table.problems == beside.problems == []


def test_broken_downloads_are_tried_again_and_play_needs_no_coach(context, host):
    def cut(content):
        return content[: len(content) // 2]

    def garbled(content):
        return content[:1000] + bytes(50) + content[1050:]

    host.faults = {
        "interpreter": [cut, garbled],
        "pyodide.asm.js": [cut],
        "options.js": [cut],
        "numpy": [cut] * 1000,
    }
    table = visit(context, f"{host.url}/?deal=1")
    table.play("d")
    assert table.readout("moves") == "1"
    assert [name for name, faults in host.faults.items() if faults] == ["numpy"]
    host.faults.clear()
    assert ask(table, "coach/hint")["status"] == "done"


@pytest.mark.parametrize(("locale", "words"), [("en-US", "too old"), ("ko-KR", "오래되어")])
def test_an_old_browser_is_told_so(browser, host, locale, words):
    with browser.new_context(locale=locale) as context:
        context.add_init_script("delete window.DecompressionStream")
        (tab := context.new_page()).goto(f"{host.url}/")
        assert words in tab.locator("#loading p:visible").inner_text()
    assert [path for path in host.served if path.suffix == ".bin"] == []

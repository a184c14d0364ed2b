"""What only the static site does: arriving, working offline, and updating."""

import inspect
import json
import re
import shutil
from urllib.parse import quote

import pytest

from klondike import Game
from klondike.coach.memory import allowance
from klondike.site import building
from tests.browser.driver import Table, piles_of
from tests.hosting import TIMEOUT, Host, launch_with_profile, run_in_browser
from tests.sessions import recorded
from tests.site import fingerprint, storage
from tests.site.visiting import KEPT, after_draws, ask, send, started, state, visit, wait_until

pytestmark = pytest.mark.site

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Version/18.3 Safari/605.1.15"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {WEBKIT} Mobile/15E148"
KAKAO, LINE = f"{IPHONE} KAKAOTALK/25.1.0 (INAPP)", f"{IPHONE} Safari Line/15.1.0"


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
        assert ask(table, "coach/hint")["advice"]["moves"][0] in Game(deal).legal_moves
        table.page.evaluate(
            'async () => (await load("main.js")).session.changeSettings({ autoplay: false })'
        )
        table.play(" ".join(moves[:10]))
        for move in moves[10:]:
            send(table, "game/play", moves=move)
        assert table.piles() == piles_of(Game(deal).position.play(moves))
        assert state(table)["won"]
        assert table.problems == []
        storage.step_aside(table.page, host)
        assert "Mozilla Public License" in table.page.inner_text("body")


@pytest.fixture
def older_folder(site_folder, tmp_path, monkeypatch):
    """Another release, whose page sets `older`."""
    joined = building.scripts()
    joined["main.js"] = b"globalThis.older = true;" + joined["main.js"]
    monkeypatch.setattr(building, "scripts", lambda: joined)
    building.write_site(tmp_path / "www")
    return tmp_path / "www"


def deploy(folder, host):
    """As GitHub Pages does: nothing of the release before it stays."""
    shutil.rmtree(host.folder)
    shutil.copytree(folder, host.folder)


def test_an_update_waits_for_the_next_visit(context, site_folder, older_folder):
    with Host(older_folder) as host:
        older = host.release["id"]
        table = visit(context, f"{host.url}/?deal=1")
        table.play("d")
        table.page.wait_for_selector(KEPT)

        deploy(site_folder, host)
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
        assert table.page.evaluate("globalThis.older")

        table.reload()
        assert table.page.evaluate("globalThis.older") is None
        assert table.piles() == after_draws(2)
        wait_until(table, lambda: len(table.page.evaluate("caches.keys()")) == 1)
        assert table.page.evaluate("caches.keys()")[0].endswith(newer)
        assert table.problems == beside.problems == []


def test_a_deploy_during_a_first_visit_is_said_and_loses_no_move(
    context, site_folder, older_folder
):
    with Host(older_folder) as host:
        downloads = []
        context.route("**/*interpreter.bin", lambda route: downloads.append(route), times=1)
        table = visit(context, f"{host.url}/?deal=1", python=False)
        table.play("d d")
        wait_until(table, lambda: downloads)
        deploy(site_folder, host)
        downloads[0].continue_()
        with table.page.expect_navigation():
            table.banner("download").get_by_text("Reload", exact=True).click()
        table.page.evaluate("letPythonStart()")
        table.page.wait_for_selector(".tool")
        assert table.page.evaluate("globalThis.older") is None
        assert table.piles() == after_draws(2)


def test_broken_downloads_are_tried_again_and_a_missing_coach_is_said(context, host):
    def cut(content):
        return content[: len(content) // 2]

    def garbled(content):
        return content[:1000] + bytes(50) + content[1050:]

    host.faults = {
        "interpreter": [cut, garbled],
        "pyodide.asm.js": [cut],
        "main.js": [cut],
        "numpy": [cut] * 1000,
    }
    table = visit(context, f"{host.url}/?deal=1")
    table.play("d")
    assert table.readout("moves") == "1"
    assert [name for name, faults in host.faults.items() if faults] == ["numpy"]
    assert ask(table, "coach/hint") == {"code": "coach"}
    host.faults.clear()
    assert ask(table, "coach/hint")["status"] == "done"


def test_a_wait_for_python_ends_in_a_message_and_play_goes_on(context, host):
    host.faults = {"library": [lambda _: b""] * 1000}
    table = visit(context, f"{host.url}/?deal=1", python=False)
    assert ask(table, "coach/hint") == {"code": "download"}
    assert "not arrived" in table.banner("download").inner_text()
    table.play("d")
    host.faults.clear()
    assert started(table).piles() == after_draws(1)
    assert table.banner("download").count() == 0


def test_every_damaged_file_in_the_cache_is_fetched_again(context, host):
    table = visit(context, f"{host.url}/?deal=1")
    table.play("d")
    table.page.wait_for_selector(KEPT)
    storage.step_aside(table.page, host)
    table.page.evaluate(
        """async () => {
            const cache = await caches.open((await caches.keys())[0]);
            for (const request of await cache.keys()) {
                const kept = await cache.match(request);
                const bytes = await kept.bytes();
                bytes[bytes.length >> 1] ^= 0xff;
                await cache.put(request, new Response(bytes, { headers: kept.headers }));
            }
        }"""
    )
    host.served.clear()
    table.open(f"{host.url}/")
    assert ask(started(table), "coach/hint")["status"] == "done"
    assert table.piles() == after_draws(1)
    assert {"main.js", "all.css", "table.js"} <= {path.name for path in host.served}


@pytest.mark.parametrize(
    ("missing", "locale", "words"),
    [
        ("DecompressionStream", "en-US", "too old"),
        ("DecompressionStream", "ko-KR", "오래되어"),
        ("WebAssembly", "en-US", "Lockdown Mode"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_why(browser, host, missing, locale, words):
    with browser.new_context(locale=locale) as context:
        context.add_init_script(f"delete window.{missing}")
        (tab := context.new_page()).goto(f"{host.url}/")
        assert words in tab.locator("#loading p:visible").inner_text()
        assert not tab.locator("#rescue").is_visible()
    assert [path for path in host.served if path.suffix == ".bin"] == []


@pytest.mark.parametrize(("agent", "uses_it"), [(IPAD, False), (None, True)])
def test_webkit_compiles_nothing_that_collects_garbage(browser, host, agent, uses_it):
    """An iPad says that it is a Mac. The other case shows that the spy would see such a module."""
    spy = b"""globalThis.collecting = 0;
        const look = (source) => {
            const bytes = new Uint8Array(source.buffer ?? source);
            // The prefix of those instructions. Libraries are large, and hold any byte.
            collecting += bytes.length < 4096 && bytes.includes(0xfb);
            return source;
        };
        const { compile, Module } = WebAssembly;
        WebAssembly.compile = (source) => compile(look(source));
        const construct = (_, [bytes]) => new Module(look(bytes));
        WebAssembly.Module = new Proxy(Module, { construct });
    """
    spied = [lambda script: b"{%s}%s" % (spy, script)]
    host.faults = {"table.js": spied[:], "coach.js": spied[:]}
    with browser.new_context(user_agent=agent, service_workers="block") as context:
        table = visit(context, f"{host.url}/?deal=1")
        assert ask(table, "coach/hint")["status"] == "done"
        counts = [worker.evaluate("collecting") for worker in table.page.workers]
    assert [count > 0 for count in counts] == [uses_it, uses_it]


@pytest.mark.parametrize(
    ("agent", "outside"),
    [
        (KAKAO, lambda link: "kakaotalk://web/openExternal?url=" + quote(link, safe="")),
        (LINE, lambda link: link.replace("#", "&openExternalBrowser=1#")),
    ],
    ids=["KakaoTalk", "LINE"],
)
def test_a_messenger_hands_the_deal_to_the_real_browser(browser, host, agent, outside):
    link = f"{host.url}/?deal=1#kept"
    with browser.new_context(user_agent=agent, locale="ko-KR") as context:
        context.add_init_script("delete Navigator.prototype.serviceWorker")
        table, asked = Table(context.new_page()), []
        table.page.set_default_timeout(TIMEOUT)
        table.page.expose_function("goingTo", lambda address: asked.append(address))
        table.page.add_init_script(
            """navigation.onnavigate = (event) => {
                if (event.destination.sameDocument) return;
                goingTo(event.destination.url);
                event.preventDefault();
            }"""
        )
        table.page.goto(link)
        wait_until(table, lambda: asked)
        assert asked == [outside(link)] == [table.page.get_attribute("#outside", "href")]
        assert [path for path in host.served if path.suffix == ".bin"] == []

        # Where that does nothing, the game is still there, and its record is not left behind.
        table.page.click("#stay")
        table.page.wait_for_selector(".tool")
        started(table).play("d")
        table.page.close()
        again = visit(context, f"{host.url}/")
        assert again.piles() == after_draws(1)
        assert "이 앱 안에만" in again.banner("messenger").inner_text()


def test_a_shared_link_has_a_picture_at_a_whole_address(site_folder, tmp_path):
    building.write_site(tmp_path, url="https://cards.example/my")
    index = (tmp_path / "index.html").read_text(encoding="utf-8")
    name = re.search(r'"og:image" content="https://cards.example/my/(.*?)"', index)[1]
    assert (tmp_path / name).read_bytes().startswith(b"\xff\xd8")

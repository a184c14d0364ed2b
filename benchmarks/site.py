"""How fast the static site starts and answers in Chromium, how large it is, and its memory.

python -m benchmarks.site [--slow 4] [--only visits taps coach solver]
"""

import argparse
import functools
import gzip
import inspect
import itertools
import json
import multiprocessing
import random
import statistics
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.history import export_of
from klondike import Game, Rules, solve
from klondike.coach.worker import Worker
from klondike.engine import codec
from klondike.engine.notation import parse_move
from klondike.session import Session
from klondike.site.building import write_site
from klondike.store.database import FILE_NAME, Database
from tests.browser.driver import LOAD, UPRIGHT, Table
from tests.hosting import Handler, Host, browser_processes, launch_with_profile, run_in_browser
from tests.importing import imported
from tests.launching import Server
from tests.site import storage
from tests.site.visiting import KEPT, send, started, state

STORED_GAMES = 5000
TAPS = 60
HARD_RULES = Rules("double", scoring="vegas")
RUNNING_SECONDS = 0.002
BYTES_A_SECOND = 9e6 / 8
PHONE = {"viewport": UPRIGHT, "has_touch": True, "reduced_motion": "no-preference"}

# Chooses a level if asked to, and draws in the first frame that shows cards.
WATCH_A_VISIT = """window.visit = (async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const has = (selector) => document.querySelector(selector);
    while (!has("[data-card]") || !has("[data-loading=done]")) await frame();
    const cards = performance.now();
    const { session } = await load("main.js");
    if (!session.state.level_chosen) {
        const { uid } = session.state;
        while (!has("[data-level=easy]")) await frame();
        has("[data-level=easy]").click();
        while (session.state.uid === uid) await frame();
    }
    if (!await session.send("game/play", { moves: "d" })) throw new Error("refused");
    return [cards, performance.now()];
})()"""
# To the first frame in which a card is on its way: from the finger's lifting, or on the stock,
# which draws at once, from its landing.
WATCH_TAPS = """() => {
    let lifted = null;
    window.taps = [];
    for (const type of ["pointerdown", "pointerup"])
        addEventListener(type, (event) => { lifted = event.timeStamp; }, true);
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...values) {
        const since = lifted;
        if (since !== null && this.matches(".card")) {
            lifted = null;
            requestAnimationFrame(() => taps.push(performance.now() - since));
        }
        return animate.apply(this, values);
    };
}"""
PLAY = """async (count) => {
    const { session } = await load("main.js");
    const ask = async (name, values) => {
        for (;;) {
            const answer = await session.request(name, values);
            if (!["preparing", "thinking"].includes(answer.status)) return answer;
        }
    };
    const timed = async (times, work) => {
        const began = performance.now(), result = await work();
        times.push(performance.now() - began);
        return result;
    };
    const hint = () => ask("coach/hint", { revision: session.state.revision });
    const first = [], hints = [], moves = [];
    const nextMove = async () => (await timed(hints, hint)).advice?.moves[0];
    await timed(first, hint);
    // A hundred stored games to judge keep the coach searching until the end.
    await session.request("coach/verdicts", {});
    for (let deal = 1; moves.length < count; deal++) {
        await session.send("game/open", { query: `deal=${deal}`, abandon: true });
        for (let move; moves.length < count && (move = await nextMove()); ) {
            await new Promise((resume) => setTimeout(resume, 30));
            await timed(moves, () => session.send("game/play", { moves: move }));
        }
    }
    const { left } = await session.request("coach/verdicts", {});
    return { first: first[0], hints, moves, left };
}"""
LONG_SEARCH = """async (query) => {
    const { session } = await load("main.js");
    await session.send("game/open", { query, abandon: true });
    const ask = async () => {
        const { revision } = session.state;
        window.verdict = (await session.request("coach/verdict", { revision })).verdict;
        if (!window.verdict) ask();
    };
    ask();
}"""
SPIN = """() => {
    const began = performance.now();
    for (var turn = 0, sum = 0; turn < 1e8; turn++) sum = (sum * 31 + turn) | 0;
    return performance.now() - began + 0 * sum;
}"""


def solver_seconds(deals):
    """Runs natively and in the browser."""
    from time import perf_counter

    from klondike import Position, Rules, solve

    results = {}
    for variant, count in (("classic", deals), ("double", deals // 10)):
        starts = [Position.deal(deal, Rules(variant)) for deal in range(count)]
        solve(starts[0], node_limit=50_000)
        began = perf_counter()
        nodes = sum(solve(start, node_limit=200_000).nodes for start in starts)
        results[f"{count} {variant} deals"] = [perf_counter() - began, nodes]
    return results


class Throttled(Handler):
    """Compresses as hosts do, and sends everything through one line of limited speed."""

    line = threading.Lock()
    compressed = staticmethod(functools.cache(lambda path: gzip.compress(path.read_bytes(), 6)))

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.exists():
            return self.send_error(404)
        self.server.served.append(path)
        content = self.compressed(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        with suppress(ConnectionError):
            for start in range(0, len(content), 16384):
                part = content[start : start + 16384]
                with self.line:
                    time.sleep(len(part) / BYTES_A_SECOND)
                self.wfile.write(part)
        return None


def _hold_back(pids, factor, over):
    processes = [psutil.Process(pid) for pid in pids]
    while not over.is_set():
        for signal, seconds in (("suspend", factor - 1), ("resume", 1)):
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    getattr(process, signal)()
            time.sleep(seconds * RUNNING_SECONDS)


@contextmanager
def slowed(profile, factor):
    """DevTools would slow the page's thread alone, so the whole browser is paused by turns."""
    if factor == 1:
        yield
        return
    context = multiprocessing.get_context("spawn")
    pids, over = [process.pid for process in browser_processes(profile)], context.Event()
    brake = context.Process(target=_hold_back, args=(pids, factor, over))
    brake.start()
    time.sleep(1.5)
    try:
        yield
    finally:
        over.set()
        brake.join()


@contextmanager
def browsing(playwright, profile, host):
    with launch_with_profile(playwright, profile, **PHONE) as browser:
        page = browser.pages[0]
        page.set_default_timeout(300_000)
        page.add_init_script(f"{LOAD}; if (location.href === '{host.url}/') {WATCH_A_VISIT}")
        storage.step_aside(page, host)
        yield page


def megabytes(profile):
    """What the renderers, which hold the page and its workers, share with no other process."""
    renderers = [
        one for one in browser_processes(profile) if "--type=renderer" in str(one.cmdline())
    ]
    return max(process.memory_full_info().uss for process in renderers) / 1e6


def stored_games(folder):
    """A database whose last hundred games wait to be judged, and the hard deal that they are of."""
    starts = (Game(deal, HARD_RULES) for deal in itertools.count())
    hard = next(one for one in starts if solve(one.position, time_limit=3).verdict == "unknown")
    hard.play("d")
    export = json.loads(export_of(STORED_GAMES)[0])
    for entry in export["games"][-100:]:
        entry["save"] = hard.to_dict()
    with closing(Database(folder, journal="MEMORY")) as database:
        imported(Session(database, Worker()), json.dumps(export).encode())
    return storage.holding((folder / FILE_NAME).read_bytes()), hard.number


def first_visit(page, host):
    host.served.clear()
    page.goto(f"{host.url}/", wait_until="commit")
    cards, moved = page.evaluate("visit")
    arrived = page.evaluate(
        """async () => {
            await (await load("site/transport.js")).whenStarted();
            return performance.now();
        }"""
    )
    page.wait_for_selector(KEPT)
    sizes = {path: len(Throttled.compressed(path)) for path in host.served}
    python = {"pyodide", "workers", "files", "licences.txt", "service-worker.js"}
    first = sum(size for path, size in sizes.items() if not python & set(path.parts))
    print(f"first visit at 9 Mbit/s: cards {cards:.0f} ms, first move {moved:.0f} ms")
    print(f"first visit: Python is up after {arrived:.0f} ms")
    total = sum(sizes.values())
    print(f"download: {first / 1e3:.0f} KB for the first move, {total / 1e6:.2f} MB in all")


def time_taps(page, name, count):
    """Taps on the stock and on cards that can move, three a second."""
    table, chance = Table(page), random.Random(0)
    page.set_default_timeout(300_000)
    send(table, "game/open", query="deal=1&draw=1", abandon=True)
    page.evaluate(WATCH_TAPS)
    for _ in range(count):
        page.wait_for_timeout(330)
        moves = [move for move in state(table)["legal"] if not move.startswith("f")]
        move = parse_move(chance.choice(moves))
        page.touchscreen.tap(*table.grip(move.source or "stock", move.size or 1))
    report(f"taps {name}", page.evaluate("taps"))


def report(name, times):
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{len(times)} {name}: median {median:.1f} ms, 95th percentile {high:.1f} ms")


def later_visits(page, host, runs):
    times = []
    for _ in range(runs):
        storage.step_aside(page, host)
        page.wait_for_timeout(300)
        page.goto(f"{host.url}/", wait_until="commit")
        times.append(page.evaluate("visit"))
    for name, taken in zip(("cards", "first move"), zip(*times, strict=True), strict=True):
        print(
            f"later visit, {name}: median {statistics.median(taken):.0f} ms, worst {max(taken):.0f}"
        )


def play(page, profile, count, hard):
    played = page.evaluate(PLAY, count)
    print(f"first hint, which starts the coach: {played['first']:.0f} ms")
    for name in ("moves", "hints"):
        report(name, played[name])
    print(f"the coach still had {played['left']} games to judge")
    print(f"memory while playing: {megabytes(profile):.0f} MB")
    page.evaluate(LONG_SEARCH, f"deal={hard}&{codec.to_query(HARD_RULES)}")
    peak = 0
    while not (verdict := page.evaluate("window.verdict")):
        peak = max(peak, megabytes(profile))
        page.wait_for_timeout(200)
    print(f"memory at the peak of the table's longest search ({verdict}): {peak:.0f} MB")


def compare_solvers(page, host, deals):
    source = inspect.getsource(solver_seconds)
    theirs = run_in_browser(page, host, source, f"solver_seconds({deals})")
    for name, (seconds, nodes) in solver_seconds(deals).items():
        assert theirs[name][1] == nodes, "the node counts differ"
        print(f"{name}: {theirs[name][0]:.2f} s, {theirs[name][0] / seconds:.2f} times native")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--slow", type=int, default=1, help="slow the browser so many times")
    parser.add_argument("--only", nargs="*", default=["visits", "taps"])
    parser.add_argument("--site", type=Path, help="a site that is built already")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        www, profile = options.site or Path(scratch, "www"), Path(scratch, "profile")
        if not options.site:
            write_site(www)
        for path in www.rglob("*.*"):
            Throttled.compressed(path)
        saves, hard = stored_games(Path(scratch, "saves"))
        slowly = functools.partial(slowed, profile, options.slow)
        with Host(www, Throttled) as host:
            with browsing(playwright, profile, host) as page:
                with slowly():
                    first_visit(page, host)
                storage.step_aside(page, host)
                storage.write(page, saves)
                page.goto(f"{host.url}/")
                page.evaluate("visit")
                usual = page.evaluate(SPIN)
                with slowly():
                    print(f"a loop: {page.evaluate(SPIN) / usual:.1f} times slower")
                    if "visits" in options.only:
                        later_visits(page, host, 5)
            # A new browser, or the memory would include what the visits above left behind.
            with browsing(playwright, profile, host) as page:
                page.goto(f"{host.url}/")
                started(Table(page))
                page.set_default_timeout(300_000)
                print(f"memory before the coach starts: {megabytes(profile):.0f} MB")
                with slowly():
                    if "taps" in options.only:
                        time_taps(page, "on the site", TAPS)
                    if "coach" in options.only:
                        play(page, profile, 200 // options.slow, hard)
                    if "solver" in options.only:
                        compare_solvers(page, host, 200 // options.slow)
                if "taps" in options.only:
                    with Server(Path(scratch, "home")) as server:
                        page.goto(f"{server.url}/?deal=2")
                        page.wait_for_selector(".tool")
                        with slowly():
                            time_taps(page, "in the local game, its server at full speed", TAPS)


if __name__ == "__main__":
    main()

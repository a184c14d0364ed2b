"""How fast the static site starts and answers in Chromium, how large it is, and its memory.

python -m benchmarks.site [--slow 4] [--only visits play solver]
"""

import argparse
import base64
import gzip
import inspect
import itertools
import json
import multiprocessing
import statistics
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.history import export_of
from klondike import Game, Rules, solve
from klondike.coach.worker import Worker
from klondike.engine import codec
from klondike.session import Session, respond
from klondike.site.building import write_site
from klondike.store.database import FILE_NAME, Database
from tests.browser.driver import LOAD
from tests.hosting import Host, browser_processes, launch_with_profile, run_in_browser

STORED_GAMES = 5000
HARD_RULES = Rules("double", scoring="vegas")
RUNNING_SECONDS = 0.002

# Clicks the stock in the first frame that shows cards.
WATCH_A_VISIT = """window.visit = (async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const has = (selector) => document.querySelector(selector);
    while (!has("[data-card]") || has("#loading")) await frame();
    const cards = performance.now();
    const { send } = await load("session.js");
    if (!await send("game/play", { moves: "d" })) throw new Error("refused");
    return [cards, performance.now()];
})()"""
STORE_FILE = """async (text) => {
    const bytes = Uint8Array.fromBase64(text), size = 8192, file = "klondike.db";
    const { openShelf } = await load("site/shelf.js");
    const shelf = await openShelf((await load("site/release.js")).home);
    const writing = shelf.transaction(["notes", "blocks"], "readwrite");
    for (let place = 0; place * size < bytes.length; place++) {
        const part = bytes.slice(place * size, (place + 1) * size);
        writing.objectStore("blocks").put({ file, place, generation: 1, bytes: part });
    }
    const head = { origin: 1, generation: 1, sizes: { [file]: bytes.length } };
    writing.objectStore("notes").put(head, "head");
    await new Promise((done) => { writing.oncomplete = done; });
    await (await load("session.js")).tick(true);
}"""
PLAY = """async (count) => {
    const session = await load("session.js");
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
    await timed(first, hint);
    // A hundred stored games to judge keep the coach searching until the end.
    await session.request("coach/verdicts", {});
    for (let deal = 1; moves.length < count; deal++) {
        await session.send("game/open", { query: `deal=${deal}`, abandon: true });
        for (let move; moves.length < count && (move = (await timed(hints, hint)).move); ) {
            await new Promise((resume) => setTimeout(resume, 30));
            await timed(moves, () => session.send("game/play", { moves: move }));
        }
    }
    const { left } = await session.request("coach/verdicts", {});
    return { first: first[0], hints, moves, left };
}"""
LONG_SEARCH = """async (query) => {
    const session = await load("session.js");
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
    with launch_with_profile(playwright, profile) as browser:
        page = browser.pages[0]
        page.set_default_timeout(300_000)
        page.add_init_script(f"{LOAD}; if (location.pathname.endsWith('/')) {WATCH_A_VISIT}")
        page.goto(f"{host.url}/licences.txt")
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
        file = json.dumps(export).encode()
        reply = respond(Session(database, Worker()), "stats/import", {"file": file})
        assert reply.status == 200, reply
    return base64.b64encode((folder / FILE_NAME).read_bytes()).decode(), hard.number


def first_visit(page, host):
    page.goto(f"{host.url}/")
    _, moved = page.evaluate("visit")
    page.wait_for_selector("html[data-offline=ready]")
    sizes = {path: len(gzip.compress(path.read_bytes(), 6)) / 1e6 for path in set(host.served)}
    coach = sum(sizes[host.folder / pack["path"]] for pack in host.release["coach"])
    total = sum(sizes.values())
    print(f"first visit, from this machine: first move {moved:.0f} ms")
    print(f"download: {total - coach:.2f} MB before the first move, {total:.2f} MB in all")


def later_visits(page, host, runs, show=True):
    times = []
    for _ in range(runs):
        page.goto(f"{host.url}/licences.txt")
        page.wait_for_timeout(300)
        page.goto(f"{host.url}/", wait_until="commit")
        times.append(page.evaluate("visit"))
    if not show:
        return
    for name, taken in zip(("cards", "first move"), zip(*times, strict=True), strict=True):
        print(
            f"later visit, {name}: median {statistics.median(taken):.0f} ms, worst {max(taken):.0f}"
        )


def play(page, profile, count, hard):
    played = page.evaluate(PLAY, count)
    print(f"first hint, which starts the coach: {played['first']:.0f} ms")
    for name in ("moves", "hints"):
        median, high = statistics.median(played[name]), statistics.quantiles(played[name], n=20)[-1]
        print(f"{len(played[name])} {name}: median {median:.1f} ms, 95th percentile {high:.1f} ms")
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
    parser.add_argument("--only", nargs="*", default=["visits", "play", "solver"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        www, profile = Path(scratch, "www"), Path(scratch, "profile")
        write_site(www)
        saves, hard = stored_games(Path(scratch, "saves"))
        with Host(www) as host:
            with browsing(playwright, profile, host) as page:
                with slowed(profile, options.slow):
                    first_visit(page, host)
                page.evaluate(STORE_FILE, saves)
                later_visits(page, host, 1, show=False)
                usual = page.workers[0].evaluate(SPIN)
                with slowed(profile, options.slow):
                    slower = page.workers[0].evaluate(SPIN) / usual
                    print(f"a loop in a worker: {slower:.1f} times slower")
                    if "visits" in options.only:
                        later_visits(page, host, 5)
            # A new browser, or the memory would include what the visits above left behind.
            with browsing(playwright, profile, host) as page:
                later_visits(page, host, 1, show=False)
                print(f"memory before the coach starts: {megabytes(profile):.0f} MB")
                with slowed(profile, options.slow):
                    if "play" in options.only:
                        play(page, profile, 200 // options.slow, hard)
                    if "solver" in options.only:
                        compare_solvers(page, host, 200 // options.slow)


if __name__ == "__main__":
    main()

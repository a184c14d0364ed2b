"""How fast many games are imported, and how fast the statistics and the game then open.

python -m benchmarks.history [--games 5000 50000]
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from typing import get_args

import httpx
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.table import start_up_seconds
from klondike import Game, Rules, solve
from klondike.formats.checksum import checksum
from klondike.store import exporting, games
from tests.launching import Server, launch_chromium

RULES = [Rules()] * 6 + [Rules(draw=1), Rules(scoring="vegas", cumulative=True), Rules("double")]
TIME_A_CLICK = """async ([control, result]) => {
    const began = performance.now();
    document.querySelector(control).click();
    while (!document.querySelector(result)) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""


def export_of(count):
    """Copies of a hundred real games, half of them cut short, and their mean number of moves."""
    chance, saves = random.Random(0), []
    for deal in range(100):
        game = Game(deal, chance.choice(RULES))
        for move in solve(game.position, node_limit=5000).moves[: chance.choice([80, None])] or "d":
            game.play(move)
        saves.append(game.to_dict())
    entries = [
        {"uid": games.new_uid(), "started": when, "updated": when, "save": chance.choice(saves)}
        for when in range(1_700_000_000, 1_700_000_000 + 600 * count, 600)
    ]
    head = {"format": exporting.FORMAT, "version": exporting.VERSION, "settings": {}, "balance": 0}
    file = head | {"notes": [], "games": [each | {"checksum": checksum(each)} for each in entries]}
    file["checksums"] = {
        part: exporting.checksum_of(part, file) for part in get_args(exporting.Part)
    }
    text = json.dumps(file, separators=(",", ":"))
    return text.encode(), statistics.mean(len(save["steps"]) for save in saves)


def time_import(home, count):
    data, moves = export_of(count)
    with Server(home) as server, httpx.Client(base_url=f"{server.url}/api", timeout=600) as client:
        process, began = psutil.Process(server.process.pid), time.perf_counter()
        answer, most = client.post("stats/import/begin", content=data).json(), 0
        while answer.get("status") != "done":
            answer = client.post("stats/import/step", json={}).raise_for_status().json()
            most = max(most, process.memory_info().rss)
        seconds, began = time.perf_counter() - began, time.perf_counter()
        client.get("stats/export.json").raise_for_status()
        print(
            f"{answer['added']:,} games of {moves:.0f} moves, {len(data) / 1e6:.0f} MB: "
            f"imported in {seconds:.1f} s and {most / 1e6:.0f} MB, "
            f"exported in {time.perf_counter() - began:.1f} s"
        )


def opening_milliseconds(home, runs):
    times = {"statistics": [], "history": [], "its last page": []}
    steps = [
        ('[data-command="stats"]', ".chart"),
        ("#stats-history", ".history"),
        ("#stats-oldest", '#stats-oldest[aria-disabled="true"]'),
    ]
    with sync_playwright() as playwright, Server(home) as server:
        page = launch_chromium(playwright).new_page()
        for _ in range(runs):
            page.goto(server.link)
            page.wait_for_selector(".tool")
            page.wait_for_timeout(1000)
            for taken, step in zip(times.values(), steps, strict=True):
                taken.append(page.evaluate(TIME_A_CLICK, step))
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, nargs="+", default=[5000, 50_000])
    *fewer, count = parser.parse_args().games
    for each in fewer:
        with tempfile.TemporaryDirectory() as folder:
            time_import(folder, each)
    with tempfile.TemporaryDirectory() as folder:
        time_import(folder, count)
        for name, taken in opening_milliseconds(folder, 5).items():
            print(f"{name}: median {statistics.median(taken):.0f} ms, worst {max(taken):.0f} ms")
        for name, home in (("no", None), (f"{count:,}", folder)):
            seconds = statistics.median(start_up_seconds(5, home))
            print(f"command to cards with {name} games: median {seconds:.2f} s")


if __name__ == "__main__":
    main()

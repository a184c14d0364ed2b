"""The coach as a player meets it: waits, the cost to a move, and idle CPU.

python -m benchmarks.coach      (Linux only)
"""

import statistics
import tempfile
import threading
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.history import TIME_A_CLICK
from benchmarks.table import Client, move_milliseconds, resident_megabytes
from tests.launching import Server, launch_chromium

FIRST_DEAL = 6_000_000


def spread(milliseconds):
    high = statistics.quantiles(milliseconds, n=20, method="inclusive")[-1]
    median, worst = statistics.median(milliseconds), max(milliseconds)
    return f"median {median:.0f} ms, 95% within {high:.0f} ms, worst {worst:.0f} ms"


def time_hints(server):
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(reduced_motion="reduce")
        page.goto(f"{server.url}/?deal={FIRST_DEAL + 1}")
        page.wait_for_selector(".tool")
        times = []
        while len(times) < 120 and not page.query_selector('[data-won], [data-says="nothing"]'):
            answer = '[data-says="hint"], [data-says="nothing"]'
            times.append(page.evaluate(TIME_A_CLICK, ['[data-command="hint"]', answer]))
            if page.query_selector("[data-hint]"):
                page.click("[data-hint]")
                page.wait_for_timeout(300)
                page.evaluate("""document.querySelector('[data-says] .icon-button')?.click()""")
    print(f"the first hint after launch: {times[0]:.0f} ms")
    print(f"the next {len(times) - 1}, from click to cards: {spread(times[1:])}")


def time_moves_while_thinking(server):
    """Two packs with one pass keep the dealer searching, and every position is asked about."""
    done = threading.Event()

    def keep_asking():
        client = Client(server)
        while not done.is_set():
            revision = client.post("tick", watching=True)["revision"]
            client.post("coach/verdict", revision=revision)

    client = Client(server)
    client.post("settings", changes={"variant": "double", "draw": 1, "passes": 1, "deals": "easy"})
    asker = threading.Thread(target=keep_asking)
    asker.start()
    time.sleep(1)
    print(f"a move while it thinks: {spread(move_milliseconds(server, 'double', 600))}")
    done.set()
    asker.join()
    client = Client(server)
    client.post(
        "settings", changes={"variant": "classic", "draw": 3, "passes": None, "deals": "hard"}
    )
    waits = []
    for _ in range(8):
        time.sleep(2)
        revision, began = client.post("tick", watching=True)["revision"], time.perf_counter()
        client.post("game/new", revision=revision)
        waits.append(1000 * (time.perf_counter() - began))
    print(f"New Game with hard winnable deals: {spread(waits)}")


def measure_idling(server):
    pid = server.process.pid
    children = "".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))

    def cpu_ticks():
        stats = (Path(f"/proc/{each}/stat").read_text() for each in (pid, *children.split()))
        return sum(int(field) for stat in stats for field in stat.split()[13:15])

    time.sleep(3)
    before = cpu_ticks()
    time.sleep(10)
    print(f"idle for 10 s, server and worker use {10 * (cpu_ticks() - before)} ms of CPU")
    worker = resident_megabytes(children.split()[0])
    print(f"resident: server {resident_megabytes(pid):.0f} MB, worker {worker:.0f} MB")


def main():
    with tempfile.TemporaryDirectory() as home, Server(home) as server:
        time_hints(server)
        time_moves_while_thinking(server)
        measure_idling(server)


if __name__ == "__main__":
    main()

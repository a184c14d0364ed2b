"""The solver's speed on one core, beside a peer.

    python -m benchmarks.solver race FILE... [--peer COMMAND]
    python -m benchmarks.solver race --start 5000000 --deals 2000 --draw 3 --peer COMMAND
    python -m benchmarks.solver survey --release FOLDER --deals 20000 --draw 3
    python -m benchmarks.solver hard FILE
    python -m benchmarks.solver variants
    python -m benchmarks.solver undecided --deals 10000
    python -m benchmarks.solver cards
    python -m benchmarks.solver knots
    python -m benchmarks.solver jobs
    python -m benchmarks.solver manners

A FILE is tab-separated, with the columns draw, verdict, deal and lonelybot_seconds. The peer gets
the draw count as its last argument and one `classic` deal a line on standard input. It prints a
line for each: `win` or `loss`, and its seconds. Our times include tidying and replaying each win.
FOLDER is the `src` of another release, which surveys the same deals in the same run.
"""

import argparse
import csv
import json
import os
import shlex
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from klondike import Game, Position, Rules, solve
from klondike.solver import default_node_limit, knot, solve_deals

SOLVE = [sys.executable, "-m", "klondike", "solve"]
ODDS = [sys.executable, "-m", "klondike", "odds"]
VEGAS_SECONDS, VARIANT_SECONDS, HARD_SECONDS = 10, 5, 30
JOBS_PAIRS = 5
# Each outlasts the longest limit that `manners` sets.
HARD_WITH_TWO_PACKS = Position.deal(0, Rules("double", 1, passes=1))
HARD_DEAL = 5_001_054


def peer_results(command, draw, deals):
    lines = subprocess.check_output(
        [*shlex.split(command), str(draw)], input="\n".join(deals), text=True
    )
    return [(verdict, float(seconds)) for verdict, seconds in map(str.split, lines.splitlines())]


def race_one(name, draw, deals, theirs, source):
    ours = [solve(Position.deal(deal, Rules(draw=draw))) for deal in deals]
    pairs = list(zip(ours, theirs, strict=True))
    wrong = sum(own.verdict != verdict for own, (verdict, _) in pairs)
    times = sorted(own.seconds for own in ours)
    peer_time = sum(seconds for _, seconds in theirs)
    length = statistics.median(len(own.moves) for own in ours if own.moves)
    print(
        f"{name}: {len(deals):,} deals, {wrong} disagree. We take {sum(times):.2f} s (median "
        f"{1000 * statistics.median(times):.2f} ms, longest {times[-1]:.2f} s, "
        f"{sum(own.nodes for own in ours):,} nodes, median line {length:.0f} moves). "
        f"The peer takes {peer_time:.1f} s ({source}): {peer_time / sum(times):.1f} times as long.",
        flush=True,
    )
    return wrong


def race(asked):
    wrong = 0
    for path in asked.files:
        with path.open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        draw, deals = int(rows[0]["draw"]), [row["deal"] for row in rows]
        if asked.peer:
            theirs, source = peer_results(asked.peer, draw, deals), "in this run"
        else:
            theirs = [(row["verdict"], float(row["lonelybot_seconds"])) for row in rows]
            source = "as recorded in the file, on another machine"
        wrong += race_one(path.name, draw, deals, theirs, source)
    if not asked.files:
        if not asked.peer:
            sys.exit("deal numbers have no recorded times: name a --peer, or a file")
        deals = [" ".join(Game(number).cards) for number in numbers(asked)]
        theirs = peer_results(asked.peer, asked.draw, deals)
        wrong = race_one(f"draw {asked.draw}", asked.draw, deals, theirs, "in this run")
    return bool(wrong)


def survey(asked):
    def run(deals, env):
        flags = {"--deals": deals, "--start": asked.start, "--draw": asked.draw, "--jobs": 1}
        command = [*ODDS, *(str(word) for flag in flags.items() for word in flag), "--json"]
        began = time.perf_counter()
        counts = json.loads(subprocess.check_output(command, env=env))
        return time.perf_counter() - began, [counts[name] for name in ("wins", "losses", "unknown")]

    if not asked.release:
        sys.exit("name the --release to compare with")
    seconds = []
    for name, env in (("it", os.environ | {"PYTHONPATH": asked.release}), ("we", os.environ)):
        run(2, env)  # compiles
        taken, counts = run(asked.deals, env)
        seconds.append(taken)
        print(f"{name}: {taken:.1f} s with start-up; won, lost, undecided: {counts}", flush=True)
    print(f"draw {asked.draw}: {seconds[0] / seconds[1]:.2f} times as fast")


def hard(asked):
    """Each FILE needs only the column deal. Without the others it is a loss in draw three."""
    found, wrong = [], 0
    for path in asked.files:
        with path.open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                position = Position.deal(row["deal"], Rules(draw=int(row.get("draw", 3))))
                found.append(solve(position, time_limit=HARD_SECONDS))
                wrong += found[-1].verdict != row.get("verdict", "loss")
    times = [each.seconds for each in found]
    print(
        f"{len(found)} deals, {wrong} undecided or different: {sum(times):.1f} s and "
        f"{sum(each.nodes for each in found):,} nodes in all, the longest {max(times):.2f} s, "
        f"{sum(taken > 1 for taken in times)} over 1 s"
    )
    return bool(wrong)


def cards(asked):
    for draw in (3, 1):
        positions = [Position.deal(n, Rules(draw=draw, scoring="vegas")) for n in numbers(asked)]
        found = [solve(each, goal="cards", time_limit=VARIANT_SECONDS) for each in positions]
        proved = statistics.mean(each.proved for each in found)
        mean = 1000 * statistics.mean(each.seconds for each in found)
        print(f"draw {draw}: {proved:.1%} proved in {VARIANT_SECONDS} s, mean {mean:.0f} ms")


def knots(asked):
    for draw in (3, 1):
        positions = [Position.deal(number, Rules(draw=draw)) for number in numbers(asked)]
        lost = [each for each in positions if solve(each, node_limit=10**6).verdict == "loss"]
        sizes = [len(found) for found in map(knot, lost) if found]
        middle = statistics.median(sizes)
        print(
            f"draw {draw}: a knot in {len(sizes)} of {len(lost)} lost deals, median {middle} cards"
        )


def variants(asked):
    games = [(Rules(draw=draw, scoring="vegas"), VEGAS_SECONDS) for draw in (3, 1)]
    games += [(Rules(draw=draw, spaces="any"), VARIANT_SECONDS) for draw in (3, 1)]
    for rule in ({"take_backs": False}, {"build": "suit"}, {"build": "any"}):
        games += [(Rules(draw=draw, **rule), VARIANT_SECONDS) for draw in (3, 1)]
    for variant in ("double", "double-wrap", "joker", "joker-color"):
        games += [(Rules(variant, draw), VARIANT_SECONDS) for draw in (3, 1)]
    for rules, limit in games:
        found = [solve(Position.deal(number, rules), time_limit=limit) for number in numbers(asked)]
        verdicts = Counter(each.verdict for each in found)
        decided = 1 - verdicts["unknown"] / len(found)
        mean = 1000 * statistics.mean(each.seconds for each in found)
        print(f"{rules}: {decided:.1%} decided in {limit} s, mean {mean:.1f} ms", flush=True)


def undecided(asked):
    for rules in (Rules(variant, asked.draw) for variant in ("joker", "joker-color")):
        found = solve_deals(numbers(asked), rules, node_limit=default_node_limit(rules))
        left = [n for n, each in zip(numbers(asked), found, strict=True) if each[0] == "unknown"]
        print(
            f"{rules}: a survey leaves {len(left)} of {len(found):,} undecided {left}", flush=True
        )


def command_seconds(*arguments, **options):
    began = time.perf_counter()
    subprocess.run([*SOLVE, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True, **options)
    return time.perf_counter() - began


def jobs(asked):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deals.txt")
        path.write_text("\n".join(map(str, numbers(asked))))
        command_seconds(1)
        ratios = []
        # A machine's speed drifts, so one pair of runs says little.
        for _ in range(JOBS_PAIRS):
            one, two = (command_seconds(path, "--json", "--jobs", count) for count in (1, 2))
            ratios.append(one / two)
            print(f"one job {one:.1f} s, two jobs {two:.1f} s: {one / two:.2f} times", flush=True)
    print(f"median: {statistics.median(ratios):.2f} times as fast")


def manners(_asked):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    with tempfile.TemporaryDirectory() as cache:
        fresh = os.environ | {"NUMBA_CACHE_DIR": cache}
        print(f"first use: {command_seconds(1, env=fresh, stderr=subprocess.DEVNULL):.1f} s")
        print(f"after that: {max(command_seconds(1, env=fresh) for _ in range(5)):.2f} s at worst")
    late = [
        solve(position, time_limit=limit).seconds - limit
        for position in (HARD_WITH_TWO_PACKS, Position.deal(HARD_DEAL))
        for limit in (0.05, 0.5, 2, 6)
    ]
    print(f"a time limit is overrun by {1000 * max(late):.0f} ms at worst")
    with subprocess.Popen([*SOLVE, str(HARD_DEAL)]) as process:
        time.sleep(4)
        began = time.perf_counter()
        process.send_signal(signal.SIGINT)
    print(f"Ctrl+C ends the process in {time.perf_counter() - began:.2f} s")


def numbers(asked):
    return range(asked.start, asked.start + asked.deals)


def main():
    parts = {
        part.__name__: part
        for part in (race, survey, hard, variants, undecided, cards, knots, jobs, manners)
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--peer")
    parser.add_argument("--release")
    parser.add_argument("--start", type=int, default=5_000_000)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--draw", type=int, default=3)
    asked = parser.parse_args()
    return parts[asked.part](asked)


if __name__ == "__main__":
    sys.exit(main())

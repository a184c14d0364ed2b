"""Train one of the fair player's networks by self-play, with TD(lambda) targets and Adam.

    python -m tools.train_fair_player FOLDER/draw-one.npy --games draw=1 "draw=1&scoring=none"

Each game is played under one of the given rules, written as in a link. A round is 100 games. Deal
numbers start at ten million, far from those that are measured. Beside the network goes a `.json`
with its entry for the manifest. To ship them is a step of its own.
"""

import argparse
import hashlib
import json
import random
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from klondike import Position, Rules
from klondike.engine import codec
from klondike.player.memory import Knowledge
from klondike.player.search.budgets import priced, to_play_quickly
from klondike.player.search.encoding import encode, encode_face_down
from klondike.player.search.features import COST_OUTPUT, MIXING, OUTPUT, ROWS
from klondike.player.search.network import Weights
from klondike.player.search.playout import cards_home
from klondike.player.search.table import TABLE
from klondike.player.search.vectors import WIDTH
from klondike.player.search.weights import FOLDER, as_weights
from klondike.player.search.workspace import allocate, allocate_nodes
from tools.training.descent import adam_step, gradient_of
from tools.training.lessons import EFFORT, LESSON, REPLY_EFFORT, play_game

GAMES_A_ROUND = 100
MEMORY = 200_000
BATCH = 128
REPLAYS = 5
AVERAGING = 0.03
FIRST_TRIAL_DEAL = 5_000_000
"""Networks are compared on deals from here on. The published figures use others."""


def first_weights(start: Any, numbers: np.random.Generator) -> Any:
    """Random weights. A start that is narrower or has fewer inputs grows, and plays as it did."""
    matrix = numbers.normal(0, 0.05, (ROWS, WIDTH))
    matrix[MIXING:] *= 3
    matrix[COST_OUTPUT] = 0
    if start is not None:
        width = start.shape[1]
        inputs = len(start) - width - 1
        matrix[:, :width] = matrix[OUTPUT] = 0
        matrix[:inputs, :width] = start[:inputs]
        matrix[MIXING : MIXING + width, :width] = start[inputs:-1]
        matrix[OUTPUT, :width] = start[-1]
    return matrix


def train(games: list[Rules], rounds: int, start: Any, rate: float, seed: int) -> Iterator[Any]:
    """After each round, yields the running average of the weights and each game's share home."""
    numbers, choices = np.random.default_rng(seed), random.Random(seed)
    weights = as_weights(first_weights(start, numbers))
    average, moments = weights["exact"][0].copy(), np.zeros((2, ROWS, WIDTH), np.float32)
    moments[1] = 1e-5
    nodes, spaces = allocate(seed)
    memory, lessons = np.zeros((MEMORY, LESSON), TABLE), np.zeros((500, LESSON), TABLE)
    replies, spaces = allocate_nodes(), spaces.repeat(LESSON)
    learned = 0
    for done in range(1, rounds + 1):
        before, results = learned, []
        for _ in range(GAMES_A_ROUND):
            deal = Position.deal(choices.randrange(10**7, 2**62), choices.choice(games))
            nodes[0] = encode(Knowledge(deal.view))
            efforts = priced(EFFORT, deal.rules), priced(REPLY_EFFORT, deal.rules)
            dealt = encode_face_down(deal)
            count = play_game(nodes, replies, spaces, weights, efforts, dealt, lessons)
            rows = np.arange(learned, learned + count) % MEMORY
            memory.view(np.uint8)[rows] = lessons[:count].view(np.uint8)
            learned += count
            results.append(nodes[0]["home"] / nodes[0]["pack_size"])
        for _ in range(REPLAYS * (learned - before) // BATCH):
            recent = min(learned // 3 + BATCH, learned, MEMORY)
            chosen = numbers.integers(learned - recent, learned, BATCH) % MEMORY
            gradient = gradient_of(memory, chosen, spaces, weights)
            adam_step(weights, gradient, moments, rate * (1.05 - done / rounds))
        average += max(AVERAGING, 3 / (done + 2)) * (weights["exact"][0] - average)
        yield average, results


def trial(weights: Weights, rules: Rules, games: int) -> Any:
    """The cards home in quick games, which do not look ahead."""
    (nodes, spaces), homes, effort = allocate(0), [], to_play_quickly(rules)._replace(noise=0.0)
    for number in range(FIRST_TRIAL_DEAL, FIRST_TRIAL_DEAL + games):
        deal = Position.deal(number, rules)
        nodes[0] = encode(Knowledge(deal.view))
        homes.append(cards_home(nodes, spaces, weights, effort, encode_face_down(deal)))
    return np.array(homes)


def strength(path: Path, rules: Rules, games: int) -> dict[str, object]:
    homes = trial(as_weights(np.load(path)), rules, games)
    won = float(np.mean(homes == len(rules.layout.pack)))
    return {
        "rules": repr(rules),
        "quick_games": games,
        "won": round(won, 4),
        "cards_home": round(float(homes.mean()), 2),
    }


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def rules_of(query: str) -> Rules:
    return codec.from_fields({name: codec.from_text(name, text) for name, text in parse_qsl(query)})


def record_of(path: Path) -> object:
    record = path.with_suffix(".json")
    return json.loads(record.read_text("utf-8")) if record.exists() else {"sha256": digest(path)}


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path, metavar="NEW.npy")
    parser.add_argument("--games", type=rules_of, nargs="+", default=[Rules()])
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--start-from", type=Path, metavar="FILE.npy")
    parser.add_argument("--rate", type=float, default=0.001)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--trial-games", type=int, default=1000)
    given = parser.parse_args(arguments)
    path = given.path
    if path.parent.resolve() == FOLDER.resolve() or path.exists():
        parser.error(f"{path} is not ours to overwrite: choose another folder")
    path.parent.mkdir(parents=True, exist_ok=True)

    start = np.load(given.start_from) if given.start_from else None
    recent: list[float] = []
    rounds = train(given.games, given.rounds, start, given.rate, given.seed)
    for done, (weights, results) in enumerate(rounds, 1):
        recent += results
        if done % 20 == 0 or done == given.rounds:
            np.save(path, weights.astype(np.float16))
            won, home = np.mean(np.equal(recent, 1)), np.mean(recent)
            print(f"{path.stem}, round {done}: won {won:.1%}, sent home {home:.1%}", flush=True)
            recent.clear()
    entry = {
        "sha256": digest(path),
        "command": f"python -m tools.train_fair_player {shlex.join(arguments)}",
        "seed": given.seed,
        "strength": strength(path, given.games[0], given.trial_games),
        "start": given.start_from and record_of(given.start_from),
    }
    path.with_suffix(".json").write_text(json.dumps(entry, indent=2) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])

"""The trainer, and the record of what it made."""

import json

import numpy as np
import pytest

from klondike import Game, Rules
from klondike.player import rate
from klondike.player.search.weights import FOLDER, as_weights
from tools import train_fair_player as trainer


def test_the_manifest_describes_the_shipped_weights():
    manifest = json.loads((FOLDER / "manifest.json").read_text(encoding="utf-8"))["networks"]
    digests = {path.stem: trainer.digest(path) for path in FOLDER.glob("*.npy")}
    assert {name: entry["sha256"] for name, entry in manifest.items()} == digests
    for entry in manifest.values():
        assert f"--seed {entry['seed']}" in entry["command"]


@pytest.mark.slow
def test_a_few_rounds_teach_a_new_network(tmp_path):
    path, rules = tmp_path / "new.npy", Rules(draw=1, scoring="vegas")
    games = ["--games", "draw=1&scoring=vegas"]
    trainer.main([str(path), *games, "--rounds", "8", "--trial-games", "200"])
    entry = json.loads(path.with_suffix(".json").read_text())
    assert entry["sha256"] == trainer.digest(path)
    untrained = as_weights(trainer.first_weights(None, np.random.default_rng(0)))
    assert entry["strength"]["cards_home"] > trainer.trial(untrained, rules, 200).mean() + 0.5


def test_the_trainer_overwrites_nothing(tmp_path, capsys):
    (tmp_path / "vegas.npy").touch()
    for path in (FOLDER / "new.npy", tmp_path / "vegas.npy"):
        with pytest.raises(SystemExit):
            trainer.main([str(path)])
        assert "choose another folder" in capsys.readouterr().err


def test_the_coach_still_prefers_each_habit_in_its_example():
    guide = json.loads((FOLDER.parent / "habits.json").read_text(encoding="utf-8"))
    for habit in guide["habits"]:
        game = Game(habit["deal"])
        game.play(habit["moves"])
        assert rate(game.views, habit["good"]).win > rate(game.views, habit["bad"]).win, habit
        assert 0 < habit["low"] < habit["worth"] < habit["high"]

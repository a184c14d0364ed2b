import runpy
from dataclasses import asdict
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from klondike import InvalidMoveError, KlondikeError, Position, Rules
from klondike.engine.rules import VARIANTS
from klondike.env import vector
from tests.engine.tables import HOUSE_RULES, name, recorded_games

NAME = "klondike.env:Klondike-v0"
CASES = [
    *({"variant": variant, "end_when_stuck": True, "draw": 5} for variant in VARIANTS),
    *({"variant": each, "turn_by_hand": True, "reward": "score"} for each in ("joker", "double")),
    *(
        {"variant": variant, "remember_stock": True, "end_when_stuck": True, **rule}
        for rule in HOUSE_RULES
        for variant in ("classic", "joker-color")
    ),
    {"variant": "half", "draw": 1, "end_when_stuck": True, "reward": "score"},
    {"scoring": "vegas", "reward": "score", "reveal": True, "end_when_stuck": True},
    {"draw": 1, "passes": 1, "build": "suit", "take_backs": False},
]


def agree(keywords, games, steps, **reset):
    """Play both kinds at random, now and then with a masked action. Gives the games ended."""
    native = gymnasium.make_vec(NAME, games, **keywords)
    plain = gymnasium.make_vec(NAME, games, "sync", **keywords)
    assert isinstance(native, vector.KlondikeVectorEnv)
    ours, theirs = native.reset(**reset), plain.reset(**reset)
    chance, ended = np.random.default_rng(0), 0
    for _ in range(steps):
        for one, other in zip(ours[:-1], theirs[:-1], strict=True):
            assert (one.dtype, one.tolist()) == (other.dtype, other.tolist())
        assert all(np.array_equal(value, theirs[-1][key]) for key, value in ours[-1].items())
        mask = ours[-1]["action_mask"] + (chance.random((games, 1)) < 0.02)
        actions = (mask * chance.random(mask.shape)).argmax(axis=1)
        ours, theirs = native.step(actions), plain.step(actions)
        ended += ours[2].sum()
    assert [*map(native.position, range(games))] == [env.unwrapped.position for env in plain.envs]
    return ended


@pytest.mark.parametrize("keywords", CASES, ids=lambda case: "-".join(map(str, case.values())))
def test_it_agrees_step_for_step_with_the_plain_environment(keywords):
    agree({**keywords, "max_episode_steps": 120}, 4, 130, seed=5)


def test_dead_ends_that_the_kernel_leaves_to_the_engine_end_alike(monkeypatch):
    monkeypatch.setattr(vector, "MOST_TABLES", 1)
    assert agree({"variant": "half", "end_when_stuck": True}, 4, 100, seed=1) > 5


def test_it_starts_from_a_position_with_part_of_its_stock_seen():
    start = Position.deal(7).play("d d").with_unseen([False, True] * 9)
    agree({"remember_stock": True, "end_when_stuck": True}, 2, 30, seed=1, options={"deal": start})


@pytest.mark.parametrize("row", recorded_games(), ids=lambda row: name(row["rules"]))
def test_a_won_game_is_played_through_and_then_dealt_afresh(row):
    env = vector.KlondikeVectorEnv(reward="win", **asdict(row["rules"]))
    *_, info = env.reset(options={"deals": [row["deal"]]})
    for move, position in zip(row["moves"].split(), row["positions"], strict=False):
        assert env.position(0) == position
        legal = {env.moves[action] for action in np.flatnonzero(info["action_mask"])}
        assert legal == set(position.legal_moves)
        _, reward, ended, _, info = env.step([env.moves.index(move)])
    assert reward[0] == ended[0] == info["won"][0] == 1
    assert not env.step([0])[2][0]
    assert env.position(0).home == 0


def test_each_game_can_have_its_own_deal_and_picture():
    env = vector.KlondikeVectorEnv(2, variant="half", render_mode="ansi")
    env.reset(options={"deals": range(3, 5)})
    assert env.render() == tuple(str(Position.deal(deal, Rules("half"))) for deal in (3, 4))


def test_wrong_calls_are_refused():
    env = vector.KlondikeVectorEnv(2)
    with pytest.raises(KlondikeError, match="reset before"):
        env.step([0, 0])
    with pytest.raises(KlondikeError, match="2 deals"):
        env.reset(options={"deals": [1]})
    env.reset()
    for actions in ([0], [0, -1], [0, len(env.moves)], [0.5, 1]):
        with pytest.raises(InvalidMoveError):
            env.step(actions)


def test_the_example_learns():
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "train.py"))
    chance, deals = np.random.default_rng(0), np.arange(example["GAMES"])
    weights = np.zeros(len(example["KINDS"]) * example["FEATURES"] * example["VALUES"])
    untrained, _ = example["play"](weights, deals, chance)
    example["train"](weights, 2, chance)
    trained, _ = example["play"](weights, deals, chance)
    assert trained.mean() > untrained.mean() + 2

import io
import random
import sys
from dataclasses import asdict

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from klondike import Game, InvalidMoveError, KlondikeError
from klondike.engine.rules import VARIANTS
from klondike.env import CARD_CODES, FACE_DOWN, KlondikeEnv
from tests.engine.tables import name, recorded_games


def documented_observation(position, reveal):
    """The layout in docs/research/environment.md, built from nothing."""
    layout = position.rules.layout
    talon = len(layout.pack) - layout.columns * (layout.columns + 1) // 2

    def slots(count, face_down, face_up):
        codes = [CARD_CODES[card] if reveal else FACE_DOWN for card in face_down]
        return (codes + [CARD_CODES[card] for card in face_up] + [0] * count)[:count]

    found = []
    for column in zip(position.hidden, position.columns, strict=True):
        found += slots(layout.columns + 12, *column)
    for pile in position.foundations:
        found += slots(layout.full_height + 2 * layout.jokers, (), pile)
    found += slots(talon, (), position.waste[::-1]) + slots(talon, position.stock, ())
    left = position.view.passes_left
    return [*found, position.fan, 55 if left is None else left]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_passes_gymnasiums_checks(variant):
    check_env(gymnasium.make("Klondike-v0", variant=variant).unwrapped)


@pytest.mark.parametrize("reveal", [False, True])
@pytest.mark.parametrize("variant", VARIANTS)
def test_observation_and_mask_follow_the_engine(variant, reveal):
    env = KlondikeEnv(variant=variant, reveal=reveal, turn_by_hand=reveal, passes=9 * reveal)
    chance = random.Random(1)
    for seed in range(2):
        observation, info = env.reset(seed=seed)
        for _ in range(150):
            assert observation.tolist() == documented_observation(env.position, reveal)
            actions = np.flatnonzero(info["action_mask"]).tolist()
            assert actions == sorted(info["legal_actions"]) == list(env.action_masks().nonzero()[0])
            assert {env.moves[action] for action in actions} == set(env.position.legal_moves)
            observation, _, ended, _, info = env.step(chance.choice(actions))
            if ended:
                break


@pytest.mark.parametrize("row", recorded_games()[::3], ids=lambda row: name(row["rules"]))
def test_a_won_game_ends_with_its_rewards(row):
    start, *_, end = row["positions"]
    for reward, total in (("home", end.home), ("score", end.points - start.points), ("win", 1)):
        env = KlondikeEnv(reward=reward, **asdict(row["rules"]))
        env.reset(options={"deal": row["deal"]})
        steps = [env.step(env.moves.index(move)) for move in row["moves"].split()]
        assert sum(step[1] for step in steps) == total
        assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]
        assert steps[-1][4]["won"]


def test_a_seed_fixes_the_deals():
    def deals(seed):
        env = KlondikeEnv(reveal=True)
        return [env.reset(seed=seed)[0].tolist(), env.reset()[0].tolist()]

    assert deals(1) == deals(1) != deals(2)
    assert deals(1)[0] != deals(1)[1]


def test_a_masked_action_changes_nothing():
    env = KlondikeEnv()
    before, _ = env.reset(seed=1)
    after, reward, ended, _, info = env.step(env.moves.index("f1-1"))
    assert (after.tolist(), reward, ended, info["illegal"]) == (before.tolist(), 0, False, True)
    with pytest.raises(InvalidMoveError, match="an action must be"):
        env.step(-1)


@pytest.mark.parametrize("reveal", [False, True])
def test_the_text_shows_hidden_cards_only_when_asked(reveal):
    env = KlondikeEnv(render_mode="ansi", reveal=reveal)
    env.reset(options={"deal": 42})
    assert "K♦" in env.render()
    assert ("A♠" in env.render()) == reveal


@pytest.mark.parametrize("options", [{"reward": "fun"}, {"render_mode": "rgb"}, {"draw": 9}])
def test_wrong_options_are_refused(options):
    with pytest.raises(KlondikeError, match=next(iter(options))):
        KlondikeEnv(**options)


def test_a_frame_keeps_its_size_follows_the_game_and_hides_what_is_face_down():
    def frame(deal, *moves, **options):
        env = KlondikeEnv(render_mode="rgb_array", **options)
        env.reset(options={"deal": deal})
        for move in moves:
            env.step(env.moves.index(move))
        return env.render()

    cards = list(Game(42).cards)
    cards[1], cards[2] = cards[2], cards[1]
    assert frame(42).shape == frame(42, "d").shape == (544, 456, 3)
    assert not np.array_equal(frame(42), frame(42, "d"))
    assert np.array_equal(frame(42), frame(cards))
    assert not np.array_equal(frame(42, reveal=True), frame(cards, reveal=True))


def test_the_text_fits_a_windows_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    KlondikeEnv(render_mode="human").reset(options={"deal": 42})
    sys.stdout.flush()
    assert b"KD" in sys.stdout.buffer.getvalue()


@pytest.mark.parametrize("remember", [False, True])
def test_the_stock_is_remembered_only_when_asked_and_once_it_has_been_seen(remember):
    env = KlondikeEnv(remember_stock=remember)
    env.reset(options={"deal": 42})
    order = [CARD_CODES[card] for card in env.position.stock]
    stocks = [env.step(env.moves.index("d"))[0][-26:-2].tolist() for _ in range(10)]
    assert {code for stock in stocks[:8] for code in stock} == {0, FACE_DOWN}
    assert stocks[8] == (order if remember else [FACE_DOWN] * 24)
    assert stocks[9][:21] == (order[3:] if remember else [FACE_DOWN] * 21)


@pytest.mark.parametrize("asked", [False, True])
def test_a_dead_end_ends_the_episode_only_when_asked(asked):
    env = KlondikeEnv(end_when_stuck=asked)
    for deal, is_dead in ((2, True), (42, False)):
        env.reset(options={"deal": deal})
        endings = [env.step(env.moves.index("d"))[2] for _ in range(8)]
        assert endings == [False] * 7 + [asked and is_dead]

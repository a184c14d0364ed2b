"""Steps a second of the Gymnasium environment, beside OpenSpiel's `solitaire` if it is installed.

Both play draw three with uniformly random legal moves, for at most 150 moves a game (OpenSpiel's
own limit). A step is one move of the player; dealing is timed too. The vector environment's
rounds are 150 steps of 1,024 games, and the choice of its random actions is not timed.

    python benchmarks/env.py
"""

import random
import statistics
import time
from functools import partial
from importlib.util import find_spec

import gymnasium
import numpy as np

from klondike import Position
from klondike.env import KlondikeEnv

STEPS = 20_000
ROUNDS = 5
GAME_LENGTH = 150
GAMES = 1024
AIDS = {"end_when_stuck": True, "remember_stock": True}


def environment_game(env, chance):
    _, info = env.reset()
    steps, ended = 0, False
    while info["legal_actions"] and not ended and steps < GAME_LENGTH:
        _, _, ended, _, info = env.step(chance.choice(info["legal_actions"]))
        steps += 1
    return steps


def vector_round(envs, chance):
    """Steps a second. A step that only deals the next game is timed, but not counted."""
    noise = np.random.default_rng(chance.getrandbits(32))
    _, info = envs.reset()
    steps, seconds, over = 0, 0.0, np.zeros(GAMES, bool)
    for _ in range(GAME_LENGTH + 1):
        games, legal = np.nonzero(info["action_mask"].view(bool))
        actions, order = np.zeros(GAMES, int), noise.permutation(len(legal))
        actions[games[order]] = legal[order]
        start = time.perf_counter()
        _, _, ended, cut_off, info = envs.step(actions)
        seconds += time.perf_counter() - start
        steps += GAMES - over.sum()
        over = ended | cut_off
    return steps / seconds


def engine_game(chance):
    position = Position.deal(chance.getrandbits(63))
    steps = 0
    while steps < GAME_LENGTH and (moves := position.legal_moves):
        position = position.play(chance.choice(moves))
        steps += 1
    return steps


def open_spiel_game(game, observe, chance):
    state = game.new_initial_state()
    steps = 0
    while not state.is_terminal():
        if not state.is_chance_node():
            steps += 1
            if observe:
                state.observation_tensor(0)
        state.apply_action(chance.choice(state.legal_actions()))
    return steps


def open_spiel_environment_game(env, chance):
    step = env.reset()
    steps = 0
    while not step.last():
        step = env.step([chance.choice(step.observations["legal_actions"][0])])
        steps += 1
    return steps


def contenders():
    bare, wrapped = KlondikeEnv(), gymnasium.make("Klondike-v0")
    bare.reset(seed=0)
    wrapped.reset(seed=0)
    aided = KlondikeEnv(**AIDS)
    aided.reset(seed=0)
    yield "KlondikeEnv", partial(environment_game, bare)
    yield "KlondikeEnv, with both aids", partial(environment_game, aided)
    yield "gymnasium.make, with its wrappers", partial(environment_game, wrapped)
    yield "Position.play, no observation", engine_game
    if find_spec("pyspiel"):
        import pyspiel
        from open_spiel.python.rl_environment import Environment

        game = pyspiel.load_game("solitaire")
        yield "OpenSpiel rl_environment", partial(open_spiel_environment_game, Environment(game))
        yield "OpenSpiel state, with observation", partial(open_spiel_game, game, True)
        yield "OpenSpiel state, no observation", partial(open_spiel_game, game, False)
    else:
        print("OpenSpiel is not installed (pip install open_spiel), so it is left out.")


def steps_a_second(play_game, chance):
    steps, start = 0, time.perf_counter()
    while steps < STEPS:
        steps += play_game(chance)
    return steps / (time.perf_counter() - start)


def main():
    chance = random.Random(0)
    games = {name: partial(steps_a_second, game) for name, game in contenders()}
    for name, keywords in (("make_vec", {}), ("make_vec, with both aids", AIDS)):
        envs = gymnasium.make_vec("Klondike-v0", GAMES, max_episode_steps=GAME_LENGTH, **keywords)
        envs.reset(seed=0)
        games[name] = partial(vector_round, envs)
    rounds = [[one_round(chance) for one_round in games.values()] for _ in range(ROUNDS)]
    for name, rates in zip(games, zip(*rounds, strict=True), strict=True):
        spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
        print(f"{name:36}{statistics.median(rates):10,.0f} steps a second ({spread})")


if __name__ == "__main__":
    main()

"""Many games at once on the compiled board: what `gymnasium.make_vec` makes."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from klondike.engine.errors import InvalidMoveError, KlondikeError, quoted
from klondike.engine.notation import parse_move
from klondike.engine.position import Position
from klondike.engine.shuffle import MAX_DEAL_NUMBER
from klondike.engine.stuck import is_stuck
from klondike.engine.unknown import require_known
from klondike.env.dead_ends import MOST_TABLES, STUCK, UNSURE
from klondike.env.observing import CARD_CODES, Observation
from klondike.env.plain import REWARDS, KlondikeEnv
from klondike.env.stepping import DEAL, EPISODE, LOOK, OPTIONS, PLAY, advance
from klondike.kernels.codes import FACE_OF
from klondike.kernels.game import GAME, MOST_MOVES, game_of, move_code, position_of, setup_of

Info: TypeAlias = dict[str, Any]


class KlondikeVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Step for step the same as `num_envs` of `KlondikeEnv`, whose keywords it takes."""

    def __init__(
        self, num_envs: int = 1, max_episode_steps: int | None = None, **keywords: Any
    ) -> None:
        if not (isinstance(num_envs, int | np.integer) and num_envs > 0):
            raise KlondikeError(f"num_envs must be 1 or more, not {quoted(num_envs)}")
        self._plain = plain = KlondikeEnv(**keywords)
        self.num_envs, self.rules, self.moves = num_envs, plain.rules, plain.moves
        self.metadata = plain.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = plain.render_mode
        self.single_action_space = plain.action_space
        self.single_observation_space = plain.observation_space
        self.action_space = batch_space(plain.action_space, num_envs)
        self.observation_space = batch_space(plain.observation_space, num_envs)
        self._most_steps = np.inf if max_episode_steps in (None, -1) else max_episode_steps
        self._options = _options_of(plain)
        self._episodes = np.zeros(num_envs, EPISODE)
        self._room = np.zeros(MOST_TABLES, GAME), np.zeros(MOST_MOVES, np.int16)
        self._dealers: list[np.random.Generator] = []

    def position(self, index: int) -> Position:
        """One game's whole table, hidden cards included."""
        return position_of(self._episodes["game"][index], self.rules)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal at random; or `options["deal"]` in every game, or one each of `options["deals"]`."""
        options, episodes = options or {}, self._episodes
        if unknown := options.keys() - {"deal", "deals"}:
            raise KlondikeError(
                f"reset takes the options deal and deals, not {quoted(min(unknown))}"
            )
        deals = self._one_each("deals", options.get("deals", [options.get("deal")] * self.num_envs))
        starts = [None if deal is None else Position.deal(deal, self.rules) for deal in deals]
        for given in filter(None, starts):
            require_known(given)
        self._seed(seed)
        episodes["steps"] = 0
        for index, start in enumerate(starts):
            if start is None:
                self._deal_next(index)
            else:
                episodes["game"][index], episodes["next"][index] = game_of(start)[0], LOOK
        return self._advance(np.zeros(self.num_envs, np.int64))

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """A game that ended at the last step is dealt afresh, and its action is ignored."""
        episodes, actions = self._episodes, np.asarray(actions)
        if not self._dealers:
            raise KlondikeError("call reset before step")
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise InvalidMoveError(f"the actions must be {self.num_envs} whole numbers")
        if actions.min() < 0 or actions.max() >= len(self.moves):
            raise InvalidMoveError(f"an action must be 0 to {len(self.moves) - 1}")
        for index in np.flatnonzero(episodes["next"] == DEAL).tolist():
            self._deal_next(index)
        observations, info = self._advance(actions.astype(np.int64))
        played, dead_ends = episodes["steps"] > 0, episodes["dead_end"]
        ended = played & (episodes["move_count"] == 0) | (dead_ends == STUCK)
        for index in np.flatnonzero(dead_ends == UNSURE).tolist():
            ended[index] = is_stuck(self.position(index))
        cut_off = episodes["steps"] >= self._most_steps
        episodes["next"][ended | cut_off] = DEAL
        return observations, episodes["reward"].copy(), ended, cut_off, info

    def render(self) -> tuple[Any, ...]:
        return tuple(self._plain.picture(self.position(index)) for index in range(self.num_envs))

    def _seed(self, seed: int | Sequence[int | None] | None) -> None:
        """As Gymnasium seeds separate environments, so that the deals are theirs."""
        if isinstance(seed, int):
            super().reset(seed=seed)
            seed = range(seed, seed + self.num_envs)
        seeds = self._one_each("seeds", [None] * self.num_envs if seed is None else seed)
        self._dealers = [
            self._dealers[index] if each is None and self._dealers else np_random(each)[0]
            for index, each in enumerate(seeds)
        ]

    def _one_each(self, name: str, values: Any) -> Any:
        if (
            isinstance(values, str)
            or not hasattr(values, "__len__")
            or len(values) != self.num_envs
        ):
            raise KlondikeError(f"give a list of {self.num_envs} {name}, one for each game")
        return values

    def _deal_next(self, index: int) -> None:
        episode = self._episodes[index]
        episode["deal"] = self._dealers[index].integers(MAX_DEAL_NUMBER, endpoint=True)
        episode["next"] = DEAL

    def _advance(self, actions: NDArray[np.int64]) -> tuple[Observation, Info]:
        episodes = self._episodes
        observations = np.zeros((self.num_envs, self._plain.observer.size), np.uint8)
        masks = np.zeros((self.num_envs, len(self.moves)), np.int8)
        advance(self._options, episodes, actions, observations, masks, *self._room)
        episodes["next"] = PLAY
        if self.render_mode == "human":
            self.render()
        won = episodes["game"]["board"]["away"] == 0
        info = {"action_mask": masks, "illegal": episodes["illegal"].copy(), "won": won}
        return observations, info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


def _options_of(plain: KlondikeEnv) -> Any:
    records = np.zeros(1, OPTIONS)
    records["setup"] = setup_of(plain.rules)
    options = records[0]
    options["reward"] = REWARDS.index(plain.reward)
    options["end_when_stuck"] = plain.end_when_stuck
    for name in ("column_slots", "foundation_slots", "talon_slots", "reveal", "remember_stock"):
        options[name] = getattr(plain.observer, name)
    for card, code in CARD_CODES.items():
        options["code_of"][FACE_OF[card]] = code
    for action, move in enumerate(map(move_code, map(parse_move, plain.moves))):
        options["move_of"][action], options["action_of"][move] = move, action
    return records

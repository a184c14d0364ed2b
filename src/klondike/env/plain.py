"""One game at a time, played by the engine."""

from itertools import permutations, product
from typing import Any, Literal, TypeAlias, get_args

import gymnasium
import numpy as np
from numpy.typing import NDArray

from klondike.engine.cards import KING
from klondike.engine.errors import InvalidMoveError, KlondikeError, quoted
from klondike.engine.layout import Layout
from klondike.engine.movegen import legal_moves
from klondike.engine.moves import apply
from klondike.engine.notation import DRAW, WASTE, parse_move, transfer
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.engine.shuffle import MAX_DEAL_NUMBER
from klondike.engine.stuck import is_stuck
from klondike.engine.unknown import require_known
from klondike.env.observing import FACE_DOWN, Observation, Observer
from klondike.formats.drawing import printable, table_text

Action: TypeAlias = int | np.integer[Any]
Reward = Literal["home", "score", "win"]
REWARDS = get_args(Reward)

_INT8 = np.dtype(np.int8)
_RENDER_MODES = ["ansi", "human", "rgb_array"]


class KlondikeEnv(gymnasium.Env[Observation, Action]):
    """One deal an episode. Keywords other than those named here go to `Rules`."""

    metadata: dict[str, Any] = {"render_modes": _RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        *,
        reveal: bool = False,
        remember_stock: bool = False,
        end_when_stuck: bool = False,
        reward: Reward = "home",
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        if reward not in REWARDS:
            raise KlondikeError(f"reward must be home, score or win, not {quoted(reward)}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            choices = ", ".join(_RENDER_MODES)
            raise KlondikeError(f"render_mode must be one of {choices}, not {quoted(render_mode)}")
        self.rules = Rules(**rules)
        self.render_mode = render_mode
        self.moves = _every_move(self.rules.layout)
        """The move that each action stands for."""
        self.end_when_stuck = end_when_stuck
        self.reward = reward
        self._action_of = {move: action for action, move in enumerate(self.moves)}
        self._parsed = [parse_move(move) for move in self.moves]
        self.observer = Observer(self.rules.layout, reveal, remember_stock)
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self.observation_space = gymnasium.spaces.Box(0, FACE_DOWN, (self.observer.size,), np.uint8)
        self._move_to(Position.deal(0, self.rules))
        self.observer.start(self._position)

    @property
    def position(self) -> Position:
        """The whole table, hidden cards included."""
        return self._position

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal at random, or deal `options["deal"]`."""
        super().reset(seed=seed)
        deal = (options or {}).get("deal")
        if deal is None:
            deal = int(self.np_random.integers(MAX_DEAL_NUMBER, endpoint=True))
        require_known(start := Position.deal(deal, self.rules))
        self._move_to(start)
        return self.observer.start(self._position), self._report(False)

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out changes nothing, and sets `info["illegal"]`."""
        if not 0 <= action < len(self.moves):
            raise InvalidMoveError(f"an action must be 0 to {len(self.moves) - 1}, not {action}")
        before = self._position
        if legal := self._mask[action]:
            self._move_to(apply(before, self._parsed[action]))
        observation = self.observer.follow(before, self._position)
        info = self._report(not legal)
        ended = not self._legal or (self.end_when_stuck and is_stuck(self._position))
        return observation, self._reward_since(before), ended, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable agents look for."""
        return np.array(self._mask, dtype=np.bool_)

    def render(self) -> Any:
        return self.picture(self._position)

    def picture(self, position: Position) -> Any:
        """Any position, as `render` shows this one's."""
        if self.render_mode is None:
            return None
        view, face_down = position.view, position.hidden if self.observer.reveal else None
        if self.render_mode == "rgb_array":
            from klondike.env.frames import draw_frame

            return draw_frame(view, face_down)
        text = printable(table_text(view, face_down))
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def _move_to(self, position: Position) -> None:
        self._position = position
        self._legal = tuple(map(self._action_of.__getitem__, legal_moves(position)))
        self._mask = mask = bytearray(len(self.moves))
        for action in self._legal:
            mask[action] = 1

    def _report(self, illegal: bool) -> dict[str, Any]:
        if self.render_mode == "human":
            self.render()
        return {
            "action_mask": np.frombuffer(self._mask[:], _INT8),
            "legal_actions": self._legal,
            "illegal": illegal,
            "won": not self._legal and self._position.won,
        }

    def _reward_since(self, before: Position) -> float:
        after = self._position
        if self.reward == "score":
            return float(after.points - before.points)
        if after.foundations is before.foundations:
            return 0.0
        return float(after.won if self.reward == "win" else after.home - before.home)


def _every_move(layout: Layout) -> tuple[str, ...]:
    columns, foundations = tuple(layout.column_at), tuple(layout.foundation_at)
    singles = (
        *product([WASTE], columns + foundations),
        *product(columns, foundations),
        *product(foundations, columns),
    )
    return (
        DRAW,
        *(f"t{column}" for column in columns),
        *(transfer(*piles) for piles in singles),
        *(
            transfer(source, target, size)
            for source, target in permutations(columns, 2)
            for size in range(1, KING + 1)
        ),
    )

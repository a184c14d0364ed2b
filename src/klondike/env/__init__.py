"""Gymnasium environments for every set of rules. docs/research/environment.md describes them."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'klondike.env needs Gymnasium: install this package with its "gym" extra'
    ) from error

from klondike.env.observing import CARD_CODES, FACE_DOWN
from klondike.env.plain import KlondikeEnv

__all__ = ["CARD_CODES", "FACE_DOWN", "KlondikeEnv"]

gymnasium.register(
    "Klondike-v0",
    entry_point=f"{__name__}:KlondikeEnv",
    vector_entry_point=f"{__name__}.vector:KlondikeVectorEnv",
    max_episode_steps=1000,
)

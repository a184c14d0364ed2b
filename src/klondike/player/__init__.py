"""A player that sees only what a person with a perfect memory has seen.

See docs/research/player.md. Importing it loads neither NumPy nor Numba: the first search does.
"""

from klondike.player.advice import Chance, Hint, Option
from klondike.player.estimates import chance, chances, options, play_out, rate, sample_position
from klondike.player.memory import TalonCard, stock_memory
from klondike.player.player import autoplay, fair_win_rate, habit_wins, hint, is_ready, prepare

__all__ = [
    "Chance",
    "Hint",
    "Option",
    "TalonCard",
    "autoplay",
    "chance",
    "chances",
    "fair_win_rate",
    "habit_wins",
    "hint",
    "is_ready",
    "options",
    "play_out",
    "prepare",
    "rate",
    "sample_position",
    "stock_memory",
]

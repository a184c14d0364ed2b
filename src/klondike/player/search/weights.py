"""The trained networks, which tools/train_fair_player.py makes. manifest.json has their record."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from klondike.player.search.network import ONE, WEIGHTS, Weights

FOLDER = Path(__file__).parents[1] / "networks"
"""One float16 matrix for each network, with the rows of `features`."""

_CACHE_LINE = 64


@cache
def load_weights(name: str) -> Weights:
    return as_weights(np.load(FOLDER / f"{name}.npy"))


def as_weights(matrix: Any) -> Weights:
    """Its rows start on cache lines, so that each is read in as few pieces as can be."""
    room = np.empty(WEIGHTS.itemsize + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    weights = room[start : start + WEIGHTS.itemsize].view(WEIGHTS)
    weights["exact"] = matrix
    weights["whole"] = np.rint(weights["exact"] * ONE)
    return weights

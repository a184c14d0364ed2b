"""What the searches hand back."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Route: TypeAlias = NDArray[np.int64]
"""A line without its draws and hops: rows of (card, target pile), as in kernels/board.py."""

WON, LOST, PAUSED, FULL = range(4)
"""How a run of a kernel ends."""

"""Whether a position can be won by a player who sees every card.

Importing this is quick: Numba is loaded by the first `solve` or `prepare`.
"""

from klondike.solver.solution import Goal, Solution, Verdict, length_of
from klondike.solver.solving import (
    DEFAULT_MEMORY_MB,
    default_node_limit,
    knot,
    prepare,
    solve,
    solve_deals,
)

__all__ = [
    "DEFAULT_MEMORY_MB",
    "Goal",
    "Solution",
    "Verdict",
    "default_node_limit",
    "knot",
    "length_of",
    "prepare",
    "solve",
    "solve_deals",
]

"""What the solver answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from klondike.engine.notation import DRAW, WASTE
from klondike.engine.position import Position

Verdict = Literal["win", "loss", "unknown"]
Goal = Literal["win", "shortest", "cards"]


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    moves: tuple[str, ...]
    """The rest of a winning game. With no win it is empty, unless the goal is `cards`."""
    nodes: int
    seconds: float
    length: int = 0
    """How many of the moves count: all but turning the waste over, and turning a card by hand."""
    home: int = 0
    """How many cards are on the foundations after the moves."""
    proved: bool = False
    """Whether it is certain that no line meets the goal better."""


def length_of(position: Position, moves: Sequence[str]) -> int:
    """The length of these legal moves, counted as the published records count it."""
    stock, talon = len(position.stock), len(position.stock) + len(position.waste)
    length = len(moves)
    for move in moves:
        if move == DRAW:
            length -= not stock
            stock = max(stock - position.rules.draw, 0) if stock else talon
        elif move[0] == WASTE:
            talon -= 1
        elif move[0] == DRAW:  # the one-card trick
            stock -= 1
        elif move[0] == "t":
            length -= 1
    return length

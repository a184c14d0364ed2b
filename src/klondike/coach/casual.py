"""Players that take a useful move when they see one, as casual people do.

They remember no card, plan nothing, never split a run and never take a card back.
"""

from collections.abc import Callable, Iterator
from enum import IntEnum, auto
from random import Random
from typing import NamedTuple

from klondike.engine.cards import JOKERS
from klondike.engine.moves import apply
from klondike.engine.notation import WASTE, Move, is_foundation, parse_move, pile_index
from klondike.engine.position import Position
from klondike.engine.view import View

_OVERLOOKED = 0.05


class _Habit(IntEnum):
    """What they do, in the greedy player's order of preference."""

    TURN_UP = auto()
    COLUMN_CARD_HOME = auto()
    WASTE_CARD_HOME = auto()
    UNCOVER = auto()
    BUILD_FROM_WASTE = auto()
    EMPTY_A_COLUMN = auto()
    WASTE_JOKER_HOME = auto()
    DRAW = auto()
    COLUMN_JOKER_HOME = auto()
    NEVER = auto()


class _Choice(NamedTuple):
    """The least is liked best: among equals, the column with most cards face down, or leftmost."""

    habit: _Habit
    shallowness: int
    place: int
    move: Move


def play_greedily(position: Position) -> Iterator[tuple[Move, Position]]:
    """Each move with the position after it. It always takes the move that it likes best."""
    return _play(position, min)


def play_casually(position: Position, chance: Random) -> Iterator[tuple[Move, Position]]:
    """The same for a player who takes any natural move, and now and then overlooks one."""

    def any_noticed(choices: list[_Choice]) -> _Choice:
        natural = [each for each in choices if each.habit < _Habit.DRAW]
        noticed = [each for each in natural if chance.random() >= _OVERLOOKED]
        if noticed:
            return noticed[int(chance.random() * len(noticed))]
        return min((each for each in choices if each not in natural), default=choices[0])

    return _play(position, any_noticed)


def _play(
    position: Position, pick: Callable[[list[_Choice]], _Choice]
) -> Iterator[tuple[Move, Position]]:
    """Until a win, or a whole pass without a play."""
    played_this_pass = False
    while choices := _choices(position.view, may_turn_waste_over=played_this_pass):
        move = pick(choices).move
        if move.kind != "draw":
            played_this_pass = True
        elif not position.stock:
            played_this_pass = False
        position = apply(position, move)
        yield move, position


def _choices(view: View, may_turn_waste_over: bool) -> list[_Choice]:
    choices, may_draw = [], view.stock or may_turn_waste_over
    for place, move in enumerate(map(parse_move, view.legal_moves)):
        habit = _habit(view, move)
        if habit == _Habit.NEVER or (habit == _Habit.DRAW and not may_draw):
            continue
        depth = view.hidden[pile_index(move.source)] if habit == _Habit.UNCOVER else 0
        choices.append(_Choice(habit, -depth, place, move))
    return choices


def _habit(view: View, move: Move) -> _Habit:
    if move.kind != "transfer":
        return _Habit.DRAW if move.kind == "draw" else _Habit.TURN_UP
    if is_foundation(move.source):
        return _Habit.NEVER
    if move.source == WASTE:
        if not is_foundation(move.target):
            return _Habit.BUILD_FROM_WASTE
        return _Habit.WASTE_JOKER_HOME if view.waste[-1] in JOKERS else _Habit.WASTE_CARD_HOME
    source = pile_index(move.source)
    face_up = view.columns[source]
    if is_foundation(move.target):
        return _Habit.COLUMN_JOKER_HOME if face_up[-1] in JOKERS else _Habit.COLUMN_CARD_HOME
    if move.size < len(face_up):
        return _Habit.NEVER
    if view.hidden[source]:
        return _Habit.UNCOVER
    return _Habit.EMPTY_A_COLUMN if view.columns[pile_index(move.target)] else _Habit.NEVER

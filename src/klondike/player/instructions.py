"""Moves told by their cards, since a player sees no pile's number."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from klondike.engine.cards import Card
from klondike.engine.notation import DRAW, WASTE, is_foundation, parse_move, pile_index
from klondike.engine.position import Position, trace
from klondike.engine.view import View

HOME, SPACE = "home", "space"


class Instruction(NamedTuple):
    """One thing to do: a move, with the draws that bring up its card. Or only draws."""

    moves: tuple[str, ...]
    card: Card | None = None
    """The card that it moves."""
    onto: str | None = None
    """A card, `HOME` or `SPACE`."""
    uncovers: int = 0
    """How many cards lie face down in the column that it opens."""
    leaves: Card | None = None
    """The face-up card that it lays bare in a column."""
    until: Card | None = None
    """The card that its draws end on, unless its twin comes up on the way."""
    turns_over_after: int | None = None
    """How many of its draws empty the stock, if it goes on to turn the waste over."""

    @property
    def draws(self) -> int:
        return self.moves.count(DRAW)

    @property
    def source(self) -> str:
        return parse_move(self.moves[-1]).source

    @property
    def empties(self) -> bool:
        return bool(self.card and self.source.isdigit() and not (self.uncovers or self.leaves))


def instructions(moves: Sequence[str], views: Sequence[View]) -> tuple[Instruction, ...]:
    """`views` has the view before each move, and after the last."""
    found, start = [], 0
    for end, move in enumerate(moves, 1):
        following = moves[end] if end < len(moves) else ""
        if move == DRAW and (following == DRAW or following.startswith(WASTE)):
            continue
        told = single_move(views[end - 1], move)._replace(moves=tuple(moves[start:end]))
        found.append(_with_draws(told, views[start : start + told.draws + 1]))
        start = end
    return tuple(found)


def instructions_on(table: Position, moves: Iterable[str]) -> tuple[Instruction, ...]:
    """`table` may have blanks for the cards that are not known."""
    traced = trace(table, list(moves))
    views = [table.view, *(after.view for _, after in traced)]
    return instructions([move for move, _ in traced], views)


def single_move(view: View, text: str) -> Instruction:
    move = parse_move(text)
    if move.kind != "transfer":
        return Instruction((text,))
    under = (HOME,) if is_foundation(move.target) else view.columns[pile_index(move.target)]
    onto = under[-1] if under else SPACE
    if move.source == WASTE:
        return Instruction((text,), view.waste[-1], onto)
    place = pile_index(move.source)
    if is_foundation(move.source):
        return Instruction((text,), view.foundations[place][-1], onto)
    card, left = view.columns[place][-move.size], view.columns[place][: -move.size]
    if left:
        return Instruction((text,), card, onto, leaves=left[-1])
    return Instruction((text,), card, onto, uncovers=view.hidden[place])


def up_to_a_card_move(moves: Iterable[str]) -> tuple[str, ...]:
    """A draw alone often only puts the choice off. Empty if no card is ever moved."""
    taken = []
    for move in moves:
        taken.append(move)
        if parse_move(move).kind == "transfer":
            return tuple(taken)
    return ()


def _with_draws(told: Instruction, views: Sequence[View]) -> Instruction:
    if not told.draws:
        return told
    *passed, last = (view.waste[-1] if view.waste else None for view in views)
    empty = (count for count, view in enumerate(views[:-1]) if not view.stock)
    until = None if last in passed else last
    return told._replace(until=until, turns_over_after=next(empty, None))

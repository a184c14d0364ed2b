"""Making a move, or naming the rule that forbids it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from klondike.engine.building import column_takes, foundation_place, foundations_taking
from klondike.engine.cards import RANK, SUIT_SYMBOLS, UNKNOWN, Pile, pretty
from klondike.engine.errors import IllegalMoveError
from klondike.engine.notation import (
    ANY_FOUNDATION,
    DRAW,
    WASTE,
    Move,
    parse_move,
    pile_in_words,
)
from klondike.engine.scoring import points_after, points_after_recycle

if TYPE_CHECKING:
    from klondike.engine.position import Position


def resolve(position: Position, move: Move) -> Move:
    """The move with a bare `f` replaced by the first foundation that accepts the card."""
    if move.target != ANY_FOUNDATION:
        return move
    return move._replace(target=_Table(position).first_foundation(move))


def apply(position: Position, move: Move) -> Position:
    table = _Table(position)
    table.make(move)
    return table.position()


def apply_all(position: Position, words: Iterable[str]) -> Position:
    """The position after all these moves. None is built on the way, so it is quick."""
    table, draws = _Table(position), 0
    for word in words:
        if word == DRAW:
            draws += 1
            continue
        if draws:
            table.draw(draws)
            draws = 0
        table.make(parse_move(word))
    table.draw(draws)
    return table.position()


def draw(position: Position) -> Position:
    return apply_all(position, (DRAW,))


def moved_cards(position: Position, move: Move) -> Pile:
    """The cards that a transfer picks up."""
    return _Table(position).picked_up(move)


def _unknown_on(pile: str) -> IllegalMoveError:
    return IllegalMoveError(f"the top card of {pile_in_words(pile)} is not known")


class _Table:
    """A position that moves change in place. After a refusal it must be thrown away."""

    def __init__(self, position: Position) -> None:
        rules, hidden, columns, foundations, stock, waste, fan, trip, points, unseen = position
        self._kind, self._rules = type(position), rules
        self._pass, self._points, self._unseen = trip, points, unseen
        self._hidden, self._columns, self._foundations = [*hidden], [*columns], [*foundations]
        self._stock, self._waste, self._fan = stock, waste, fan
        self._column_at, self._foundation_at = rules.layout.column_at, rules.layout.foundation_at

    def position(self) -> Position:
        piles = tuple(self._hidden), tuple(self._columns), tuple(self._foundations)
        rest = self._stock, self._waste, self._fan, self._pass, self._points, self._unseen
        # Several times faster than the named tuple's own constructor.
        return tuple.__new__(self._kind, (self._rules, *piles, *rest))

    def make(self, move: Move) -> None:
        if not (self._stock or self._waste or any(self._columns) or any(self._hidden)):
            raise IllegalMoveError("the game is already won")
        kind = move[0]
        if kind == "transfer":
            self._transfer(move)
        elif kind == "draw":
            self.draw(1)
        elif kind == "turn":
            self._turn(move.source)
        elif self._rules.draw == 1:
            raise IllegalMoveError("the one-card trick does not exist in draw one")
        elif not self._stock:
            raise IllegalMoveError("the one-card trick needs a card in the stock")
        else:
            self._turn_stock(1, 1)

    def draw(self, times: int) -> None:
        size = self._rules.draw
        while times:
            if self._stock:
                draws = min(times, -(-len(self._stock) // size))
                self._turn_stock(draws, size)
                times -= draws
            else:
                self._recycle()
                times -= 1

    def picked_up(self, move: Move) -> Pile:
        _, source, target, size = move
        if source in self._column_at:
            cards = self._columns[self._column_at[source]]
        elif source == WASTE:
            cards = self._waste
        elif source in self._foundation_at:
            cards = self._foundations[self._foundation_at[source]]
        else:
            raise self._no_such_pile(source)
        if not cards:
            raise IllegalMoveError(f"{pile_in_words(source)} has no face-up card")
        if cards[-1] == UNKNOWN:
            raise _unknown_on(source)
        if size > 1:
            if not (source.isdigit() and target.isdigit()):
                raise IllegalMoveError("a run moves only from a column to a column")
            if size > len(cards):
                raise IllegalMoveError(f"column {source} has only {len(cards)} face up, not {size}")
        return cards[-size:]

    def first_foundation(self, move: Move) -> str:
        card, layout = self.picked_up(move)[0], self._rules.layout
        if name := next(foundations_taking(layout, self._foundations, card), None):
            return name
        raise IllegalMoveError(
            f"no foundation takes {pretty(card)}: foundations build up in suit from the ace"
        )

    def _turn_stock(self, draws: int, size: int) -> None:
        turned, self._stock = self._stock[: draws * size], self._stock[draws * size :]
        self._waste += turned
        self._unseen &= (1 << len(self._stock)) - 1
        self._fan = len(turned) - (draws - 1) * size

    def _recycle(self) -> None:
        if not self._waste:
            raise IllegalMoveError("the stock and the waste are both empty")
        if self._pass == self._rules.pass_limit:
            raise IllegalMoveError(f"the stock is empty and the pass limit is {self._pass}")
        self._stock, self._waste, self._fan = self._waste, (), 0
        self._pass += 1
        self._points = points_after_recycle(self._rules, self._points, self._pass)

    def _turn(self, column: str) -> None:
        if (index := self._column_at.get(column)) is None:
            raise self._no_such_pile(column)
        if not self._rules.turn_by_hand:
            raise IllegalMoveError("cards turn up by themselves in this game")
        if self._columns[index] or not self._hidden[index]:
            raise IllegalMoveError(f"column {column} has no uncovered face-down card")
        self._turn_up(index)

    def _turn_up(self, index: int) -> None:
        hidden = self._hidden[index]
        self._hidden[index], self._columns[index] = hidden[:-1], hidden[-1:]
        self._points = points_after(self._rules, self._points, "turn-up")

    def _transfer(self, move: Move) -> None:
        cards = self.picked_up(move)
        _, source, target, size = move
        if target == ANY_FOUNDATION:
            target = self.first_foundation(move)
        if source in self._foundation_at and cards[0] not in self._rules.tables.comes_back:
            raise IllegalMoveError("a card stays on its foundation in this game")
        if target in self._foundation_at:
            if source in self._foundation_at:
                raise IllegalMoveError("no card moves from one foundation to another")
            self._send_home(cards, target)
        elif target in self._column_at:
            if source == target:
                raise IllegalMoveError("the cards are in that column already")
            self._build(cards, target)
            if source == WASTE:
                self._points = points_after(self._rules, self._points, "waste-to-column")
        elif target == WASTE:
            raise IllegalMoveError("no card goes back to the waste")
        else:
            raise self._no_such_pile(target)

        if source == WASTE:
            self._waste = self._waste[:-1]
            self._fan = max(self._fan - 1, 1) if self._waste else 0
        elif source in self._column_at:
            index = self._column_at[source]
            left = self._columns[index] = self._columns[index][:-size]
            if not left and self._hidden[index] and not self._rules.turn_by_hand:
                self._turn_up(index)
        else:
            index = self._foundation_at[source]
            self._foundations[index] = self._foundations[index][:-1]
            self._points = points_after(self._rules, self._points, "take-back")

    def _send_home(self, cards: Pile, target: str) -> None:
        index, layout = self._foundation_at[target], self._rules.layout
        suit, pile = layout.foundations[index], self._foundations[index]
        place = foundation_place(layout, suit, pile, cards[0])
        if place is None:
            rule = (
                f"it builds up in {SUIT_SYMBOLS[suit]} from the ace, one card at a time"
                if RANK[cards[0]]
                else "a joker keeps to its own colour"
            )
            raise IllegalMoveError(f"foundation {target} does not take {pretty(cards[0])}: {rule}")
        self._foundations[index] = pile[:place] + cards + pile[place:]
        self._points = points_after(self._rules, self._points, "home")

    def _build(self, cards: Pile, target: str) -> None:
        index = self._column_at[target]
        face_up = self._columns[index]
        if not face_up and self._hidden[index]:
            raise IllegalMoveError(f"column {target}'s card must be turned up first")
        if UNKNOWN in face_up:
            raise _unknown_on(target)
        if column_takes(self._rules.layout, face_up, cards):
            self._columns[index] = face_up + cards
        elif not face_up:
            raise IllegalMoveError(f"an empty column takes only a king, not {pretty(cards[0])}")
        else:
            raise IllegalMoveError(
                f"{pretty(cards[0])} cannot go on {pretty(face_up[-1])}: "
                f"columns build down {self._rules.layout.building.words}"
            )

    def _no_such_pile(self, name: str) -> IllegalMoveError:
        return IllegalMoveError(f"{self._rules.variant} has no {pile_in_words(name)}")

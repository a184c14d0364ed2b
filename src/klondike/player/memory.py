"""What a player with a perfect memory knows, worked out from views alone."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from klondike.engine.cards import UNKNOWN, Card, Pile
from klondike.engine.moves import apply, resolve
from klondike.engine.notation import parse_move
from klondike.engine.position import Position
from klondike.engine.talon import by_drawing
from klondike.engine.view import View

Seen: TypeAlias = Sequence[View] | Position
"""The views of a game so far, or a position, of which only the view counts."""


class Plan(NamedTuple):
    """Moves up to the next new card, the win, or the last card that can be sent home."""

    moves: tuple[str, ...]
    views: tuple[View, ...]
    """Before each move, and after the last, where a new card shows as a blank."""


class Knowledge(NamedTuple):
    view: View

    @property
    def stock(self) -> Pile:
        """In drawing order, with a blank for each card that has not been seen."""
        return self.view.seen_stock or (UNKNOWN,) * self.view.stock

    @property
    def table(self) -> Position:
        """A position to try moves on, with a blank for each unseen card."""
        view = self.view
        return Position(
            view.rules,
            tuple((UNKNOWN,) * count for count in view.hidden),
            view.columns,
            view.foundations,
            self.stock,
            view.waste,
            view.fan,
            view.pass_number,
            view.points,
        ).with_unseen(card == UNKNOWN for card in self.stock)

    @property
    def unseen_count(self) -> int:
        return sum(self.view.hidden) + self.stock.count(UNKNOWN) + self.view.waste.count(UNKNOWN)

    @property
    def has_gaps(self) -> bool:
        """Whether a blank lies before a known card of the talon, as only a typed position has."""
        talon = self.view.waste + self.stock
        return UNKNOWN in talon[: len(talon) - talon.count(UNKNOWN)]

    def unseen_cards(self) -> Pile:
        view = self.view
        unseen = Counter(view.rules.layout.pack)
        unseen.subtract(chain(*view.columns, *view.foundations, view.waste, self.stock))
        return tuple(unseen.elements())

    def plan(self, moves: Iterable[str]) -> Plan:
        """These moves, as far as the first that shows a blank."""
        table, played, views = self.table, [], [self.view]
        for move in moves:
            whole = resolve(table, parse_move(move))
            table = apply(table, whole)
            played.append(str(whole))
            views.append(table.view)
            if shows_blank(views[-1]):
                break
        return Plan(tuple(played), tuple(views))

    def with_gaps_guessed(self, seed: int) -> "Knowledge":
        """The search takes blanks only at the end of the talon. Any others get a random card."""
        if not self.has_gaps:
            return self
        talon, cards = [*self.view.waste, *self.stock], _shuffled(self.unseen_cards(), seed)
        last = max(place for place, card in enumerate(talon) if card != UNKNOWN)
        talon[:last] = _filled(talon[:last], cards)
        size = len(self.view.waste)
        return Knowledge(
            self.view._replace(waste=tuple(talon[:size]), seen_stock=tuple(talon[size:]))
        )

    def sample(self, seed: int) -> Position:
        """One of the positions that this may be, with the unseen cards dealt at random."""
        return dealt_out(self.table, self.unseen_cards(), seed)


Memory: TypeAlias = list[Knowledge]
"""What was known at each moment of a game."""


class TalonCard(NamedTuple):
    card: Card | None
    """None if it has not been seen."""
    in_waste: bool
    this_pass: bool
    """Whether it is on top of the waste, or drawing on would bring it there."""
    next_pass: bool
    """Whether the next pass would bring it to the top, if no more cards were played before."""


def remember(views: Seen) -> Memory:
    if isinstance(views, Position):
        views = (views.view,)
    if isinstance(views, View) or not views or not all(isinstance(view, View) for view in views):
        raise TypeError("the coach goes by the views of a game so far: pass Game.views")
    return extended([], views)


def extended(memory: Memory, views: Iterable[View]) -> Memory:
    return [*memory, *map(Knowledge, views)]


def last_discovery(memory: Memory) -> int:
    """The moment at which the latest new card was seen."""
    moment, unseen = len(memory) - 1, memory[-1].unseen_count
    while moment and memory[moment - 1].unseen_count == unseen:
        moment -= 1
    return moment


def shows_blank(view: View) -> bool:
    """Whether a card has come up that is not named yet."""
    return (UNKNOWN,) in view.columns or view.waste[-1:] == (UNKNOWN,)


def stock_memory(views: Seen) -> tuple[TalonCard, ...]:
    """The waste from its bottom and then the stock, which is the order of the next pass."""
    now = remember(views)[-1]
    view, talon = now.view, now.view.waste + now.stock
    this_pass = {
        len(table.waste)
        for _, table in by_drawing(now.table)
        if table.pass_number == view.pass_number
    }
    next_pass = {*range(0, len(talon), view.rules.draw), len(talon)}
    return tuple(
        TalonCard(
            None if card == UNKNOWN else card,
            in_waste=place <= len(view.waste),
            this_pass=place in this_pass,
            next_pass=place in next_pass and view.passes_left != 0,
        )
        for place, card in enumerate(talon, 1)
    )


def dealt_out(table: Position, unseen: Iterable[Card], seed: int) -> Position:
    """The table with these cards, shuffled, in place of its blanks."""
    cards = _shuffled(unseen, seed)
    return table.with_unseen(card == UNKNOWN for card in table.seen_stock)._replace(
        hidden=tuple(_filled(pile, cards) for pile in table.hidden),
        stock=_filled(table.stock, cards),
        waste=_filled(table.waste, cards),
    )


def _shuffled(cards: Iterable[Card], seed: int) -> list[Card]:
    pile = list(cards)
    random.Random(seed).shuffle(pile)
    return pile


def _filled(pile: Iterable[Card], cards: list[Card]) -> Pile:
    return tuple(cards.pop() if card == UNKNOWN else card for card in pile)

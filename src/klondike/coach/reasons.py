"""Why a move was worse than another line, in terms of the cards that were known.

The better line is tried again after the move. Its first step that no longer works is the reason.
If all of it still works, the reason is what else the move gave up. docs/playing/coach.md says
what each kind claims, and the tests check those claims.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from klondike.engine.building import column_takes, foundations_taking
from klondike.engine.cards import ACE, KING, RANK, UNKNOWN, Card, Pile
from klondike.engine.notation import WASTE
from klondike.engine.position import Position
from klondike.engine.talon import by_drawing
from klondike.player.instructions import HOME, SPACE, Instruction, instructions_on, single_move
from klondike.player.wording import Words, sentence

FAMILIES = {
    "took-place": "place",
    "took-place-deep": "place",
    "rival": "place",
    "rival-unseen": "place",
    "covered": "place",
    "took-space": "space",
    "took-space-deep": "space",
    "rival-king": "space",
    "rival-king-unseen": "space",
    "home-early": "home",
    "home-wanted": "home",
    "home-wanted-unseen": "home",
    "passed": "passed",
    "passed-dearly": "passed",
    "shifted": "stock",
    "unread-stock": "stock",
    "left-covered": "order",
    "order": "order",
    "could-wait": "order",
    "plain": "order",
}
"""Every kind of reason for a mistake, and the family that the statistics count it under."""


class Reason(NamedTuple):
    kind: str
    cards: Pile
    """Only cards that had been seen."""
    number: int = 0

    @property
    def words(self) -> Words:
        return sentence(f"coach.why.{self.kind}", self.cards, count=self.number)


def reason_for(table: Position, played: Sequence[str], better: Sequence[str]) -> Reason:
    """`played` is one move, after any draws. `table` has a blank for each card not yet seen."""
    choice = _Choice(table, played, better)
    return next(choice.obstacles(), None) or next(choice.sacrifices(), None) or choice.priority()


def first_obstacle(
    position: Position, move: str, win: Sequence[str], known: Position
) -> Reason | None:
    """What a move does to the first step of a winning line that it blocks, if that can be said.

    `known` is the position with a blank for each card that had not been seen.
    """
    choice = _Choice(position, [move], win)
    reason = next(choice.obstacles(most=1), None) or choice.out_of_step()
    return reason if reason and _unseen(known).isdisjoint(reason.cards) else None


class _Choice:
    def __init__(self, table: Position, played: Sequence[str], better: Sequence[str]) -> None:
        self._table, self._after = table, table.play(played)
        self._played = instructions_on(table, played)[-1]
        self._card = self._played.card
        self._line = [step for step in instructions_on(table, better) if step.card]
        self._before, self._reached = _passes_to_reach(table), _passes_to_reach(self._after)
        drawn = _passes_to_reach(table.play(played[:-1] if self._card else played))
        self._passed = self._before.keys() - drawn.keys()
        gone = drawn.keys() - self._reached.keys() - {self._card, UNKNOWN}
        self._shifted = sorted(gone, key=lambda card: (RANK[card], card))

    def obstacles(self, most: int | None = None) -> Iterator[Reason]:
        """What the move put in the way of the better line, at so many of its blocked steps."""
        card, played = self._card, self._played
        for step, table in islice(self._blocked_steps(), most):
            other, deep = step.card or UNKNOWN, "-deep" if step.uncovers else ""
            if card and played.onto == HOME and step.onto == card:
                yield Reason("home-early", (card, other))
            elif card and step.onto == HOME and other == played.onto:
                yield Reason("covered", (card, other))
            elif card and step.onto == played.onto != HOME and self._has_no_place(other):
                if played.onto and played.onto != SPACE:
                    yield Reason(f"took-place{deep}", (card, played.onto, other), step.uncovers)
                else:
                    yield Reason(f"took-space{deep}", (card, other), step.uncovers)
            elif _from_waste(step) and other not in self._reached | _passes_to_reach(table):
                if not card or other in self._passed:
                    yield Reason("passed", (other,))
                elif self._shifted and other in table.waste + table.stock:
                    yield Reason("shifted", (card, other))

    def out_of_step(self) -> Reason | None:
        """The move took a card from the waste, so the line's first blocked card never comes up."""
        for step, table in islice(self._blocked_steps(), 1):
            is_missed = _from_waste(step) and step.card not in _passes_to_reach(table)
            if self._card and step.card and is_missed and _from_waste(self._played):
                return Reason("out-of-step", (self._card, step.card))
        return None

    def sacrifices(self) -> Iterator[Reason]:
        """What the move gave up that the better line keeps."""
        card, played = self._card, self._played
        if not card:
            wanted = [step.card for step in self._line if _from_waste(step)]
            for each, first_pass in self._before.items() if self._table.rules.pass_limit else ():
                if each in wanted and self._reached.get(each, 0) > first_pass:
                    yield Reason("passed-dearly", (each,))
            return
        lost = self._shifted
        yield from (Reason("shifted", (card, each)) for each in lost if self._could_play(each))
        if RANK[card] and not any(_same(step, played) for step in self._line):
            columns, talon = chain(*self._after.columns), self._after.waste + self._after.stock
            yield from self._homeless(card, set(columns))
            yield from (Reason("shifted", (card, each)) for each in lost if self._line)
            yield from self._homeless(card, set(talon))
            for kind, cards, _ in self._homeless(card, _unseen(self._after)):
                yield Reason(f"{kind}-unseen", cards[:-1])
        elif self._line:
            yield from (Reason("shifted", (card, each)) for each in lost)

    def priority(self) -> Reason:
        """What the better line does first."""
        card, others = self._card, [step for step in self._line if step.card != self._card]
        for step in others if not self._played.uncovers else ():
            if step.card and step.uncovers:
                return Reason("left-covered", (step.card,), step.uncovers)
        if self._line and (first := self._line[0].card):
            return Reason("order", (first,))
        if card and (unseen := self._table.stock.count(UNKNOWN)):
            return Reason("unread-stock", (card,), unseen)
        return Reason("could-wait", (card,)) if card else Reason("plain", ())

    def _blocked_steps(self) -> Iterator[tuple[Instruction, Position]]:
        """Those of the better line that cannot be made after the move, whatever the draws."""
        table = self._after
        for step in self._line:
            if step.card == self._card:
                table = _made(table, step) or table
            elif after := _made(table, step):
                table = after
            else:
                yield step, table

    def _homeless(self, card: Card, among: set[Card]) -> Iterator[Reason]:
        """Those of these cards that lie on no other, and that the move has left without a place."""
        after, onto = self._after, self._played.onto or SPACE
        layout = after.rules.layout
        place = {HOME: (card,), SPACE: ()}.get(onto, (onto,))
        settled = [each for pile in after.foundations for each in pile]
        for pile, down in zip(after.columns, after.hidden, strict=True):
            settled += pile[1:] if down or (pile and RANK.get(pile[0]) != KING) else pile
        for other in dict.fromkeys(layout.pack):
            if (
                other in among
                and other != card
                and RANK[other] == RANK[card] - (onto == HOME) > ACE
                and column_takes(layout, place, (other,))
                and layout.pack.count(other) > settled.count(other)
                and self._has_no_place(other)
                and not any(foundations_taking(layout, after.foundations, other))
            ):
                if onto in (HOME, SPACE):
                    yield Reason("home-wanted" if onto == HOME else "rival-king", (card, other))
                else:
                    yield Reason("rival", (card, onto, other))

    def _has_no_place(self, card: Card) -> bool:
        after = self._after
        return not any(
            (pile[-1] != UNKNOWN if pile else not down)
            and column_takes(after.rules.layout, pile, (card,))
            for pile, down in zip(after.columns, after.hidden, strict=True)
        )

    def _could_play(self, card: Card) -> bool:
        drawn = (table for _, table in by_drawing(self._table) if table.waste[-1] == card)
        return any(move.startswith(WASTE) for table in drawn for move in table.legal_moves)


def is_possible(table: Position, step: Instruction) -> bool:
    """Whether the same card can go to the same card or kind of place, after any draws."""
    return _made(table, step) is not None


def _made(table: Position, step: Instruction) -> Position | None:
    starts = (drawn for _, drawn in by_drawing(table)) if _from_waste(step) else [table]
    for start in starts:
        if _from_waste(step) and start.waste[-1] != step.card:
            continue
        view = start.view
        for move in start.legal_moves:
            if _same(single_move(view, move), step):
                return start.play(move)
    return None


def _from_waste(step: Instruction) -> bool:
    return step.source == WASTE


def _same(step: Instruction, other: Instruction) -> bool:
    return (step.card, step.onto) == (other.card, other.onto)


def _unseen(table: Position) -> set[Card]:
    seen = chain(*table.columns, *table.foundations, table.waste, table.stock)
    return set(table.rules.layout.pack).difference(seen)


def _passes_to_reach(table: Position) -> dict[Card, int]:
    """Each card that draws alone bring up, and the first pass in which they do."""
    reached = [(drawn.waste[-1], drawn.pass_number) for _, drawn in by_drawing(table)]
    return dict(reversed(reached))

"""Why a move was worse than another line, in terms of the cards that were known.

The better line is tried again after the move. Its first step that no longer works is the reason.
If all of it still works, the reason is what else the move gave up. docs/playing/coach.md says
what each kind claims, and the tests check those claims.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from klondike.coach.steps import Step, steps
from klondike.engine.building import column_takes, foundations_taking
from klondike.engine.cards import ACE, IS_RED, KING, RANK, UNKNOWN, Card, Pile
from klondike.engine.notation import WASTE, parse_move
from klondike.engine.position import Position
from klondike.engine.talon import by_drawing

FAMILIES = {
    "took-place": "place",
    "took-place-deep": "place",
    "rival": "place",
    "covered": "place",
    "took-space": "space",
    "took-space-deep": "space",
    "rival-king": "space",
    "home-early": "home",
    "home-wanted": "home",
    "passed": "passed",
    "passed-dearly": "passed",
    "shifted": "stock",
    "unread-stock": "stock",
    "left-covered": "order",
    "order": "order",
    "could-wait": "order",
    "plain": "order",
}
"""Every kind of reason for a mistake, and the habit that the statistics count it under."""


class Reason(NamedTuple):
    """The text `coach.why.KIND` words it."""

    kind: str
    cards: Pile
    number: int = 0


def reason_for(table: Position, played: Sequence[str], better: Sequence[str]) -> Reason:
    """`played` is one move, after any draws. `table` has a blank for each card not yet seen."""
    choice = _Choice(table, played, better)
    return next(choice.obstacles(), None) or next(choice.sacrifices(), None) or choice.priority()


def first_obstacle(position: Position, move: str, win: Sequence[str]) -> Reason | None:
    """What a move does to the first step of a winning line that it blocks, if that can be said."""
    choice = _Choice(position, [move], win)
    return next(choice.obstacles(most=1), None) or choice.out_of_step()


class _Choice:
    def __init__(self, table: Position, played: Sequence[str], better: Sequence[str]) -> None:
        self._table, self._after = table, table.play(played)
        self._played = steps(table, played)[-1]
        self._card = self._played.card if _is_transfer(self._played) else None
        self._line = [step for step in steps(table, better) if _is_transfer(step)]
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
            if card and played.kind == "home" and step.onto == card:
                yield Reason("home-early", (card, other))
            elif card and step.kind == "home" and other == played.onto:
                yield Reason("covered", (card, other))
            elif card and _same_place(step, played) and self._has_no_place(other):
                if played.onto:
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
            yield from self._homeless(card, in_talon=False)
            yield from (Reason("shifted", (card, each)) for each in lost if self._line)
            yield from self._homeless(card, in_talon=True)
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

    def _blocked_steps(self) -> Iterator[tuple[Step, Position]]:
        """Those of the better line that cannot be made after the move, whatever the draws."""
        table = self._after
        for step in self._line:
            if step.card == self._card:
                table = _made(table, step) or table
            elif after := _made(table, step):
                table = after
            else:
                yield step, table

    def _homeless(self, card: Card, *, in_talon: bool) -> Iterator[Reason]:
        """Cards that lie on no other, and that the move has left without a place."""
        after, played = self._after, self._played
        rank = RANK[card] - (played.kind == "home")
        red = IS_RED[card] != (played.kind == "home")
        settled = [each for pile in after.foundations for each in pile]
        for pile, down in zip(after.columns, after.hidden, strict=True):
            settled += pile[1:] if down or (pile and RANK.get(pile[0]) != KING) else pile
        pack = after.rules.layout.pack
        for other in dict.fromkeys(pack):
            if (
                RANK[other] == rank > ACE
                and (IS_RED[other] == red or played.kind == "space")
                and other != card
                and pack.count(other) > settled.count(other)
                and (other in after.waste + after.stock) == in_talon
                and self._has_no_place(other)
                and not any(foundations_taking(after.rules.layout, after.foundations, other))
            ):
                if played.onto:
                    yield Reason("rival", (card, played.onto, other))
                else:
                    kind = "home-wanted" if played.kind == "home" else "rival-king"
                    yield Reason(kind, (card, other))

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


def _made(table: Position, step: Step) -> Position | None:
    """The table after the same card has gone to the same card or kind of place."""
    starts = (drawn for _, drawn in by_drawing(table)) if _from_waste(step) else [table]
    for start in starts:
        if _from_waste(step) and start.waste[-1] != step.card:
            continue
        for move in start.legal_moves:
            if "-" in move and _same(steps(start, [move])[0], step):
                return start.play(move)
    return None


def _is_transfer(step: Step) -> bool:
    return parse_move(step.move).kind == "transfer"


def _from_waste(step: Step) -> bool:
    return parse_move(step.move).source == WASTE


def _same_place(step: Step, other: Step) -> bool:
    return step.kind == other.kind != "home" and step.onto == other.onto


def _same(step: Step, other: Step) -> bool:
    return (step.card, step.kind, step.onto) == (other.card, other.kind, other.onto)


def _passes_to_reach(table: Position) -> dict[Card, int]:
    """Each card that draws alone bring up, and the first pass in which they do."""
    reached = [(drawn.waste[-1], drawn.pass_number) for _, drawn in by_drawing(table)]
    return dict(reversed(reached))

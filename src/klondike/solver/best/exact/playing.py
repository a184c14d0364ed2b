"""From which cards move to the moves: the draws, the choice of twin, and the hops."""

from collections.abc import Sequence
from typing import NamedTuple

from klondike.engine.building import column_takes
from klondike.engine.cards import IS_RED, RANK, Card, Pile
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES, WASTE
from klondike.engine.position import Position
from klondike.solver.best.line import Line


class CardMove(NamedTuple):
    card: Card
    goes_home: bool


def moves_from(position: Position, route: Sequence[CardMove]) -> list[str]:
    line = Line(position)
    for index, (card, goes_home) in enumerate(route):
        position = line.position
        source = foundation = FOUNDATION_NAMES[position.rules.layout.foundations.index(card[1])]
        run: Pile = (card,)
        if card in (talon := position.waste + position.stock):
            source = WASTE
            line.draw_until(talon.index(card) + 1)
        for name, cards in zip(COLUMN_NAMES, position.columns, strict=False):
            if card in cards:
                source, run = name, cards[cards.index(card) :]
        if not goes_home:
            line.transfer(source, _column_for(position, run, route[index + 1 :]), len(run))
            continue
        if run[1:]:
            line.transfer(source, _column_for(position, run[1:], ()), len(run) - 1)
        line.transfer(source, foundation)
    return line.moves


def _column_for(position: Position, run: Pile, later: Sequence[CardMove]) -> str:
    """Of two twins that take the run, the one that will need no hop."""
    columns = {
        cards[-1:]: name
        for name, cards in reversed([*zip(COLUMN_NAMES, position.columns, strict=False)])
        if column_takes(position.rules.layout, cards, run)
    }
    first = run[0]
    lying = {first}
    for card, goes_home in later if len(columns) > 1 else ():
        if RANK[card] == RANK[first] and IS_RED[card] == IS_RED[first]:
            lying = lying - {card} if goes_home else lying | {card}
            if not lying:
                break
        elif goes_home and (card,) in columns:
            if first not in lying:
                return columns[card,]
            del columns[card,]
            break
    return min(columns.values())

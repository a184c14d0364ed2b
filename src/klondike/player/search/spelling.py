"""The search's moves in the engine's notation."""

from klondike.engine.cards import UNKNOWN
from klondike.engine.notation import (
    ANY_FOUNDATION,
    COLUMN_NAMES,
    DRAW,
    FOUNDATION_NAMES,
    WASTE,
    is_foundation,
    parse_move,
    transfer,
)
from klondike.engine.position import Position, trace
from klondike.player.search.table import FOUNDATION, TALON, UNSEEN_STOCK

SearchMove = tuple[int, int, int]


def spell_all(table: Position, line: list[SearchMove]) -> tuple[str, ...]:
    moves: list[str] = []
    for move in line:
        for text, after in trace(table, spell_out(table, *move)):
            moves.append(text)
            table = after
            _skip_the_foundation(moves)
    return tuple(moves)


def _skip_the_foundation(moves: list[str]) -> None:
    """The search moves the top card of a run to another column only by way of its foundation."""
    if len(moves) > 1:
        there, back = map(parse_move, moves[-2:])
        if is_foundation(back.source) and back.source == there.target:
            moves[-2:] = [transfer(there.source, back.target)] * (there.source != back.target)


def spell_out(table: Position, source: int, target: int, detail: int) -> list[str]:
    """The engine's moves for one move of the search."""
    if source == UNSEEN_STOCK:
        return [DRAW] * (table.stock.index(UNKNOWN) // table.rules.draw + 1)
    if source == TALON:
        return [*_draws_to(table, detail), transfer(WASTE, _name(target))]
    moves = [transfer(_name(source), _name(target), detail)]
    if max(source, target) < FOUNDATION and detail < len(table.columns[source]):
        moves.append(transfer(_name(source), ANY_FOUNDATION))
    return moves


def _draws_to(table: Position, place: int) -> list[str]:
    waste, size, draws = len(table.waste), len(table.waste) + len(table.stock), []
    while waste != place + 1:
        waste = 0 if waste == size else min(waste + table.rules.draw, size)
        draws.append(DRAW)
    return draws


def _name(pile: int) -> str:
    return COLUMN_NAMES[pile] if pile < FOUNDATION else FOUNDATION_NAMES[pile - FOUNDATION]

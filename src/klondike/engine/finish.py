"""Finding the rest of a game in which nothing is hidden any more."""

from collections.abc import Hashable, Iterator

from klondike.engine.cards import RANK
from klondike.engine.moves import apply, moved_cards
from klondike.engine.notation import DRAW, WASTE, Move, is_foundation, parse_move, pile_index
from klondike.engine.position import Position
from klondike.engine.safety import is_safe
from klondike.engine.talon import by_drawing
from klondike.engine.unknown import has_unknown

_MOST_LOOKS = 150
"""How many positions to look at once the first try has failed: a few milliseconds' worth."""

_Option = tuple[list[str], Position]


def finishing_moves(position: Position) -> list[str] | None:
    """Moves that win, if nothing is hidden and a short search finds them. None once it is won."""
    if position.won or any(position.hidden) or _stock_holds_a_secret(position):
        return None
    if has_unknown(position):
        return None
    line = _Search().win_from(position)
    return line if line and position.play(line).won else None


def _stock_holds_a_secret(position: Position) -> bool:
    """Whether the result may hang on an order of cards that the player has not seen yet."""
    rules, facts = position.rules, position.rules.facts
    # Then the lowest card is always free to go home.
    any_order_will_do = rules.draw == 1 and rules.pass_limit is None and facts.one_lap
    return position.unseen.bit_count() > 1 and not any_order_will_do


class _Search:
    """Depth first. Each step takes a card home or out of the talon, so no line can loop."""

    def __init__(self) -> None:
        self._dead_ends: set[Hashable] = set()
        self._looks = 0

    def win_from(self, position: Position) -> list[str] | None:
        if position.won:
            return []
        key = (frozenset(position.columns), position.stock, position.waste, position.pass_number)
        if key in self._dead_ends:
            return None
        for moves, after in self._options(position):
            if (rest := self.win_from(after)) is not None:
                return moves + rest
            if self._looks > _MOST_LOOKS:
                break
        self._dead_ends.add(key)
        return None

    def _look_at(self, position: Position) -> tuple[str, ...]:
        self._looks += bool(self._dead_ends)
        return position.legal_moves

    def _options(self, position: Position) -> Iterator[_Option]:
        """Best first. Cards leave the talon early, since further passes cost points."""
        moves = [move for move in map(parse_move, self._look_at(position)) if move.source.isdigit()]
        home = [move for move in moves if is_foundation(move.target)]
        for move in home:
            if is_safe(position, move):
                yield [str(move)], apply(position, move)
                return
        jokers = [move for move in home if not RANK[moved_cards(position, move)[0]]]

        yield from self._from_waste(position, 0)
        yield from (([str(move)], apply(position, move)) for move in home if move not in jokers)
        for draws, drawn in by_drawing(position):
            if draws:
                yield from self._from_waste(drawn, draws)
        yield from (([str(move)], apply(position, move)) for move in jokers)
        for move in moves:
            if move not in home:
                yield from self._making_way(position, move)

    def _from_waste(self, position: Position, draws: int) -> Iterator[_Option]:
        for text in self._look_at(position):
            if text.startswith(WASTE):
                yield [DRAW] * draws + [text], apply(position, parse_move(text))

    def _making_way(self, position: Position, move: Move) -> Iterator[_Option]:
        """A move between columns, with the move that it makes possible."""
        after = apply(position, move)
        emptied = not after.columns[pile_index(move.source)]
        for text in self._look_at(after):
            if text.startswith(f"{move.source}-f") or (
                emptied and text == f"{WASTE}-{move.source}"
            ):
                yield [str(move), text], apply(after, parse_move(text))

"""One game in progress: its history, undo and clock."""

import copy
import math
from collections.abc import Iterator
from itertools import chain, repeat
from numbers import Real
from typing import Any, NamedTuple

from klondike.engine import codec
from klondike.engine.errors import IllegalMoveError, InvalidMoveError, KlondikeError, quoted
from klondike.engine.notation import DRAW_ONE, MAX_MOVES, Moves, split_moves
from klondike.engine.position import Deal, Position, dealing_order, trace
from klondike.engine.rules import DEFAULT_RULES, Rules, checked_rules
from klondike.engine.scoring import Score, TimedMove, score_at
from klondike.engine.view import View
from klondike.formats import read_deal, write_position

SAVE_VERSION = 2


class TooLongError(IllegalMoveError):
    """Every position of a game is kept, so its length has a limit."""

    def __init__(self) -> None:
        super().__init__(f"too many moves: a game has at most {MAX_MOVES:,}")


class _Step(NamedTuple):
    """What one undo takes back: its moves, and the position after each."""

    moves: tuple[str, ...]
    positions: tuple[Position, ...]
    second: int
    """What the clock showed."""
    length: int
    """The moves of the game up to the end of this step."""


class Game:
    """A deal or a position being played. Whoever owns the clock keeps `seconds` up to date."""

    def __init__(self, deal: Deal, rules: Rules = DEFAULT_RULES, *, balance: int = 0) -> None:
        """`balance` is what earlier cumulative Vegas games left."""
        deal = read_deal(deal, checked_rules(rules))
        self.start = Position.deal(deal, rules)
        self.rules = self.start.rules
        self.number = deal if isinstance(deal, int) else None
        self.cards = dealing_order(self.start) or ()
        """Empty if it starts in the middle of a game."""
        self.is_set_up = isinstance(deal, Position)
        """Whether it starts from a position rather than from a deal."""
        self.assisted = False
        self._seconds = 0.0
        self._carried = balance
        self._steps: list[_Step] = []
        self._cursor = 0

    @property
    def position(self) -> Position:
        return self._steps[self._cursor - 1].positions[-1] if self._cursor else self.start

    @property
    def view(self) -> View:
        return self.position.view

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return self.position.legal_moves

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves from the deal to the position on the table."""
        return tuple(move for step in self._steps[: self._cursor] for move in step.moves)

    @property
    def last_step(self) -> tuple[str, ...]:
        """The moves that an undo would take back."""
        return self._steps[self._cursor - 1].moves if self._cursor else ()

    @property
    def positions(self) -> tuple[Position, ...]:
        """The deal, then the position after each of `moves`."""
        played = self._steps[: self._cursor]
        return (self.start, *(position for step in played for position in step.positions))

    @property
    def views(self) -> tuple[View, ...]:
        """What the player saw of each of `positions`."""
        return tuple(position.view for position in self.positions)

    @property
    def seconds(self) -> float:
        return self._seconds

    @seconds.setter
    def seconds(self, seconds: float) -> None:
        if not (isinstance(seconds, Real) and 0 <= seconds < math.inf):
            raise KlondikeError(f"seconds must be 0 or more, not {quoted(seconds)}")
        self._seconds = seconds

    @property
    def score_parts(self) -> Score:
        points = self.position.points
        return score_at(self.rules, points, self._seconds, self.won, self._timed_moves())

    def _timed_moves(self) -> Iterator[TimedMove]:
        points = self.start.points
        for step in self._steps[: self._cursor]:
            for position in step.positions:
                yield step.second, points, position.points
                points = position.points

    @property
    def score(self) -> int:
        """This game's points or dollars, the clock included."""
        return self.score_parts.total

    @property
    def balance(self) -> int:
        """The score plus, in cumulative Vegas, what earlier games left."""
        return self.score + (self._carried if self.rules.carries_balance else 0)

    def play(self, moves: Moves) -> None:
        """Play one move, or several as a single undo step. If one is refused, none is played."""
        self._add_step(moves, int(self._seconds))

    def _add_step(self, moves: Moves, second: int) -> None:
        if traced := trace(self.position, moves):
            length = len(traced) + (self._steps[self._cursor - 1].length if self._cursor else 0)
            if length > MAX_MOVES:
                raise TooLongError
            played, positions = zip(*traced, strict=True)
            self._steps[self._cursor :] = [_Step(played, positions, second, length)]
            self._cursor += 1
            self.assisted |= DRAW_ONE in played

    @property
    def can_undo(self) -> bool:
        if self.rules.undo == "one":
            return 0 < self._cursor == len(self._steps)
        return self._cursor > 0 and self.rules.undo == "unlimited"

    @property
    def can_redo(self) -> bool:
        return self._cursor < len(self._steps) and self.rules.undo == "unlimited"

    def undo(self) -> None:
        """Restore the cards, the pass count and the points. The clock runs on."""
        if not self.can_undo:
            reasons = {"off": "undo is off in this game", "one": "only the last move can be undone"}
            raise IllegalMoveError(reasons[self.rules.undo] if self._cursor else "nothing to undo")
        self._cursor -= 1

    def redo(self) -> None:
        if not self.can_redo:
            raise IllegalMoveError("nothing to redo")
        self._steps[self._cursor] = self._steps[self._cursor]._replace(second=int(self._seconds))
        self._cursor += 1

    def rewound(self, move_count: int) -> "Game":
        """A copy after the first `move_count` moves, with the later ones forgotten."""
        if not 0 <= move_count <= len(self.moves):
            raise KlondikeError(f"the game has {len(self.moves)} moves, so no move {move_count}")
        game = self._with_steps([step for step in self._steps if step.length <= move_count])
        if rest := self.moves[len(game.moves) : move_count]:
            game._add_step(rest, self._steps[game._cursor].second)
        return game

    def redone(self) -> "Game":
        """A copy with every move that was undone made again."""
        return self._with_steps(self._steps[:])

    def _with_steps(self, steps: list[_Step]) -> "Game":
        game = copy.copy(self)
        game._steps, game._cursor = steps, len(steps)
        return game

    def to_dict(self) -> dict[str, Any]:
        """The whole game as plain JSON data, which `from_dict` opens in every later release."""
        return {
            "version": SAVE_VERSION,
            "rules": codec.to_fields(self.rules),
            "deal": self._written_deal(),
            "steps": [" ".join(step.moves) for step in self._steps],
            "times": [step.second for step in self._steps],
            "cursor": self._cursor,
            "seconds": self._seconds,
            "assisted": self.assisted,
            "carried": self._carried,
        }

    @classmethod
    def from_dict(cls, save: dict[str, Any]) -> "Game":
        """Open a save by replaying it."""
        try:
            if save["version"] not in (1, SAVE_VERSION):
                raise KlondikeError(f"this release cannot open version {quoted(save['version'])}")
            rules = codec.from_fields(_exactly(dict, save, "rules"))
            game = cls(save["deal"], rules, balance=_exactly(int, save, "carried"))
            steps = _exactly(list, save, "steps")
            check_length(steps)
            # Version 1 has only the total time, which counts as passing after the last move.
            times = save.get("times", [])
            if type(times) is not list or any(type(each) is not int for each in times):
                raise KlondikeError("its times are not whole seconds")
            for step, second in zip(steps, chain(times, repeat(0)), strict=False):
                game._add_step(step, second)
            if not 0 <= _exactly(int, save, "cursor") <= game._cursor:
                raise KlondikeError("its cursor is outside its moves")
            game._cursor = save["cursor"]
            game.seconds = save["seconds"]
            game.assisted |= _exactly(bool, save, "assisted")
        except KeyError as error:
            raise KlondikeError(f"bad save: it has no {error}") from None
        except (KlondikeError, TypeError, AttributeError) as error:
            raise KlondikeError(f"bad save: {error}") from None
        return game

    def _written_deal(self) -> int | str:
        if self.is_set_up:
            return write_position(self.start)
        return " ".join(self.cards) if self.number is None else self.number

    def __str__(self) -> str:
        return str(self.view)

    def _repr_svg_(self) -> str:
        return self.view._repr_svg_()

    def __repr__(self) -> str:
        return f"Game({self._written_deal()!r}, {self.rules!r})"


def check_length(steps: list[str]) -> None:
    """Refuse a save's steps if they are too many moves, without playing any."""
    if len(steps) > MAX_MOVES:
        raise TooLongError
    try:
        split_moves(" ".join(steps))
    except InvalidMoveError:
        raise TooLongError from None


def _exactly(kind: type, save: dict[str, Any], key: str) -> Any:
    if type(save[key]) is not kind:
        raise KlondikeError(f"its {key} is not of type {kind.__name__}")
    return save[key]

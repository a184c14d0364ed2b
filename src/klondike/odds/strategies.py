"""A user's own player: a function from the views of a game so far to the next move."""

import inspect
import pickle
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.moves import apply, resolve
from klondike.engine.notation import parse_move
from klondike.engine.position import Position
from klondike.engine.view import View
from klondike.game import Game
from klondike.odds.fingerprint import digest, files_beside, things_used
from klondike.odds.tally import Odds

Chooser = Callable[[tuple[View, ...]], str | None]

MOST_MOVES = 10_000
"""A game that is longer counts as endless. A long real one has a few hundred moves."""

_DIGEST_BEFORE_PLAY: dict[str, str] = {}


class StrategyError(KlondikeError):
    """A player's illegal move, exception or endless play."""

    deal: int
    moves: tuple[str, ...]
    """Its moves in that deal before the fault."""
    odds: Odds | None = None
    """The result of the deals that were finished, if any were."""


@dataclass(frozen=True)
class Strategy:
    name: str
    own_digest: str
    """Of its own text, which is all that version 2 of a survey recorded."""
    digest: str
    """Of everything that it uses, too."""
    choose: Chooser

    def __str__(self) -> str:
        # It goes into a CSV file, where a spreadsheet must not take it for a formula.
        return f"./{self.name}" if self.name.startswith(("=", "+", "-", "@")) else self.name

    @contextmanager
    def playing(self) -> Iterator[None]:
        """What a player changes by playing, such as its own notes, is no edit."""
        try:
            yield
        finally:
            _DIGEST_BEFORE_PLAY[_whole_digest(self.own_digest, self.choose)] = self.digest

    def packed(self) -> "Strategy":
        """The same for another process, though it be a lambda or from a notebook."""
        import cloudpickle  # type: ignore[import-untyped]

        try:
            return replace(self, choose=partial(_choose_unpacked, cloudpickle.dumps(self.choose)))
        except Exception as error:
            raise KlondikeError(f"{self} cannot be sent to another process: {error}") from None

    def play(self, deal: int, game: Game, seed: int) -> Position:
        """The position in which it wins, gives up or has no move."""
        position, moves = game.position, list[str]()
        views = [*game.views]
        try:
            with _seeded(f"{seed} {deal}"):
                while position.stock or position.legal_moves:
                    if (answer := self._ask(views)) is None:
                        break
                    if len(moves) == MOST_MOVES:
                        raise KlondikeError("it plays on without end; return None to give up")
                    position = _after(position, answer)
                    moves.append(answer.strip())
                    views.append(position.view)
        except KlondikeError as error:
            fault = StrategyError(f"{self}, deal {deal}, move {len(moves) + 1}: {error}")
            fault.deal, fault.moves = deal, tuple(moves)
            raise fault from error.__cause__
        return position

    def _ask(self, views: list[View]) -> str | None:
        try:
            answer = self.choose(tuple(views))
        except (Exception, SystemExit) as error:
            raise KlondikeError(f"it raised {_in_words(error)}") from error
        if not isinstance(answer, str | None):
            raise KlondikeError(f"it returned {quoted(answer)}, not a move such as 'w-3', or None")
        return answer


def from_function(function: Chooser) -> Strategy:
    inner, source = function, ""
    if isinstance(function, partial):
        inner, source = function.func, repr((function.args, function.keywords))
    named = inner if hasattr(inner, "__name__") else type(inner)
    with suppress(OSError, TypeError):
        source += inspect.getsource(named)
    return _strategy(named.__name__, source.encode(errors="replace"), function)


def from_file(reference: str) -> Strategy:
    """From `FILE.py:NAME`. The text goes with it, so a cluster's workers need no copy."""
    file, _, name = reference.rpartition(":")
    if not (file and name.isidentifier()):
        raise KlondikeError(f"name the function too, as in FILE.py:NAME: {quoted(reference, 200)}")
    path = Path(file).expanduser().absolute()
    try:
        source = path.read_bytes()
    except OSError as error:
        raise KlondikeError(f"cannot read the player {file}: {error.strerror}") from None
    if not callable(getattr(_module(str(path), source), name, None)):
        raise KlondikeError(f"{file} has no function {name}")
    choose = partial(_choose_from_file, str(path), source, name)
    return _strategy(f"{path.name}:{name}", source, choose)


def _strategy(name: str, source: bytes, choose: Chooser) -> Strategy:
    whole = _whole_digest(own := digest(source), choose)
    return Strategy(name, own, _DIGEST_BEFORE_PLAY.get(whole, whole), choose)


def _whole_digest(own: str, choose: Chooser) -> str:
    if isinstance(choose, partial) and choose.func is _choose_from_file:
        path, source, name = choose.args
        used = things_used(getattr(_module(path, source), name))
        return digest(own.encode(), *files_beside(Path(path)), *used)
    return digest(own.encode(), *things_used(choose))


def _after(position: Position, answer: str) -> Position:
    move = parse_move(answer.strip())
    if move.kind == "draw-one":
        raise KlondikeError("a survey does not allow the one-card trick")
    try:
        return apply(position, resolve(position, move))
    except KlondikeError as error:
        raise KlondikeError(f"{move} is illegal: {error}") from None


@contextmanager
def _seeded(seed: str) -> Iterator[None]:
    """A player that uses `random` then plays a deal alike in any job, and after a resume."""
    usual = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(usual)


def _choose_from_file(path: str, source: bytes, name: str, views: tuple[View, ...]) -> Any:
    # Standard output is for the command's answer.
    with redirect_stdout(sys.stderr):
        return getattr(_module(path, source), name)(views)


@lru_cache(maxsize=8)
def _module(path: str, source: bytes) -> ModuleType:
    """As when Python runs a script, it can import the files beside it."""
    module = ModuleType(f"klondike_player_{digest(source)}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    if (folder := str(Path(path).parent)) not in sys.path:
        sys.path.append(folder)
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        raise KlondikeError(f"cannot load {Path(path).name}: {_in_words(error)}") from None
    return module


def _choose_unpacked(packed: bytes, views: tuple[View, ...]) -> str | None:
    return _unpacked(packed)(views)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Chooser:
    return cast(Chooser, pickle.loads(packed))


def _in_words(error: BaseException) -> str:
    """The error, and the last line of the user's own file that led to it."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}{f': {error}' if str(error) else ''}{place}"

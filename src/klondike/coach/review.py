"""A game looked back on twice: seeing every card, and by what the player could have known."""

import time
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from klondike.coach.assessment import USUAL_GAMES, Assessment, Mistake, assess
from klondike.coach.memory import allowance
from klondike.coach.payout import Payout, best_payout
from klondike.coach.reasons import Reason, first_obstacle
from klondike.coach.steps import up_to_a_card_move
from klondike.coach.timeline import Timeline
from klondike.coach.trial import Cancelled
from klondike.engine.cards import Pile
from klondike.engine.errors import KlondikeError
from klondike.engine.position import Position
from klondike.engine.unknown import has_unknown
from klondike.game import Game
from klondike.solver import Verdict, knot, prepare, solve

Finding = Literal["won", "winnable", "turning-point", "never-winnable", "undecided"]
Blame = Literal["mistake", "luck", "unknown"]

USUAL_SECONDS = 2.5

_MEMORY_MB = allowance(128)
_SHARE_FOR_EACH_EXTRA = 0.12
"""Of the time limit: for the knot, for the coach's line at the losing move, for a payout."""


class _Hindsight(NamedTuple):
    finding: Finding
    verdicts: tuple[Verdict, ...]
    """For each of `Game.positions`."""
    last_winnable: int | None = None
    """How many moves led to the last position that is proved winnable. At a turning point,
    `Game.moves[last_winnable]` is the move that lost the game."""
    better: tuple[str, ...] = ()
    """From that position, any draws and then one card move that keep the game winnable."""
    blame: Blame | None = None
    """At a turning point: `mistake` if that move is one of `mistakes` and the coach's line, which
    `better` then begins, would have kept the game. Otherwise `luck`."""


class Review(_Hindsight):
    """As a tuple it has the five fields above. `Assessment` describes the next six."""

    chances: tuple[float, ...] = ()
    dollars: tuple[float, ...] | None = None
    mistakes: tuple[Mistake, ...] = ()
    accuracy: float | None = None
    luck: float | None = None
    coach_wins: bool | None = None
    obstacle: Reason | None = None
    """At a turning point: what that move put in the way of the win that `better` begins."""
    knot: Pile | None = None
    """The few cards that block each other where the game became lost, if there are such."""
    best_payout: Payout | None = None
    """Of a Vegas game that was not won: the most that its deal pays."""
    payout_left: Payout | None = None
    """Likewise, from its last position."""

    @property
    def lost_from(self) -> int:
        """If the game is lost, how many moves led to the position of the knot."""
        return 0 if self.last_winnable is None else self.last_winnable + 1

    def to_dict(self) -> dict[str, Any]:
        """Every field and attribute by name."""
        named = self._asdict() | {name: getattr(self, name) for name in Review.__annotations__}
        records = (item for item in named.items() if isinstance(item[1], Payout | Reason))
        return named | {name: record._asdict() for name, record in records}


def review(
    game: Game,
    *,
    time_limit: float = USUAL_SECONDS,
    cancelled: Cancelled = lambda: False,
    seed: int = 0,
    report: Callable[[Review], object] = lambda _so_far: None,
) -> Review:
    """Look back over a game. What the solver does not decide in time stays `unknown`.

    The moves are judged within a number of games played out, which a short limit lessens too.
    """
    if not time_limit > 0:
        raise KlondikeError(f"the time limit must be above 0, not {time_limit}")
    extra_seconds = _SHARE_FOR_EACH_EXTRA * time_limit
    found = _look_back(game, time_limit - 2 * extra_seconds, cancelled)
    report(_joined(found, Assessment()))
    fatal = found.last_winnable if found.finding == "turning-point" else None
    games = round(USUAL_GAMES * min(time_limit / USUAL_SECONDS, 1))
    judged = Assessment()
    for judged in assess(game, games=games, first=fatal, seed=seed, cancelled=cancelled):
        report(_joined(found, judged))
    if fatal is not None:
        marked = [mistake for mistake in judged.mistakes if mistake.move == fatal + 1]
        found = found._replace(blame="luck")
        for mistake in marked:
            found = _blamed(found, game.positions[fatal], mistake, extra_seconds, cancelled)
    whole = _joined(found, judged)
    if fatal is not None:
        whole.obstacle = first_obstacle(game.positions[fatal], game.moves[fatal], found.better)
    if found.finding in ("turning-point", "never-winnable"):
        lost = game.positions[whole.lost_from]
        whole.knot = knot(lost, time_limit=extra_seconds, cancelled=cancelled)
    if game.rules.scoring == "vegas" and not (game.won or has_unknown(game.start)):
        whole.best_payout = best_payout(game.start, extra_seconds, cancelled)
        whole.payout_left = best_payout(game.position, extra_seconds, cancelled)
    return whole


def _joined(found: _Hindsight, judged: Assessment) -> Review:
    """Until here, `better` is a whole winning line."""
    whole = Review(*found._replace(better=up_to_a_card_move(found.better)))
    vars(whole).update(judged._asdict())
    return whole


def _look_back(game: Game, seconds: float, cancelled: Cancelled) -> _Hindsight:
    if has_unknown(game.start):
        return _Hindsight("undecided", tuple("unknown" for _ in game.positions))
    prepare(game.rules)
    timeline = Timeline(game, _MEMORY_MB, cancelled)
    timeline.decide(time.monotonic() + seconds)
    verdicts = tuple(timeline.verdicts)
    if game.won:
        return _Hindsight("won", verdicts, len(game.moves))
    if not timeline.lines:
        return _Hindsight("undecided" if "unknown" in verdicts else "never-winnable", verdicts)
    moment = max(timeline.lines)
    finding: Finding = "undecided" if "unknown" in verdicts[moment:] else "turning-point"
    if moment == len(game.moves):
        finding = "winnable"
    return _Hindsight(finding, verdicts, moment, timeline.lines[moment])


def _blamed(
    found: _Hindsight, before: Position, mistake: Mistake, seconds: float, cancelled: Cancelled
) -> _Hindsight:
    after = before.play(mistake.better)
    kept = solve(after, time_limit=seconds, memory_mb=_MEMORY_MB, cancelled=cancelled)
    if kept.verdict != "win":
        return found._replace(blame="luck" if kept.verdict == "loss" else "unknown")
    return found._replace(better=(*mistake.better, *kept.moves), blame="mistake")

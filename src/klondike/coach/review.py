"""A game looked back on twice: seeing every card, and by what the player could have known."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from klondike.coach.assessment import USUAL_GAMES, Assessment, Mistake, assess
from klondike.coach.memory import allowance
from klondike.coach.payout import Payout, best_payout, payout_of
from klondike.coach.reasons import Reason, first_obstacle
from klondike.coach.timeline import Timeline
from klondike.coach.trial import Cancelled
from klondike.engine.cards import Pile
from klondike.engine.errors import KlondikeError
from klondike.engine.notation import DRAW_ONE
from klondike.engine.position import Position
from klondike.engine.unknown import has_unknown
from klondike.game import Game
from klondike.player.instructions import up_to_a_card_move
from klondike.player.memory import remember
from klondike.solver import Verdict, knot, prepare, solve

Finding = Literal["won", "winnable", "turning-point", "never-winnable", "undecided"]
Blame = Literal["mistake", "luck", "unknown"]

USUAL_SECONDS = 2.5

_MEMORY_MB = allowance(128)
_SHARE_FOR_EACH_EXTRA = 0.12
"""Of the time limit: for the knot, for the coach's line at the losing move, for a payout."""


@dataclass(frozen=True)
class Review:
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
    chances: tuple[float, ...] = ()
    """`Assessment` describes this and the next five."""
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
    def turning_point(self) -> int | None:
        """How many moves led to the one that lost the game."""
        return self.last_winnable if self.finding == "turning-point" else None

    @property
    def lost_from(self) -> int:
        """If the game is lost, how many moves led to the position of the knot."""
        return 0 if self.last_winnable is None else self.last_winnable + 1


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
    fatal = found.turning_point
    games = round(USUAL_GAMES * min(time_limit / USUAL_SECONDS, 1))
    judged = Assessment()
    for judged in assess(game, games=games, first=fatal, seed=seed, cancelled=cancelled):
        report(_joined(found, judged))
    if fatal is not None:
        before, known = game.positions[fatal], remember(game.views)[fatal].table
        found = replace(found, blame="luck")
        for mistake in judged.mistakes:
            if mistake.move == fatal + 1:
                found = _blamed(found, before, mistake, extra_seconds, cancelled)
        obstacle = first_obstacle(before, game.moves[fatal], found.better, known)
        found = replace(found, obstacle=obstacle)
    if found.finding in ("turning-point", "never-winnable"):
        lost = game.positions[found.lost_from]
        found = replace(found, knot=knot(lost, time_limit=extra_seconds, cancelled=cancelled))
    if game.rules.scoring == "vegas" and not (game.won or has_unknown(game.start)):
        found = replace(
            found,
            best_payout=_payout(game, 0, found, extra_seconds, cancelled),
            payout_left=_payout(game, len(game.moves), found, extra_seconds, cancelled),
        )
    return _joined(found, judged)


def _payout(game: Game, moment: int, found: Review, seconds: float, cancelled: Cancelled) -> Payout:
    """A win that is known already pays most, and a short search might miss it."""
    position, last = game.positions[moment], found.last_winnable
    if last is None or last < moment or DRAW_ONE in game.moves[moment:last]:
        return best_payout(position, seconds, cancelled)
    return payout_of(position, (*game.moves[moment:last], *found.better), proved=True)


def _joined(found: Review, judged: Assessment) -> Review:
    """Until here, `better` is a whole winning line."""
    return replace(found, better=up_to_a_card_move(found.better), **judged._asdict())


def _look_back(game: Game, seconds: float, cancelled: Cancelled) -> Review:
    if has_unknown(game.start):
        return Review("undecided", tuple("unknown" for _ in game.positions))
    prepare(game.rules)
    timeline = Timeline(game, _MEMORY_MB, cancelled)
    timeline.decide(time.monotonic() + seconds)
    verdicts = tuple(timeline.verdicts)
    if game.won:
        return Review("won", verdicts, len(game.moves))
    if not timeline.lines:
        return Review("undecided" if "unknown" in verdicts else "never-winnable", verdicts)
    moment = max(timeline.lines)
    finding: Finding = "undecided" if "unknown" in verdicts[moment:] else "turning-point"
    if moment == len(game.moves):
        finding = "winnable"
    return Review(finding, verdicts, moment, timeline.lines[moment])


def _blamed(
    found: Review, before: Position, mistake: Mistake, seconds: float, cancelled: Cancelled
) -> Review:
    after = before.play(mistake.better)
    kept = solve(after, time_limit=seconds, memory_mb=_MEMORY_MB, cancelled=cancelled)
    if kept.verdict != "win":
        return replace(found, blame="luck" if kept.verdict == "loss" else "unknown")
    return replace(found, better=(*mistake.better, *kept.moves), blame="mistake")

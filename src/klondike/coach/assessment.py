"""How well a game was played, judged only by what could be known at each move."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from klondike.coach.habits import habit_broken
from klondike.coach.reasons import Reason, reason_for
from klondike.coach.trial import MOST_GAMES, Cancelled, Loss, rated_loss, try_out
from klondike.engine.stuck import awaits_turning
from klondike.engine.unknown import has_unknown
from klondike.game import Game
from klondike.player import Chance, autoplay, chances, hint, rate
from klondike.player.memory import remember

USUAL_GAMES = 640
"""Pairs of play-outs for one game: a budget in games, so that every machine finds the same."""

_LEAST_SUSPECTED = 0.03
_POSITIONS_A_REPORT = 40


class Mistake(NamedTuple):
    move: int
    """Its number, from 1."""
    better: tuple[str, ...]
    """The coach's line in its place, which is legal whatever the unseen cards are."""
    cost: float
    """The chance before it less the chance after it, leaving out the luck of a card turned up."""
    dollars: float | None
    """Under Vegas scoring, the expected dollars that it gave away."""
    reason: Reason
    habit: str | None
    """The habit of the guide that it broke, if one explains it."""


class Assessment(NamedTuple):
    chances: tuple[float, ...] = ()
    """For each of `Game.positions`."""
    dollars: tuple[float, ...] | None = None
    """Under Vegas scoring, the expected final score at each of them."""
    mistakes: tuple[Mistake, ...] = ()
    accuracy: float | None = None
    """The product of 1 less each move's loss. None if no card was moved."""
    luck: float | None = None
    """What the new cards added: the last chance less the first, with the moves' losses put back.
    Under Vegas scoring, the same in dollars."""
    coach_wins: bool | None = None
    """Whether following every hint wins this deal. None if it has unnamed cards."""


def assess(
    game: Game,
    *,
    games: int = USUAL_GAMES,
    first: int | None = None,
    seed: int = 0,
    cancelled: Cancelled = lambda: False,
) -> Iterator[Assessment]:
    """Ever fuller assessments. The move after `first` moves is played out before any other."""
    rated: list[Chance] = []
    for chance in chances(game.views, seed=seed):
        rated.append(chance)
        if cancelled() or len(rated) % _POSITIONS_A_REPORT == 0:
            yield _graph(rated)
        if cancelled():
            return
    yield (found := _graph(rated))

    judge = _Judge(game, rated, seed, cancelled)
    for mistake in judge.mistakes(games, first):
        yield (found := found._replace(mistakes=tuple(sorted((*found.mistakes, mistake)))))
    if not cancelled():
        yield found._replace(
            accuracy=judge.accuracy, luck=judge.luck, coach_wins=_coach_wins(game, seed)
        )


def _graph(rated: Sequence[Chance]) -> Assessment:
    dollars = tuple(chance.dollars for chance in rated if chance.dollars is not None)
    return Assessment(tuple(chance.win for chance in rated), dollars or None)


def _coach_wins(game: Game, seed: int) -> bool | None:
    if has_unknown(game.start):
        return None
    return autoplay(game.to_dict()["deal"], game.rules, seed=seed).won


class _Judge:
    def __init__(self, game: Game, rated: list[Chance], seed: int, cancelled: Cancelled) -> None:
        self._rules, self._moves, self._views = game.rules, game.moves, game.views
        self._memory = remember(self._views)
        self._rated, self._seed, self._cancelled = rated, seed, cancelled
        self._losses: dict[int, Loss] = {}

    @property
    def accuracy(self) -> float | None:
        if not any("-" in move for move in self._moves):
            return None
        return math.prod(max(1 - loss.size, 0) for loss in self._losses.values())

    @property
    def luck(self) -> float:
        first, last, losses = self._rated[0], self._rated[-1], self._losses.values()
        if first.dollars is None or last.dollars is None:
            return last.win - first.win + sum(loss.cost for loss in losses)
        return last.dollars - first.dollars + sum(loss.dollars or 0 for loss in losses)

    def mistakes(self, games: int, first: int | None) -> Iterator[Mistake]:
        """The suspects are played out while the games last, the worst first."""
        suspects = dict(self._suspects())
        for moment in sorted(suspects, key=lambda at: (at != first, -suspects[at][0].size)):
            rated, better = suspects[moment]
            move = self._moves[moment]
            trial = try_out(
                self._views[: moment + 1],
                self._rules,
                (better, (move,)),
                rated,
                most_games=min(games, MOST_GAMES),
                seed=self._seed * len(self._moves) + moment,
                cancelled=self._cancelled,
            )
            games -= trial.games
            # The games only convict. The cost is the fall that the review's chances show.
            loss = rated if trial.is_clear else trial.loss
            self._losses[moment] = loss.within(self._rated[moment])
            if trial.is_clear:
                choice = self._memory[moment].table, [move], better
                yield Mistake(
                    moment + 1, better, *rated, reason_for(*choice), habit_broken(*choice)
                )

    def _suspects(self) -> Iterator[tuple[int, tuple[Loss, tuple[str, ...]]]]:
        """Each move that is rated well below the coach's line, with that line."""
        for moment, move in enumerate(self._moves):
            if self._cancelled():
                return
            before = self._memory[moment]
            if awaits_turning(before.table):
                continue
            after = self._rated[moment + 1]
            if self._memory[moment + 1].unseen_count < before.unseen_count:
                after = rate(self._views[: moment + 1], move, seed=self._seed)
            loss = rated_loss(self._rated[moment], after)
            if loss.size < _LEAST_SUSPECTED:
                continue
            best = hint(self._views[: moment + 1], seed=self._seed)
            if best and best.move != move:
                yield moment, (loss, best.plan.moves)

"""Questions about the position on the table: from what has been seen, or from every card."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from typing import Any

from klondike.coach.comparison import Comparison, checked_idea
from klondike.coach.payout import payout_of
from klondike.coach.steps import up_to_a_card_move
from klondike.engine.notation import DRAW_ONE
from klondike.engine.position import Position, trace
from klondike.game import Game
from klondike.player.memory import remember
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.teaching import plan_json, steps_json, talon_json, tour_json
from klondike.session.thinking import CANCELLED, Job, Question, Waiting
from klondike.solver import Solution, length_of
from klondike.store.database import StorageError


class _Proofs:
    """What earlier answers prove about this game, so that a yes or no never turns into a doubt."""

    def __init__(self) -> None:
        self._lost: set[Position] = set()
        self._line: tuple[str, ...] = ()
        self._moves_into_line: dict[Position, int] = {}

    def add(self, position: Position, found: Solution) -> None:
        if found.verdict == "loss":
            self._lost.add(position)
        elif found.verdict == "win":
            along = [position, *(after for _, after in trace(position, " ".join(found.moves)))]
            self._line = found.moves
            self._moves_into_line = {each: count for count, each in enumerate(along)}

    def answer(self, game: Game) -> dict[str, Any] | None:
        if (count := self._moves_into_line.get(game.position)) is not None:
            return {"verdict": "win", "moves": self._line[count:]}
        # The one-card trick may revive a lost game.
        for position, arrived_by in zip(game.positions[::-1], (*game.moves[::-1], ""), strict=True):
            if position in self._lost:
                return {"verdict": "loss"}
            if arrived_by == DRAW_ONE:
                break
        return None


class _Advice:
    """The questions under way, which end with their position, and the proofs about this game."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._questions: defaultdict[str, Question] = defaultdict(Question)
        self.proofs = _Proofs()
        self.hinted_at = 0
        self._uid, self._revision = session.uid, session.revision
        session.listeners.append(self._notice_change)

    def ask(self, task: str, *arguments: Hashable) -> Job:
        submit = partial(self._session.thinker.submit, task, *arguments)
        return self._questions[task].about((self._session.revision, arguments), submit)

    def _notice_change(self) -> None:
        if self._session.revision != self._revision:
            for question in self._questions.values():
                question.cancel()
        if self._session.uid != self._uid:
            self.proofs = _Proofs()
        self._uid, self._revision = self._session.uid, self._session.revision


@action("coach/prepare")
def prepare(session: Session) -> Body:
    """Start the thinker and load the fair player, so that the first hint is quick too."""
    return {"status": session.thinker.submit("hint", Game(0).views).status}


def _known_table(session: Session) -> Position:
    return remember(session.game.views)[-1].table


@action("coach/hint")
def hint(session: Session, revision: int, again: bool = False) -> Body | Waiting:
    """With `again` it only renews the hint that is being followed, and is not counted."""
    if revision != session.revision:
        return CANCELLED
    if (job := session.part(_Advice).ask("hint", session.game.views)).status != "done":
        return Waiting(job)
    if not again:
        _count_hint(session)
    plan = job.answer["plan"]
    return {"status": "done", **job.answer, "plan": plan and plan_json(_known_table(session), plan)}


def _count_hint(session: Session) -> None:
    advice = session.part(_Advice)
    if advice.hinted_at != session.revision:
        advice.hinted_at = session.revision
        # A full disk is no reason to keep a hint back.
        with suppress(StorageError):
            session.count_hint()


@action("coach/chance")
def chance(session: Session, revision: int) -> Body | Waiting:
    if revision != session.revision:
        return CANCELLED
    if (job := session.part(_Advice).ask("chance", session.game.views)).status != "done":
        return Waiting(job)
    return {"status": "done", "chance": job.answer.win, "dollars": job.answer.dollars}


@action("coach/stock")
def stock(session: Session, revision: int) -> Body:
    """The stock and the waste, as far as they have been seen."""
    if revision != session.revision:
        return CANCELLED
    return {"status": "done", "talon": talon_json(session.game.views)}


@action("coach/options")
def options(session: Session, revision: int) -> Body | Waiting:
    """The best few plans, and a table to try an idea on. It counts as a hint."""
    if revision != session.revision:
        return CANCELLED
    if (job := session.part(_Advice).ask("options", session.game.views)).status != "done":
        return Waiting(job)
    _count_hint(session)
    table = _known_table(session)
    plans = [plan_json(table, plan) for plan in job.answer]
    return {"status": "done", "options": plans, "tour": tour_json(table)}


@action("coach/compare")
def compare(session: Session, revision: int, moves: str) -> Body | Waiting:
    if revision != session.revision:
        return CANCELLED
    table = _known_table(session)
    idea = checked_idea(table, moves)
    if (job := session.part(_Advice).ask("compare", session.game.views, idea)).status != "done":
        return Waiting(job)
    found: Comparison = job.answer
    return {
        "status": "done",
        "steps": steps_json(table, idea),
        "grade": found.grade,
        "prospect": {"chance": found.chance.win, "dollars": found.chance.dollars},
        "loss": found.loss._asdict(),
        "reason": found.reason and found.reason._asdict(),
    }


def _explain(advice: _Advice, position: Position, answer: Body) -> Job | None:
    """Add to a verdict, or return the job that is still to be waited for."""
    payout = None
    if answer["verdict"] == "win":
        answer["way"] = steps_json(position, up_to_a_card_move(answer["moves"]))
        payout = payout_of(position, answer["moves"], proved=True)
    elif position.rules.scoring == "vegas":
        if (job := advice.ask("payout", position)).status != "done":
            return job
        payout = job.answer
    if payout and position.rules.scoring == "vegas":
        answer["payout"] = payout._asdict()
    if answer["verdict"] == "loss":
        if (job := advice.ask("knot", position)).status != "done":
            return job
        answer["knot"] = job.answer
    return None


@action("coach/verdict")
def verdict(
    session: Session, revision: int, explain: bool = False, shorten: bool = False
) -> Body | Waiting:
    """With `explain`, a win has the `way` to its next card move, a loss its `knot`, and a Vegas
    game its best `payout`. With `shorten`, a win is the shortest that can be found quickly."""
    if revision != session.revision:
        return CANCELLED
    advice, game = session.part(_Advice), session.game
    if (answer := advice.proofs.answer(game)) is None:
        if (job := advice.ask("solve", game.position)).status != "done":
            return Waiting(job)
        advice.proofs.add(game.position, job.answer)
        answer = advice.proofs.answer(game) or {"verdict": "unknown"}
    if shorten and answer["verdict"] == "win" and not game.won:
        if (job := advice.ask("shorten", game.position)).status != "done":
            return Waiting(job)
        if job.answer.moves and job.answer.length < length_of(game.position, answer["moves"]):
            advice.proofs.add(game.position, job.answer)
            answer["moves"] = job.answer.moves
    if explain and (unfinished := _explain(advice, game.position, answer)):
        return Waiting(unfinished)
    # The mark is saved before the answer leaves. A won game has nothing left to hide.
    if not game.won:
        session.mark_shown()
    return {"status": "done", **answer} if revision == session.revision else CANCELLED

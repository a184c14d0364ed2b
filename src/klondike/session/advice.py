"""Help with the position on the table that goes only by the cards seen, and so marks nothing."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from functools import partial

from klondike.coach.comparison import checked_idea
from klondike.coach.hints import advice_json
from klondike.coach.level_chances import Level
from klondike.coach.sentences import comparison_story
from klondike.engine.position import Position
from klondike.game import Game
from klondike.player.memory import remember
from klondike.player.purposes import Purpose
from klondike.player.wording import money, percent, plan_words, prospect
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.scenes import talon_json, tour_json
from klondike.session.thinking import CANCELLED, Job, Question, Waiting
from klondike.store.database import StorageError


class _Questions:
    """The questions under way, which end with their position."""

    def __init__(self, session: Session) -> None:
        self._session, self._revision = session, session.revision
        self.by_task: defaultdict[str, Question] = defaultdict(Question)
        self.hinted_at = 0
        session.listeners.append(self._cancel_if_moved)

    def _cancel_if_moved(self) -> None:
        if self._session.revision != self._revision:
            for question in self.by_task.values():
                question.cancel()
        self._revision = self._session.revision


def ask(session: Session, task: str, *arguments: Hashable) -> Job:
    """The same job each time, until the position on the table changes."""
    submit = partial(session.thinker.submit, task, *arguments)
    return session.part(_Questions).by_task[task].about((session.revision, arguments), submit)


@action("coach/prepare")
def prepare(session: Session) -> Body:
    """Start the thinker and load the fair player, so that the first hint is quick too."""
    return {"status": session.thinker.submit("hint", Game(0).views).status}


def _known_table(session: Session) -> Position:
    return remember(session.game.views)[-1].table


def _level(session: Session) -> Level:
    return Level(session.label, session.game.view)


@action("coach/hint")
def hint(session: Session, revision: int, again: bool = False) -> Body | Waiting:
    """With `again` it only renews the hint that is being followed, and is not counted."""
    if revision != session.revision:
        return CANCELLED
    if (job := ask(session, "hint", session.game.views)).status != "done":
        return Waiting(job)
    if not again:
        _count_hint(session)
    plan = job.answer and _level(session).plan(job.answer)
    return {"status": "done", "advice": plan and advice_json(_known_table(session), plan)}


def _count_hint(session: Session) -> None:
    questions = session.part(_Questions)
    if questions.hinted_at != session.revision:
        questions.hinted_at = session.revision
        # A full disk is no reason to keep a hint back.
        with suppress(StorageError):
            session.count_hint()


@action("coach/chance")
def chance(session: Session, revision: int) -> Body | Waiting:
    if revision != session.revision:
        return CANCELLED
    if (job := ask(session, "chance", session.game.views)).status != "done":
        return Waiting(job)
    win, dollars = _level(session).chance(job.answer)
    score = None if dollars is None else money(dollars)
    return {"status": "done", "chance": win, "percent": percent(win), "score": score}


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
    if (job := ask(session, "options", session.game.views)).status != "done":
        return Waiting(job)
    _count_hint(session)
    plans = [
        {
            "moves": plan.moves,
            "words": plan_words(plan.steps, Purpose(plan.purpose, plan.cards)),
            "prospect": prospect(plan.chance, plan.dollars),
        }
        for plan in map(_level(session).plan, job.answer)
    ]
    return {"status": "done", "options": plans, "tour": tour_json(_known_table(session))}


@action("coach/compare")
def compare(session: Session, revision: int, moves: str) -> Body | Waiting:
    if revision != session.revision:
        return CANCELLED
    table = _known_table(session)
    idea = checked_idea(table, moves)
    if (job := ask(session, "compare", session.game.views, idea)).status != "done":
        return Waiting(job)
    level, found = _level(session), job.answer
    loss = level.loss(found.best, found.loss)
    story = comparison_story(
        table, idea, found._replace(chance=level.chance(found.chance), loss=loss)
    )
    return {"status": "done", "grade": found.grade, "story": story}

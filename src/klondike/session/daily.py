"""The deal of the day. The date is the player's, which need not be the server's."""

import datetime
from contextlib import suppress
from itertools import groupby

from klondike.coach.daily import daily_rules
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.state import state_json
from klondike.session.thinking import Job, NotYetError, Question, Waiting
from klondike.store import records

_LABEL = "daily:"


def _daily_question(_session: Session) -> Question:
    return Question()


def _job_for(session: Session, date: datetime.date) -> Job:
    return session.part(_daily_question).about(date, lambda: session.thinker.submit("daily", date))


@action("coach/daily")
def find(session: Session, date: datetime.date) -> Body | Waiting:
    job = _job_for(session, date)
    return {"status": "done"} if job.status == "done" else Waiting(job)


@action("coach/daily/play")
def play(session: Session, revision: int, date: datetime.date) -> Body:
    if (job := _job_for(session, date)).status != "done":
        raise NotYetError(f"the deal of {date} has not been found yet", job)
    rules = daily_rules(session.next_rules)
    session.new_game(job.answer, rules, revision, label=f"{_LABEL}{date}")
    return state_json(session)


@action("daily/calendar", reads=True)
def calendar(session: Session, today: datetime.date) -> Body:
    """Each day's result, and the streaks. A day counts whenever its deal was won."""
    with session.database.reading() as db:
        labelled = records.results_by_label(db, _LABEL)
    results = {}
    for text, result in labelled.items():
        # An imported game may have any label.
        with suppress(ValueError):
            if (date := datetime.date.fromisoformat(text)) <= today:
                results[date] = result
    won = sorted(date.toordinal() for date, result in results.items() if result != "tried")
    runs = [[day for _, day in run] for _, run in groupby(enumerate(won), lambda at: at[1] - at[0])]
    now = today.toordinal()
    past = range(min(results, default=today).toordinal(), now)
    missed = len(past) - sum(day in past for day in won)
    latest_run = runs[-1] if runs and runs[-1][-1] >= now - 1 else []
    latest_missed = min(latest_run, default=now) - 1
    return {
        "days": {str(date): result for date, result in results.items()},
        "streak": len(latest_run),
        "longest": max(map(len, runs), default=0),
        "missed": missed,
        "latest_missed": str(datetime.date.fromordinal(latest_missed)) if missed else None,
    }

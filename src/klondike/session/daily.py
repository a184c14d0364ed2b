"""Each day's two deals, and the calendar. The date is the player's, not the server's."""

import datetime
from calendar import monthrange
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby

from klondike.coach.daily import daily_rules, date_in
from klondike.coach.graded import easy_daily_deal
from klondike.engine import codec
from klondike.engine.rules import Rules
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.state import state_json
from klondike.session.thinking import Job, NotYetError, Question, Waiting
from klondike.store import games, history

# A game's label begins with one of these and a colon, which the date follows.
_EASY, _DAILY, _UNCONFIRMED = "easy", "daily", "maybe-daily"
_DAYS_FOR_BRONZE, _DAYS_FOR_SILVER = 7, 15
_DAYS_LOOKED_BACK = 366


def label_for(deal: object, rules: Rules) -> str | None:
    """The label of a deal that came by a link, so that a day's deal counts for its day."""
    if not isinstance(deal, int) or codec.to_key(rules) != codec.to_key(daily_rules(rules)):
        return None
    # The player's today may be the server's tomorrow.
    dates = (datetime.date.today() - datetime.timedelta(n) for n in range(-1, _DAYS_LOOKED_BACK))
    if easy_on := next((date for date in dates if easy_daily_deal(date) == deal), None):
        return f"{_EASY}:{easy_on}"
    return f"{_UNCONFIRMED}:link" if date_in(deal) else None


def _daily_question(_session: Session) -> Question:
    return Question()


def _confirming_question(_session: Session) -> Question:
    return Question()


def _job_for(
    session: Session, date: datetime.date, question: Callable[[Session], Question] = _daily_question
) -> Job:
    return session.part(question).about(date, lambda: session.thinker.submit("daily", date))


@action("coach/daily")
def find(session: Session, date: datetime.date) -> Body | Waiting:
    job = _job_for(session, date)
    return {"status": "done"} if job.status == "done" else Waiting(job)


@action("coach/daily/play")
def play(session: Session, revision: int, date: datetime.date, easy: bool = False) -> Body:
    if easy:
        deal, kind = easy_daily_deal(date), _EASY
    elif (job := _job_for(session, date)).status == "done":
        deal, kind = job.answer, _DAILY
    else:
        raise NotYetError(f"the deal of {date} has not been found yet", job)
    session.new_game(deal, daily_rules(session.next_rules), revision, label=f"{kind}:{date}")
    return state_json(session)


@action("coach/daily/confirm")
def confirm(session: Session) -> Body | Waiting:
    """Only the solver can tell a day's deal from the numbers beside it."""
    with session.database.writing() as db:
        for game in history.labelled(db, _UNCONFIRMED):
            label = None
            if date := date_in(game.number or 0):
                job = _job_for(session, date, _confirming_question)
                if job.status != "done":
                    return Waiting(job)
                label = f"{_DAILY}:{date}" if job.answer == game.number else None
            games.write(db, game._replace(label=label))
    return {"status": "done"}


@action("daily/calendar", reads=True)
def calendar(session: Session, today: datetime.date) -> Body:
    """A day counts whenever either of its deals was won, so a missed one can be made up."""
    days: dict[datetime.date, dict[str, history.DayResult]] = {}
    with session.database.reading() as db:
        unconfirmed = bool(history.labelled(db, _UNCONFIRMED))
        for kind in (_EASY, _DAILY):
            for text, result in history.best_results(db, kind).items():
                # An imported game may have any label.
                with suppress(ValueError):
                    if (date := datetime.date.fromisoformat(text)) <= today:
                        days.setdefault(date, {})[kind] = result
    won = sorted(date for date, results in days.items() if set(results.values()) != {"tried"})
    numbered = enumerate(date.toordinal() for date in won)
    runs = [[day for _, day in run] for _, run in groupby(numbered, lambda at: at[1] - at[0])]
    months = Counter(date.replace(day=1) for date in won)
    return {
        "days": {str(date): results for date, results in days.items()},
        "streak": len(runs[-1]) if runs and runs[-1][-1] >= today.toordinal() - 1 else 0,
        "longest": max(map(len, runs), default=0),
        "months": {str(first): _month(first, months[first]) for first in months},
        "unconfirmed": unconfirmed,
    }


def _month(first: datetime.date, days_won: int) -> Body:
    """Its trophy, and the next one with the days still to win for that."""
    every_day = monthrange(first.year, first.month)[1]
    needed = {"bronze": _DAYS_FOR_BRONZE, "silver": _DAYS_FOR_SILVER, "gold": every_day}
    earned = [trophy for trophy, days in needed.items() if days_won >= days]
    ahead = [(trophy, days - days_won) for trophy, days in needed.items() if days_won < days]
    return {"trophy": earned[-1] if earned else None, "next": ahead[0] if ahead else None}

"""Whether the deals of abandoned games could have been won, filled in while statistics ask."""

from klondike.engine.errors import KlondikeError
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.thinking import Job, Waiting
from klondike.store import games, history

_BATCH = 100


def _jobs_by_uid(_session: Session) -> dict[str, Job]:
    return {}


@action("coach/verdicts")
def judge(session: Session) -> Body | Waiting:
    """Store the verdicts that are ready, ask for more, and say how many games are `left`."""
    jobs = session.part(_jobs_by_uid)
    verdicts = {}
    for uid, job in list(jobs.items()):
        # If the thinker failed, the game is asked about again.
        if (status := job.status) not in ("preparing", "thinking"):
            del jobs[uid]
        if status == "done":
            verdicts[uid] = job.answer.verdict
    with session.database.writing(durable=False) as db:
        history.judge(db, verdicts)
        saves, left = history.unjudged(db, _BATCH)
        for uid in saves.keys() - jobs.keys():
            try:
                start = games.start_of(saves[uid])
            except KlondikeError:
                history.judge(db, {uid: "unknown"})
                left -= 1
            else:
                jobs[uid] = session.thinker.submit("history", start)
    return Waiting([*jobs.values()][-1], {"left": left}) if jobs else {"left": left}

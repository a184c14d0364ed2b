"""The actions that follow up a New Game whose winnable deal had not been found yet."""

from klondike.session.actions import Body, action
from klondike.session.choosing import random_deal
from klondike.session.core import Session
from klondike.session.state import state_json
from klondike.session.thinking import CANCELLED, Waiting


@action("coach/deal")
def progress(session: Session) -> Body | Waiting:
    """How the search for the deal that is owed stands. A page that opens asks this too."""
    rules = session.owed_rules
    if rules is None or (job := session.dealer.next_job(rules, session.settings["deals"])) is None:
        return cancel(session)
    if (status := job.status) in ("preparing", "thinking"):
        return Waiting(job, {"status": status, "found": False})
    if status == "failed" or job.answer is None:
        session.dealer.pass_over(job)
    return {"status": status, "found": job.answer is not None}


@action("coach/deal/take")
def take(session: Session, revision: int, unproved: bool = False) -> Body:
    """With `unproved` any deal will do, since the player will wait no longer."""
    session.new_game(random_deal().number if unproved else None, session.owed_rules, revision)
    return state_json(session)


@action("coach/deal/cancel")
def cancel(session: Session) -> Body:
    session.forget_owed_deal()
    return CANCELLED

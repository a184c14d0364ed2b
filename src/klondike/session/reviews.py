"""The review of the game on the table, or of a stored one."""

from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from klondike.coach.review import USUAL_SECONDS, Review
from klondike.engine import codec
from klondike.engine.notation import COLUMN_NAMES
from klondike.game import Game
from klondike.player.memory import remember
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.lessons import keep_lesson
from klondike.session.state import view_json
from klondike.session.teaching import steps_json, talon_json
from klondike.session.thinking import CANCELLED, Question, Waiting
from klondike.store import games, history, lessons
from klondike.store.database import StorageError

_LONGER_SECONDS = 30


class _Subject(NamedTuple):
    uid: str
    game: Game
    """A copy, as it was before the review marked it."""
    shown: Body
    """The part of the answer that takes no thought."""


class _Reviewing:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.question, self._asked_at = Question(), session.revision
        self._subject: _Subject | None = None
        session.listeners.append(self._cancel_if_moved)

    def subject(self, uid: str) -> _Subject:
        """Kept while it is asked after, since a review is sent again each time that it grows."""
        if self._subject is None or self._subject.uid != uid:
            with self._session.database.reading() as db:
                game, name = _named_game(self._session, db, uid)
            self._subject = _Subject(uid, game, _game_json(game) | {"uid": uid, "game": name})
        self._asked_at = self._session.revision
        return self._subject

    def _cancel_if_moved(self) -> None:
        if self._session.revision != self._asked_at:
            self.question.cancel()
            self._subject = None


def _named_game(session: Session, db: Connection, uid: str) -> tuple[Game, Body]:
    """If the game on the table has been restarted and not played since, its earlier attempt."""
    record = games.read(db, uid)
    on_table = uid == session.uid and bool(session.game.moves or not (record and record.moves))
    game = Game.from_dict(session.game.to_dict()) if on_table else games.load(db, uid)
    outcome = record.outcome if record and record.is_final else "playing"
    return game, {
        "uid": uid,
        "deal": None if game.number is None else str(game.number),
        "rules": codec.to_fields(game.rules),
        "outcome": "restarted" if outcome == "playing" and not on_table else outcome,
        "moves": len(game.moves),
        "updated": record.updated if record and not on_table else None,
    }


def _game_json(game: Game) -> Body:
    return {
        "deal": None if game.number is None else str(game.number),
        "steps": steps_json(game.start, game.moves),
        "views": [view_json(view) for view in game.views],
        "hidden": dict(zip(COLUMN_NAMES, game.start.hidden, strict=False)),
    }


def _review_json(game: Game, found: Review) -> Body:
    positions, memory = game.positions, remember(game.views)
    mistakes = [
        mistake._asdict()
        | {
            "better": steps_json(positions[mistake.move - 1], mistake.better),
            "reason": mistake.reason._asdict(),
            "talon": talon_json(memory[mistake.move - 1].table),
        }
        for mistake in found.mistakes
    ]
    better = steps_json(positions[found.last_winnable or 0], found.better)
    knot_talon = found.knot and talon_json(positions[found.lost_from])
    return found.to_dict() | {"better": better, "mistakes": mistakes, "knot_talon": knot_talon}


@action("coach/review")
def review(
    session: Session, revision: int, uid: str | None = None, longer: bool = False
) -> Body | Waiting:
    """By default, of the game that was abandoned last. While `thinking`, it says what it has."""
    if revision != session.revision:
        return CANCELLED
    with session.database.reading() as db:
        if (uid := uid or history.last_lost(db)) is None:
            return {"status": "done", "finding": "no-game"}
    reviewing = session.part(_Reviewing)
    _, game, shown = reviewing.subject(uid)
    seconds = _LONGER_SECONDS if longer else USUAL_SECONDS
    job = reviewing.question.about(
        (uid, game.moves, seconds),
        lambda: session.thinker.submit("review", game.rules, game.to_dict(), seconds),
    )
    status = job.status
    found = job.answer if status == "done" else job.progress
    if found is None or status not in ("thinking", "done"):
        # The last position was seen in play, so it gives nothing away.
        return Waiting(job, {"status": status, "game": shown["game"], "view": shown["views"][-1]})
    session.mark_shown(uid)
    body = {"status": status, **shown, **_review_json(game, found)}
    if status != "done":
        return Waiting(job, body)
    # A full disk is no reason to keep a review back.
    with suppress(StorageError), session.database.writing(durable=False) as db:
        keep_lesson(db, uid, game, found)
    return body


@action("coach/review/latest")
def latest(session: Session) -> Body:
    """The game to offer, by name, when the one on the table has no moves."""
    with session.database.reading() as db:
        uid = lessons.latest_played(db)
        return {"game": uid and _named_game(session, db, uid)[1]}


@action("coach/review/cancel")
def cancel(session: Session) -> Body:
    session.part(_Reviewing).question.cancel()
    return CANCELLED

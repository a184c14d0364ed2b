"""The review of the game on the table, or of a stored one."""

from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from klondike.coach.commentary import Commentary
from klondike.coach.level_chances import review_at_level
from klondike.coach.review import USUAL_SECONDS, Review
from klondike.engine import codec
from klondike.engine.notation import COLUMN_NAMES
from klondike.game import Game
from klondike.player.memory import remember
from klondike.player.wording import joined, money, words
from klondike.session.actions import Body, action
from klondike.session.advice import ask
from klondike.session.core import Session
from klondike.session.progress import keep_lesson
from klondike.session.scenes import replay_json, talon_json
from klondike.session.state import state_json, view_json
from klondike.session.thinking import CANCELLED, Question, Waiting
from klondike.store import games, lessons
from klondike.store.database import StorageError

_LONGER_SECONDS = 30


class _Subject(NamedTuple):
    uid: str
    earlier: bool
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

    def subject(self, uid: str, earlier: bool) -> _Subject:
        """Kept while it is asked after, since a review is sent again each time that it grows."""
        if self._subject is None or self._subject[:2] != (uid, earlier):
            with self._session.database.reading() as db:
                game, name = _named_game(self._session, db, uid, earlier)
            shown = {
                "game": name,
                "views": [view_json(view) for view in game.views],
                "hidden": dict(zip(COLUMN_NAMES, game.start.hidden, strict=False)),
            }
            self._subject = _Subject(uid, earlier, game, shown)
        self._asked_at = self._session.revision
        return self._subject

    def _cancel_if_moved(self) -> None:
        if self._session.revision != self._asked_at:
            self.question.cancel()
            self._subject = None


def _named_game(
    session: Session, db: Connection, uid: str, earlier: bool = False
) -> tuple[Game, Body]:
    """The game on the table may have been taken back from a longer attempt, which is stored.

    That attempt is meant if it is asked for, or if nothing else has been played since.
    """
    record, moves = games.read(db, uid), session.game.moves
    on_table, has_earlier = uid == session.uid, bool(record and record.restarted)
    if not on_table or has_earlier:
        game = games.load(db, uid)
        on_table &= not earlier and game.moves[: len(moves)] != moves
    if on_table:
        game = Game.from_dict(session.game.to_dict())
    outcome = record.outcome if record and record.is_final else "playing"
    deal = None if game.number is None else str(game.number)
    length = words(
        f"review.game.{'earlier' if outcome == 'playing' and not on_table else outcome}",
        count=len(game.moves),
    )
    name = words("review.own-deal") if deal is None else words("review.deal", deal=deal)
    return game, {
        "uid": uid,
        "deal": deal,
        "label": record and record.label,
        "words": joined([name, length], " · "),
        "rules": codec.to_fields(game.rules),
        "in_play": uid == session.uid and outcome == "playing",
        "has_earlier": on_table and has_earlier,
    }


def _review_json(game: Game, found: Review) -> Body:
    told, memory, best = Commentary(game, found), remember(game.views), found.best_payout
    moments = [told.moment_json(moment) for moment in range(len(memory))]
    for mistake in found.mistakes:
        moments[mistake.move - 1]["talon"] = talon_json(memory[mistake.move - 1].table)
    if found.knot:
        talon = talon_json(game.positions[found.lost_from])
        moments[found.lost_from] |= {"knot": found.knot, "talon": talon}
    title = best and words("coach.payout.line", score=money(best.score))
    return {
        "finding": found.finding,
        "verdicts": found.verdicts,
        "graph": found.dollars or found.chances,
        "headline": told.headline,
        "opening": told.opening,
        "moments": moments,
        "summary": told.summary,
        "payouts": told.payouts,
        "replay": replay_json(game.start, best.moves, title)
        if best and best.moves and title
        else None,
    }


@action("coach/review")
def review(
    session: Session,
    revision: int,
    uid: str,
    longer: bool = False,
    earlier: bool = False,
) -> Body | Waiting:
    """While `thinking`, it says what it has."""
    if revision != session.revision:
        return CANCELLED
    reviewing = session.part(_Reviewing)
    *_, game, shown = reviewing.subject(uid, earlier)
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
    told = _review_json(game, review_at_level(found, game, shown["game"]["label"]))
    body = {"status": status, **shown, **told}
    if status != "done":
        return Waiting(job, body)
    # A full disk is no reason to keep a review back.
    with suppress(StorageError), session.database.writing(durable=False) as db:
        keep_lesson(db, uid, game, found)
    return body


@action("coach/review/back")
def play_on(session: Session, revision: int, uid: str, moves: int, earlier: bool = False) -> Body:
    """Play on from a moment of the reviewed game, even if the table has gone back before it."""
    with session.database.reading() as db:
        wanted = _named_game(session, db, uid, earlier)[0].rewound(moves).moves
    shared = len(wanted)
    while uid == session.uid and session.game.moves[:shared] != wanted[:shared]:
        shared -= 1
    session.go_back(uid, shared, revision)
    if wanted[shared:]:
        session.play(" ".join(wanted[shared:]), autoplay=False)
    return state_json(session)


@action("coach/review/shortest")
def shortest(session: Session, uid: str) -> Body | Waiting:
    """The shortest win that is found of a won game's deal, to watch. It may be the player's own."""
    with session.database.reading() as db:
        game, _ = _named_game(session, db, uid)
    if not game.won:
        return CANCELLED
    if (job := ask(session, "shorten", game.start)).status != "done":
        return Waiting(job)
    moves = min(game.moves, job.answer.moves or game.moves, key=len)
    key = "review.unbeaten" if moves == game.moves else "review.shorter"
    title = words(key, count=len(moves), own=len(game.moves))
    return {"status": "done", "replay": replay_json(game.start, moves, title)}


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

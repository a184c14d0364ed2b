"""What the player's games teach: accuracy over time, kinds of mistake, and the coach's record."""

from collections import Counter
from sqlite3 import Connection

from klondike.coach.assessment import Assessment
from klondike.coach.habits import HABITS
from klondike.coach.puzzles import puzzles_from
from klondike.coach.reasons import FAMILIES
from klondike.coach.review import Review
from klondike.engine.errors import KlondikeError
from klondike.game import Game
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.thinking import Question, Waiting
from klondike.store import games, lessons, notes

PUZZLES = "puzzle"

_HABIT = "habit:"
"""Before a habit's name, among a lesson's faults."""
_MOST_MOVES = 2000
"""A longer game is judged only if its review is asked for."""


def keep_lesson(db: Connection, uid: str, game: Game, found: Assessment | Review) -> None:
    """An assisted game gives puzzles, but says nothing of the player's skill."""
    if not game.assisted and games.read(db, uid):
        faults = tuple(FAMILIES[mistake.reason.kind] for mistake in found.mistakes)
        faults += tuple(_HABIT + mistake.habit for mistake in found.mistakes if mistake.habit)
        lessons.keep(db, uid, lessons.Lesson(found.accuracy, faults, found.coach_wins))
    for puzzle in puzzles_from(game, found.mistakes):
        notes.put(db, PUZZLES, puzzle.key, puzzle.to_dict())


@action("coach/lessons", reads=True)
def progress(session: Session, rules: str = "") -> Body:
    """`rules` is a set's key, or empty for all."""
    with session.database.reading() as db:
        judged = lessons.judged(db, rules or None)
        help_used = lessons.help_used(db, rules or None)
        unjudged = len(lessons.unjudged(db, rules or None))
    rated = [game for game in judged if game.lesson.accuracy is not None]
    faults = Counter(fault for game in judged for fault in game.lesson.faults)
    duels = [game for game in judged if game.lesson.coach_wins is not None]
    habit = max(HABITS, key=lambda each: faults[_HABIT + each])
    times = faults[_HABIT + habit]
    return {
        "habit": {"id": habit, "count": times} if times else None,
        "accuracy": [
            {"game": number, "time": game.time, "value": game.lesson.accuracy}
            for number, game in enumerate(rated, 1)
        ],
        "faults": [each for each in faults.most_common() if each[0] in FAMILIES.values()],
        "versus": {
            "games": len(duels),
            "you": sum(game.won_alone for game in duels),
            "coach": sum(bool(game.lesson.coach_wins) for game in duels),
            "only_you": sum(game.won_alone and not game.lesson.coach_wins for game in duels),
        },
        "help": help_used,
        "unjudged": unjudged,
    }


def _judging(_session: Session) -> Question:
    return Question()


@action("coach/lessons/judge")
def judge(session: Session, rules: str = "") -> Body | Waiting:
    """Go through one more of the latest games. It sees no hidden card, and so marks nothing."""
    with session.database.reading() as db:
        if (uid := next(iter(lessons.unjudged(db, rules or None)), None)) is None:
            return {"status": "done", "judged": False}
        game = _judgeable(db, uid)
    job = game and session.part(_judging).about(
        uid, lambda: session.thinker.submit("assess", game.to_dict())
    )
    if job and job.status != "done":
        return Waiting(job)
    with session.database.writing(durable=False) as db:
        lessons.keep(db, uid, lessons.Lesson())
        if game and job:
            keep_lesson(db, uid, game, job.answer)
    return {"status": "done", "judged": True}


def _judgeable(db: Connection, uid: str) -> Game | None:
    record = games.read(db, uid)
    try:
        return games.load(db, uid) if record and record.moves <= _MOST_MOVES else None
    except KlondikeError:
        return None

"""What the coach has found in played games, and how much help they took."""

import sqlite3
from typing import Any, NamedTuple

from klondike.store import notes

LATEST = 30
"""The coach goes through this many of the latest games unasked."""

_TOPIC, _VERSION = "lesson", 1
_MOST_SHOWN = 500
_FINISHED = """mode = 'counted' AND outcome IN ('won', 'abandoned')
    AND (:rules IS NULL OR rules = :rules)"""


class Lesson(NamedTuple):
    """Of a game as far as it was played without seeing hidden cards."""

    accuracy: float | None = None
    faults: tuple[str, ...] = ()
    """The family of each mistake."""
    coach_wins: bool | None = None


class Judged(NamedTuple):
    time: float
    won_alone: bool
    lesson: Lesson


def keep(db: sqlite3.Connection, uid: str, lesson: Lesson) -> None:
    notes.put(db, _TOPIC, uid, {"version": _VERSION, **lesson._asdict()})


def judged(db: sqlite3.Connection, rules: str | None) -> list[Judged]:
    """The finished games that have a lesson, oldest first."""
    rows = db.execute(
        f"""SELECT games.updated, outcome = 'won' AND NOT assisted, uid
        FROM notes CROSS JOIN games ON key = uid WHERE topic = :topic AND {_FINISHED}
        ORDER BY games.updated DESC LIMIT {_MOST_SHOWN}""",
        {"rules": rules, "topic": _TOPIC},
    ).fetchall()
    return [
        Judged(time, bool(won_alone), _lesson(notes.get(db, _TOPIC, uid)))
        for time, won_alone, uid in reversed(rows)
    ]


def unjudged(db: sqlite3.Connection, rules: str | None) -> list[str]:
    """The uids of those of the latest unassisted games that have no lesson, newest first."""
    rows = db.execute(
        f"""SELECT uid FROM (
            SELECT uid, updated FROM games WHERE {_FINISHED} AND NOT assisted
            ORDER BY updated DESC LIMIT {LATEST}
        ) WHERE NOT EXISTS (SELECT 1 FROM notes WHERE key = uid AND topic = :topic)
        ORDER BY updated DESC""",
        {"rules": rules, "topic": _TOPIC},
    )
    return [uid for (uid,) in rows]


def help_used(db: sqlite3.Connection, rules: str | None) -> dict[str, int]:
    query = f"SELECT count(*), total(hints), total(undos) FROM games WHERE {_FINISHED}"
    games, hints, undos = map(int, db.execute(query, {"rules": rules}).fetchone())
    return {"games": games, "hints": hints, "undos": undos}


def latest_played(db: sqlite3.Connection) -> str | None:
    """The uid of the latest game whose record has moves."""
    query = "SELECT uid FROM games WHERE moves > 0 ORDER BY updated DESC LIMIT 1"
    return next((uid for (uid,) in db.execute(query)), None)


def _lesson(saved: Any) -> Lesson:
    """A note may have come from a file. One that cannot be read teaches nothing."""
    match saved:
        case {
            "version": version,
            "accuracy": None | int() | float() as accuracy,
            "faults": list(faults),
            "coach_wins": None | bool() as coach_wins,
        } if version == _VERSION and 0 <= (accuracy or 0) <= 1:
            return Lesson(accuracy, tuple(map(str, faults)), coach_wins)
    return Lesson()

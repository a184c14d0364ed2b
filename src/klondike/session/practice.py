"""Practice: the puzzles that are due, and the judging of an answer."""

import datetime
from sqlite3 import Connection
from typing import Any

from klondike.coach.comparison import Comparison, checked_idea
from klondike.coach.puzzles import Puzzle, Schedule, starters
from klondike.coach.reasons import reason_for
from klondike.coach.steps import up_to_a_card_move
from klondike.engine import codec
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.lessons import PUZZLES
from klondike.session.teaching import steps_json, tour_json
from klondike.session.thinking import CANCELLED, Question, Waiting
from klondike.store import lessons, notes

_SCHEDULES = "puzzle-schedule"


def _saved(db: Connection) -> dict[str, Any]:
    """By key: the player's own, newest first, and then the starters."""
    own = {note.key: note.value for note in reversed(notes.on_topic(db, PUZZLES))}
    return own | starters()


@action("coach/practice")
def next_puzzle(session: Session, today: datetime.date) -> Body:
    """Missed puzzles whose day has come are posed before new ones."""
    with session.database.reading() as db:
        saved, unjudged = _saved(db), len(lessons.unjudged(db, None))
        kept = {note.key: Schedule.from_dict(note.value) for note in notes.on_topic(db, _SCHEDULES)}
    due = [key for key in saved if kept.get(key, Schedule()).is_due(today)]
    due.sort(key=lambda key: key not in kept)
    later = [each.due for key, each in kept.items() if key in saved and each.due]
    next_day = min((day for day in later if day > today), default=None)
    answer = {
        "puzzle": None,
        "due": 0,
        "next_day": next_day and str(next_day),
        "unjudged": unjudged,
    }
    for skipped, key in enumerate(due):
        if puzzle := Puzzle.from_dict(saved[key]):
            return answer | {"puzzle": _puzzle_json(key, puzzle), "due": len(due) - skipped}
    return answer


def _puzzle_json(key: str, puzzle: Puzzle) -> Body:
    return {
        "id": key,
        "own": key not in starters(),
        "deal": puzzle.deal,
        "rules": codec.to_fields(puzzle.table.rules),
        "played": steps_json(puzzle.table, [puzzle.played])[0],
        "tour": tour_json(puzzle.table),
    }


def _marking(_session: Session) -> Question:
    return Question()


@action("coach/practice/answer")
def answer(session: Session, id: str, today: datetime.date, moves: str = "") -> Body | Waiting:
    """No moves give up. Only the first answer of a day changes when the puzzle comes back."""
    with session.database.reading() as db:
        puzzle = Puzzle.from_dict(starters().get(id) or notes.get(db, PUZZLES, id))
    if puzzle is None:
        return CANCELLED
    table, played, better, loss, _ = puzzle
    idea = checked_idea(table, moves) if moves else ()
    passed, reason = idea == up_to_a_card_move(better), reason_for(table, [played], better)
    if idea and not passed and idea != (played,):
        job = session.part(_marking).about(
            (id, idea), lambda: session.thinker.submit("compare", table, idea, better)
        )
        if job.status != "done":
            return Waiting(job)
        found: Comparison = job.answer
        passed = found.grade != "worse" and found.loss.size < loss.size / 2
        if not passed:
            loss, reason = found.loss, found.reason or reason_for(table, idea, better)

    with session.database.writing() as db:
        schedule = Schedule.from_dict(notes.get(db, _SCHEDULES, id))
        if schedule.is_due(today):
            schedule = schedule.after(passed, today)
            notes.put(db, _SCHEDULES, id, schedule.to_dict())
    return {
        "status": "done",
        "passed": passed,
        "steps": steps_json(table, idea),
        "better": steps_json(table, better),
        "loss": loss._asdict(),
        "reason": reason._asdict(),
        "due": schedule.due and str(schedule.due),
    }

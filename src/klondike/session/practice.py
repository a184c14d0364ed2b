"""Practice: the puzzles that are due, each habit's drill, and the judging of an answer."""

import datetime
from typing import Any

from klondike.coach.comparison import Comparison, checked_idea
from klondike.coach.habits import habit_broken
from klondike.coach.puzzles import Puzzle, Schedule, drills
from klondike.coach.reasons import reason_for
from klondike.coach.sentences import loss_words, moves_words, paragraph
from klondike.engine import codec
from klondike.player.instructions import up_to_a_card_move
from klondike.player.wording import joined, words
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.progress import PUZZLES
from klondike.session.scenes import tour_json
from klondike.session.thinking import CANCELLED, Question, Waiting
from klondike.store import lessons, notes

_SCHEDULES = "puzzle-schedule"


def _drilled() -> dict[str, Any]:
    return {key: saved for drill in drills().values() for key, saved in drill.items()}


@action("coach/practice")
def next_puzzle(session: Session, today: datetime.date) -> Body:
    """Missed puzzles whose day has come, the player's new ones, and the first of each drill."""
    with session.database.reading() as db:
        saved = {note.key: note.value for note in reversed(notes.on_topic(db, PUZZLES))}
        kept = {note.key: Schedule.from_dict(note.value) for note in notes.on_topic(db, _SCHEDULES)}
        unjudged = len(lessons.unjudged(db, None))
    starters = {next(iter(drill)) for drill in drills().values()}
    saved |= {key: each for key, each in _drilled().items() if key in starters or key in kept}
    due = [key for key in saved if kept.get(key, Schedule()).is_due(today)]
    due.sort(key=lambda key: key not in kept)
    later = [each.due for key, each in kept.items() if key in saved and each.due]
    next_day = min((day for day in later if day > today), default=None)
    return _first_of(due, saved) | {"next_day": next_day and str(next_day), "unjudged": unjudged}


@action("coach/practice/drill")
def next_of_drill(_session: Session, habit: str, done: int) -> Body:
    drill = drills().get(habit, {})
    return _first_of([*drill][max(done, 0) :], drill)


def _first_of(keys: list[str], saved: dict[str, Any]) -> Body:
    for skipped, key in enumerate(keys):
        if puzzle := Puzzle.from_dict(saved[key]):
            return {"puzzle": _puzzle_json(key, puzzle, len(keys) - skipped)}
    return {"puzzle": None}


def _puzzle_json(key: str, puzzle: Puzzle, left: int) -> Body:
    own, line = key not in _drilled(), moves_words(puzzle.table, puzzle.played.split())
    game = words("review.deal", deal=puzzle.deal) if puzzle.deal else words("review.own-deal")
    return {
        "id": key,
        "own": own,
        "name": joined([words("practice.left", count=left), game if own else None], " · "),
        "rules": codec.to_fields(puzzle.table.rules),
        "played": puzzle.played.split(),
        "story": [
            paragraph(words("review.played" if own else "practice.tempting", line=line), "bad"),
            paragraph(words("practice.prompt")),
        ],
        "tour": tour_json(puzzle.table),
    }


def _marking(_session: Session) -> Question:
    return Question()


@action("coach/practice/answer")
def answer(session: Session, id: str, today: datetime.date, moves: str = "") -> Body | Waiting:
    """No moves give up. Only the first answer of a day changes when the puzzle comes back."""
    with session.database.reading() as db:
        puzzle = Puzzle.from_dict(_drilled().get(id) or notes.get(db, PUZZLES, id))
    if puzzle is None:
        return CANCELLED
    table, played, better, loss, _ = puzzle
    idea, faulty = checked_idea(table, moves) if moves else (), tuple(played.split())
    if idea and up_to_a_card_move(better) and not up_to_a_card_move(idea):
        story = [paragraph(words("practice.wants-a-move"))]
        return {"status": "done", "outcome": "unanswered", "story": story}
    passed = idea == puzzle.answer
    if idea and not passed and idea != faulty:
        job = session.part(_marking).about(
            (id, idea), lambda: session.thinker.submit("compare", table, idea, better)
        )
        if job.status != "done":
            return Waiting(job)
        found: Comparison = job.answer
        passed = found.grade == "as-good" or (
            found.grade == "close" and found.loss.size < loss.size / 2
        )
        if not passed:
            faulty, loss = idea, found.loss

    with session.database.writing() as db:
        schedule = Schedule.from_dict(notes.get(db, _SCHEDULES, id))
        if schedule.is_due(today):
            schedule = schedule.after(passed, today)
            notes.put(db, _SCHEDULES, id, schedule.to_dict())
    right = idea if passed and idea != puzzle.answer else better
    cost = words("practice.cost", line=moves_words(table, faulty), loss=loss_words(loss))
    return {
        "status": "done",
        "outcome": "passed" if passed else "missed" if idea else "shown",
        "story": [
            paragraph(words("review.better", line=moves_words(table, right)), "good"),
            paragraph(joined([cost, reason_for(table, faulty, better).words]), "bad"),
        ],
        "lines": {"bad": faulty, "good": right},
        "habit": habit_broken(table, faulty, better),
        "due": schedule.due and str(schedule.due),
    }

"""The session's end of the site's thinker. The page passes its orders on to the coach's worker."""

import itertools
import pickle
from collections.abc import Callable
from typing import Any

# Whose turn comes first. See web/site/jobs.js.
_AWAITED, _AHEAD_OF_TIME = 1, 2
_FIXED_RANKS = {"hint": 0, "history": 3}


class Job:
    def __init__(self, thinker: "Thinker", number: int, rank: int) -> None:
        self.number, self.rank = number, rank
        self.answer: Any = None
        self.progress: Any = None
        self.ending: str | None = None
        self._thinker = thinker

    @property
    def status(self) -> str:
        return self.ending or ("thinking" if self._thinker.is_ready else "preparing")

    def cancel(self) -> None:
        if self._thinker.jobs.pop(self.number, None):
            self.ending = "cancelled"
            self._thinker.order({"verb": "cancel", "number": self.number})

    def hurry(self) -> None:
        """The player is now waiting for this one."""
        if self.rank == _AHEAD_OF_TIME:
            self.rank = _AWAITED
            self._thinker.order({"verb": "rank", "number": self.number, "rank": self.rank})

    def wait(self, seconds: float | None) -> str:
        """A worker that waited would hear nothing, so web/site/workers/table.js waits instead."""
        return self.status


class Thinker:
    def __init__(self, order: Callable[[dict[str, object]], None]) -> None:
        self.order = order
        self.is_ready = False
        self.jobs: dict[int, Job] = {}
        """Those that have not ended."""
        self._numbers = itertools.count(1)

    def submit(self, task: str, *arguments: Any) -> Job:
        job = Job(self, next(self._numbers), _FIXED_RANKS.get(task, _AHEAD_OF_TIME))
        self.jobs[job.number] = job
        details = {"task": task, "rank": job.rank, "question": pickle.dumps(arguments)}
        self.order({"verb": "submit", "number": job.number, **details})
        return job

    def hear(self, number: int | None, status: str, value: Any) -> None:
        """News of a job, or with no number of the coach's worker itself."""
        if number is None:
            self.is_ready = status == "ready"
        elif status == "progress" and (job := self.jobs.get(number)):
            job.progress = pickle.loads(value.to_bytes())
        elif job := self.jobs.pop(number, None):
            failure = f"the coach could not answer: {value}" if status == "failed" else None
            job.answer, job.ending = failure or pickle.loads(value.to_bytes()), status

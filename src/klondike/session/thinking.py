"""The background thinker as the session sees it: a process, or on the site a Web Worker."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, Protocol

from klondike.coach.errors import ThinkingError
from klondike.engine.errors import KlondikeError

CANCELLED = {"status": "cancelled"}


class Job(Protocol):
    answer: Any
    """Once it is `done`, what the task returned. If it has `failed`, why."""
    progress: Any

    @property
    def status(self) -> str:
        """`preparing` or `thinking`, and then `done`, `cancelled` or `failed`."""

    def cancel(self) -> None: ...

    def wait(self, seconds: float | None) -> str:
        """For adapters that can block. No action waits."""


class Thinker(Protocol):
    def submit(self, task: str, *arguments: Any) -> Job:
        """Start one of `coach.tasks.TASKS`."""


class Waiting(NamedTuple):
    """What an action returns for now, if it will know more once this job ends."""

    job: Job
    body: dict[str, Any] | None = None
    """By default, the job's status."""


class NotYetError(KlondikeError):
    """A change that cannot be made until this job ends."""

    def __init__(self, message: str, job: Job) -> None:
        super().__init__(message)
        self.job = job


class Question:
    """Keeps one job going while it is asked after again and again. A new subject cancels it."""

    def __init__(self) -> None:
        self._subject: Hashable = None
        self._job: Job | None = None

    def about(self, subject: Hashable, submit: Callable[[], Job]) -> Job:
        """A failure is raised once, and the next asking tries again."""
        if self._job is None or subject != self._subject or self._job.status == "cancelled":
            self.cancel()
            self._subject, self._job = subject, submit()
        if (job := self._job).status == "failed":
            self._job = None
            raise ThinkingError(job.answer)
        return job

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

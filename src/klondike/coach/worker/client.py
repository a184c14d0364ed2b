"""The game's end of the worker. Nothing here waits for the process, except `Job.wait`."""

import itertools
import queue
import threading
from contextlib import suppress
from typing import Any, Literal

from klondike.coach.errors import ThinkingError
from klondike.coach.worker import stamp
from klondike.coach.worker.child import Child, Connection, start_child

Status = Literal["preparing", "thinking", "done", "cancelled", "failed"]

_MOST_ATTEMPTS = 2


class Job:
    """One question to the worker. `answer` holds its value once `status` is `done`."""

    def __init__(self, worker: "Worker", number: int, task: str, arguments: tuple[Any, ...]):
        self.number, self.task, self.arguments = number, task, arguments
        self.answer: Any = None
        self.progress: Any = None
        """The latest value that the task has reported."""
        self.attempts = 0
        self._worker = worker
        self._ending: Status | None = None
        self._news = threading.Condition()

    @property
    def status(self) -> Status:
        return self._ending or ("preparing" if self._worker.is_preparing(self.task) else "thinking")

    def wait(self, seconds: float | None) -> Status:
        """The status once the job ends or reports, or after that long. A failure is raised."""
        with self._news:
            if not self._ending:
                self._news.wait(seconds)
        if (status := self.status) == "failed":
            raise ThinkingError(self.answer)
        return status

    def cancel(self) -> None:
        self._worker.cancel(self)

    def advance(self, progress: Any) -> None:
        with self._news:
            self.progress = progress
            self._news.notify_all()

    def end(self, status: Status, answer: Any = None) -> None:
        with self._news:
            self.answer, self._ending = answer, status
            self._news.notify_all()


class Worker:
    """The process starts with the first job, and again after it has died. It ends with ours."""

    def __init__(self, tasks_module: str = "klondike.coach.tasks") -> None:
        self.pid: int | None = None
        self._tasks_module = tasks_module
        self._lock = threading.Lock()
        self._numbers = itertools.count()
        self._jobs: dict[int, Job] = {}
        self._outbox: queue.SimpleQueue[object] | None = None
        self._preparing: frozenset[str] | None = None
        self._compiler: Child | None = None
        self._closed = False

    def submit(self, task: str, *arguments: Any) -> Job:
        """Run one of the module's `TASKS`. Jobs of one task take turns, and wait for no other."""
        with self._lock:
            job = Job(self, next(self._numbers), task, arguments)
            self._send(job)
        return job

    def cancel(self, job: Job) -> None:
        with self._lock:
            if self._jobs.pop(job.number, None) and self._outbox:
                job.end("cancelled")
                self._outbox.put((job.number, None, ()))

    def is_preparing(self, task: str) -> bool:
        preparing = self._preparing
        return preparing is None or task in preparing

    def compile_ahead(self) -> None:
        """Compile the kernels at the lowest priority, unless an earlier launch has. No wait."""
        threading.Thread(target=self._run_compiler, daemon=True).start()

    def close(self) -> None:
        """Drop every job and let the processes end."""
        for job in list(self._jobs.values()):
            job.cancel()
        with self._lock:
            self._closed = True
            if self._outbox:
                self._outbox.put(None)
            if self._compiler:
                with suppress(OSError):
                    self._compiler.connection.send(None)

    def _send(self, job: Job) -> None:
        if self._outbox is None:
            self._outbox = queue.SimpleQueue()
            threading.Thread(target=self._run_process, args=(self._outbox,), daemon=True).start()
        job.attempts += 1
        self._jobs[job.number] = job
        self._outbox.put((job.number, job.task, job.arguments))

    def _run_process(self, outbox: "queue.SimpleQueue[object]") -> None:
        cause = "its process died, perhaps for lack of memory"
        try:
            self._converse(start_child(f"{__package__}.process", "low", self._tasks_module), outbox)
        except OSError as error:
            cause = error.strerror or cause
        with self._lock:
            unanswered, self._jobs = self._jobs, {}
            self.pid = self._outbox = self._preparing = None
            for job in unanswered.values():
                if job.attempts < _MOST_ATTEMPTS:
                    self._send(job)
                else:
                    job.end("failed", f"the coach could not answer: {cause}")

    def _converse(self, child: Child, outbox: "queue.SimpleQueue[object]") -> None:
        """Pass requests and replies until the process ends."""
        with child.process, child.connection:
            self.pid = child.process.pid
            # A process that is still starting reads nothing, so sending may block.
            writer = threading.Thread(target=_write, args=(outbox, child.connection), daemon=True)
            writer.start()
            with suppress(EOFError, OSError):
                while True:
                    self._receive(*child.connection.recv())
            child.process.kill()
            outbox.put(None)
            writer.join()

    def _receive(self, number: int, kind: Status | Literal["progress"], value: Any) -> None:
        with self._lock:
            if kind == "preparing":
                self._preparing = value
            elif number not in self._jobs:
                return
            elif kind == "progress":
                self._jobs[number].advance(value)
            else:
                self._jobs.pop(number).end(kind, value)

    def _run_compiler(self) -> None:
        if stamp.is_done():
            return
        with suppress(EOFError, OSError):
            with self._lock:
                if self._closed or self._compiler:
                    return
                self._compiler = compiler = start_child(f"{__package__}.compiler", "lowest")
            with compiler.process:
                compiler.connection.recv()
                self._use_compiled_hints()

    def _use_compiled_hints(self) -> None:
        """A process that is compiling the same for a waiting hint gives way to one that loads it.

        It never just waits for the compiler, which a busy computer may starve.
        """
        with self._lock:
            if self._outbox and self._preparing and "hint" in self._preparing:
                for job in self._jobs.values():
                    job.attempts = 0
                self._outbox.put(None)


def _write(outbox: "queue.SimpleQueue[object]", connection: Connection) -> None:
    # If the process has died, the thread that reads from it sees to the jobs.
    with suppress(OSError):
        try:
            while (request := outbox.get()) is not None:
                connection.send(request)
        finally:
            connection.send(None)

"""The coach's end of the site's thinker. It runs in a worker of its own, one job at a time."""

import pickle
import time
import traceback
from collections.abc import Callable
from typing import Any

from klondike.engine.errors import KlondikeError
from klondike.kernels.wasm.calling import stand_in

stand_in()

from klondike.coach.tasks import TASKS  # noqa: E402

URGENT = "hint"
# Asking the page whether to stop takes about a millisecond.
_SECONDS_BETWEEN_ASKING = 0.02

_loaded: set[Callable[[], object]] = set()


class _Stop:
    """A task's `cancelled`. Once true, it stays so."""

    def __init__(self, is_revoked: Callable[[], bool]) -> None:
        self.stopped = False
        self._is_revoked = is_revoked
        self._asked = time.monotonic()

    def __call__(self) -> bool:
        if not self.stopped and time.monotonic() - self._asked > _SECONDS_BETWEEN_ASKING:
            self.stopped = self._is_revoked()
            self._asked = time.monotonic()
        return self.stopped


def answer(
    name: str, question: Any, is_revoked: Callable[[], bool], say: Callable[[str, object], None]
) -> None:
    """Run a task. The last that is said is "done", "stopped" or "failed"."""
    stop = _Stop(is_revoked)
    try:
        task, arguments = TASKS[name], pickle.loads(question.to_bytes())
        for loader in task.needs(*arguments):
            if loader not in _loaded and not stop():
                loader()
                _loaded.add(loader)
        options: dict[str, object] = {} if name == URGENT else {"cancelled": stop}
        if task.reports:
            options["report"] = lambda progress: say("progress", pickle.dumps(progress))
        value = None if stop.stopped else pickle.dumps(task.run(*arguments, **options))
    except Exception as error:
        if not isinstance(error, KlondikeError | MemoryError):
            traceback.print_exc()
        say("stopped" if stop.stopped else "failed", repr(error))
    else:
        say("stopped" if stop.stopped else "done", value)

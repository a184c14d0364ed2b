"""Spreading a stream of work over processes, keeping its order.

`Executor.map` reads all of its input first, and `Pool.imap` waits for ever on a worker that died.
joblib answers nothing until its first batches have been read from a pipe.
"""

import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import TypeVar

from klondike.engine.errors import KlondikeError

Item = TypeVar("Item")
Result = TypeVar("Result")

# One slow batch must not idle the other workers, yet memory must not grow with the input.
_LOOKAHEAD_PER_JOB = 512
# Windows waits on 63 handles at most, and the pool needs two of them.
_MOST_JOBS_ON_WINDOWS = 61
_DIED = "a worker process died, perhaps for lack of memory"
_SCRIPTS_RUN_AGAIN = 'A script that uses jobs must do so under `if __name__ == "__main__":`'


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int, batch: int = 1
) -> Iterator[Result]:
    """As `map`, over `jobs` processes that get `batch` items at a time. All of it must pickle.

    Bad input, met by `items` or by the function, is raised after the results before it.
    """
    if jobs == 1:
        yield from map(function, items)
        return
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    pending: queue.Queue[Future[tuple[list[Result], Exception | None]] | BaseException | None]
    pending = queue.Queue(_LOOKAHEAD_PER_JOB * jobs)
    others = set(multiprocessing.active_children())
    # A fork starts with the kernels loaded, but is safe only before any thread has started.
    forks = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if forks else "spawn")
    pool = ProcessPoolExecutor(jobs, context, _start_worker)
    pool.submit(int)

    def submit_all() -> None:
        try:
            while True:
                some, error = _collect(islice(remaining, batch))
                pending.put(pool.submit(run_batch, function, some))
                if error or len(some) < batch:
                    return pending.put(error)
        except BaseException as failure:
            pending.put(failure)

    remaining = iter(items)
    # Reading may block on a pipe, and finished results should not wait for it.
    submitter = threading.Thread(target=submit_all, daemon=True)
    submitter.start()
    try:
        while (future := pending.get()) is not None:
            if isinstance(future, BaseException):
                raise future
            results, error = future.result()
            yield from results
            if error:
                raise error
        # With no thread left behind, the next pool can fork too.
        submitter.join()
        pool.shutdown()
    except BrokenProcessPool:
        raise KlondikeError(_DIED if forks else f"{_DIED}. {_SCRIPTS_RUN_AGAIN}") from None
    finally:
        workers = set(multiprocessing.active_children()) - others
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.kill()


def _collect(items: Iterable[Item]) -> tuple[list[Item], Exception | None]:
    """The items up to the first error, and that error."""
    collected: list[Item] = []
    try:
        collected.extend(items)
    except (KlondikeError, OSError) as error:
        return collected, error
    return collected, None


def run_batch(
    function: Callable[[Item], Result], items: Iterable[Item]
) -> tuple[list[Result], Exception | None]:
    """The results up to the first bad input, and its error."""
    return _collect(map(function, items))


def _start_worker() -> None:
    # The parent handles Ctrl+C, and a worker does not outlive it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

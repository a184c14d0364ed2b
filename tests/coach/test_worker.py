import os
import signal
import subprocess
import sys
import threading
from contextlib import closing
from multiprocessing import Pipe
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from klondike import Position
from klondike.coach.errors import ThinkingError
from klondike.coach.worker import Worker, client, stamp
from klondike.coach.worker.child import Child
from tests.odds.processes import wait_until

TOYS = "tests.coach.toy_tasks"
ENDLESS = -1
SCRIPT = f"""
import os, signal
from klondike.coach.worker import Worker
print("the script runs", flush=True)
worker = Worker("{TOYS}")
worker.submit("search", {ENDLESS}).wait(120)
first = worker.pid
if os.name == "posix":
    signal.signal(signal.SIGINT, lambda *_: None)
    os.killpg(0, signal.SIGINT)
print(worker.submit("echo", 1).wait(120), worker.pid == first, flush=True)
os._exit(0)
"""


@pytest.fixture
def toys_importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)


@pytest.fixture
def worker(toys_importable):
    with closing(Worker(TOYS)) as worker:
        yield worker


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return tmp_path


def test_the_real_tasks_are_answered():
    with closing(Worker()) as worker:
        job = worker.submit("solve", Position.deal(1_000_002))
        assert (job.wait(600), job.answer.verdict) == ("done", "win")


def test_a_cancelled_search_makes_way_for_the_next(worker):
    endless, short = worker.submit("search", ENDLESS), worker.submit("search", 3)
    wait_until(lambda: endless.progress)
    assert short.progress is None
    endless.cancel()
    wait_until(lambda: short.status == "done", seconds=60)
    assert (endless.status, short.progress, short.answer) == ("cancelled", 3, 3)


def test_waiting_ends_with_new_progress_and_other_tasks_go_on(worker):
    endless = worker.submit("search", ENDLESS)
    assert endless.wait(None) in ("preparing", "thinking")
    earlier = endless.progress
    endless.wait(None)
    assert endless.progress > earlier
    echo = worker.submit("echo", bytes(1_000_000))
    assert (echo.wait(120), len(echo.answer)) == ("done", 1_000_000)


def test_a_process_that_died_is_replaced(worker):
    worker.submit("echo", 1).wait(120)
    os.kill(worker.pid, signal.SIGTERM)
    assert worker.submit("echo", 2).wait(120) == "done"


@pytest.mark.parametrize(("task", "cause"), [("fail", "no such position"), ("die", "process died")])
def test_a_failure_is_reported(worker, task, cause):
    with pytest.raises(ThinkingError, match=cause):
        worker.submit(task).wait(120)


def test_it_runs_no_script_again_ignores_ctrl_c_and_ends_with_its_parent(tmp_path, toys_importable):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    # The worker shares standard error, so this returns only when the worker has ended too.
    run = subprocess.run(
        [sys.executable, script], capture_output=True, timeout=120, start_new_session=True
    )
    assert (run.stdout.splitlines(), run.stderr) == ([b"the script runs", b"done True"], b"")


def test_only_a_first_launch_compiles_ahead(cache, monkeypatch):
    started = MagicMock()
    monkeypatch.setattr(client, "start_child", started)
    monkeypatch.setattr(threading.Thread, "start", threading.Thread.run)
    Worker().compile_ahead()
    stamp.mark_done()
    Worker().compile_ahead()
    started.assert_called_once_with("klondike.coach.worker.compiler", "lowest")
    monkeypatch.setattr(stamp, "version", lambda _name: "a later Numba")
    assert not stamp.is_done()


def test_a_waiting_hint_uses_what_the_compiler_has_finished(worker, cache, monkeypatch):
    hint = worker.submit("hint")
    wait_until(lambda: (cache / "compiling").exists() and worker._preparing)
    ours, theirs = Pipe()
    with monkeypatch.context() as patch:
        patch.setattr(client, "start_child", lambda *_: Child(MagicMock(), ours))
        worker.compile_ahead()
        wait_until(lambda: worker._compiler)
    (cache / "kernel").touch()
    theirs.send("hints are compiled")
    assert hint.wait(60) == "done"

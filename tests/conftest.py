import signal
import time
from contextlib import ExitStack, closing

import pytest

from klondike.coach.worker import Worker
from klondike.session import Session
from klondike.store import settings
from klondike.store.database import Database

# A shell's background job ignores Ctrl+C, and so would every command that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def earlier_defaults(monkeypatch):
    """Most tests are of draw three and any deal."""
    for name, value in settings.EARLIER_DEFAULTS.items():
        monkeypatch.setitem(settings.DEFAULTS, name, value)


@pytest.fixture(scope="session")
def worker():
    """One for all tests. Its process starts with the first question."""
    with closing(Worker()) as started:
        yield started


@pytest.fixture
def launch(worker):
    """Opens a session on a folder."""
    with ExitStack() as stack:
        yield lambda folder: Session(stack.enter_context(closing(Database(folder))), worker)


@pytest.fixture
def session(launch, tmp_path):
    return launch(tmp_path / "home")


@pytest.fixture
def relaunch(launch, session):
    """Opens another session on the same saves, as a second or later launch does."""
    return lambda: launch(session.database.path.parent)


@pytest.fixture
def elsewhere(launch, tmp_path):
    """A session on another computer."""
    return launch(tmp_path / "elsewhere")


@pytest.fixture
def wait(monkeypatch):
    """Lets seconds pass on the wall clock."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)

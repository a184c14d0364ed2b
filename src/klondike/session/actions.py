"""The one table of named actions, and how each outcome of one is put to the front end."""

import pkgutil
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from klondike.coach.errors import ThinkingError
from klondike.engine.errors import IllegalMoveError, InvalidDealError, KlondikeError, quoted
from klondike.session import arguments
from klondike.session.core import Session
from klondike.session.stored_game import StaleError
from klondike.session.thinking import CANCELLED, Job, NotYetError, Waiting
from klondike.store.database import RepairedError, StorageError

PATIENCE = 0.3
"""How long an adapter waits for a reply's pending job, before it calls `respond_again`."""

Body = dict[str, Any]
Function = TypeVar("Function", bound=Callable[..., object])


class Download(NamedTuple):
    name: str
    media_type: str
    content: bytes


class Reply(NamedTuple):
    status: int
    """As in HTTP. From 400 on, `body` has an `error` code and a `message`."""
    body: Body | Download
    pending: Job | None = None


class RefusalError(KlondikeError):
    """A refusal with a code of its own, and details from which a front end can word it."""

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(message)
        self.code, self.details = code, details


class Action(NamedTuple):
    run: Callable[..., Any]
    reads: bool
    locks: bool


_ACTIONS: dict[str, Action] = {}
_ERRORS = (
    (StaleError, 409, "stale"),
    (StorageError, 507, "storage"),
    (NotYetError, 503, "dealing"),
    (IllegalMoveError, 422, "illegal"),
    (InvalidDealError, 422, "deal"),
    (ThinkingError, 503, "coach"),
    (KlondikeError, 422, "invalid"),
)


def action(name: str, *, reads: bool = False, locks: bool = True) -> Callable[[Function], Function]:
    """Name a function of the session and of annotated arguments.

    It returns JSON data, a `Download` or `Waiting`. One that only `reads` is a GET on the server.
    Actions take turns under the session's lock, but for those that read and those that say not to.
    """

    def add(function: Function) -> Function:
        _ACTIONS[name] = Action(function, reads, locks and not reads)
        return function

    return add


@cache
def table() -> Mapping[str, Action]:
    """Any module of this package may add actions."""
    package = import_module(__package__)
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{__package__}.{module.name}")
    return _ACTIONS


def respond(session: Session, name: str, given: Mapping[str, Any]) -> Reply:
    """Carry out an action. It never waits, and a refusal is a reply too."""
    try:
        try:
            result = _run(session, name, given)
        except RepairedError:
            session.refresh()
            result = _run(session, name, given)
    except KlondikeError as error:
        return refusal(error)
    if isinstance(result, Waiting):
        return Reply(200, result.body or {"status": result.job.status}, result.job)
    return Reply(200, result)


def respond_again(session: Session, name: str, given: Mapping[str, Any], first: Reply) -> Reply:
    """After waiting for `first.pending`. A question that was cancelled meanwhile stays so."""
    if first.status == 200 and first.pending and first.pending.status == "cancelled":
        return Reply(200, CANCELLED)
    return respond(session, name, given)


def refusal(error: KlondikeError) -> Reply:
    status, code = next((status, code) for kind, status, code in _ERRORS if isinstance(error, kind))
    body = {"error": code, "message": str(error)}
    if isinstance(error, RefusalError):
        return Reply(status, body | {"error": error.code} | error.details)
    return Reply(status, body, error.job if isinstance(error, NotYetError) else None)


def _run(session: Session, name: str, given: Mapping[str, Any]) -> Any:
    if (found := table().get(name)) is None:
        raise KlondikeError(f"there is no action {quoted(name)}")
    values = arguments.checked(found.run, given)
    with session.lock if found.locks else nullcontext():
        return found.run(session, **values)

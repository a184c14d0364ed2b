"""The actions that play the game. Each answers with the whole state, after saving it."""

import re
from collections.abc import Callable
from typing import Any

from klondike.engine.errors import KlondikeError, quoted
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.state import state_json

_SOURCE = re.compile(r"w|[1-9]|f[1-8]")
_PLAIN_CHANGES: dict[str, Callable[[Session, int], None]] = {
    "undo": Session.undo,
    "redo": Session.redo,
    "restart": Session.restart,
    "home": Session.send_all_home,
    "finish": Session.finish,
}


def _add(name: str, change: Callable[[Session, int], None]) -> None:
    @action(f"game/{name}")
    def run(session: Session, revision: int) -> Body:
        change(session, revision)
        return state_json(session)


for _name, _change in _PLAIN_CHANGES.items():
    _add(_name, _change)


@action("state", reads=True)
def state(session: Session) -> Body:
    session.refresh()
    return state_json(session)


@action("tick")
def tick(session: Session, watching: bool) -> Body:
    session.tick(watching=watching)
    return state_json(session)


@action("settings")
def change_settings(session: Session, changes: dict[str, Any]) -> Body:
    session.change_settings(changes)
    return state_json(session)


@action("game/play")
def play(session: Session, revision: int, moves: str, autoplay: bool = True) -> Body:
    session.play(moves, revision, autoplay=autoplay)
    return state_json(session)


@action("game/click")
def click(session: Session, revision: int, source: str, size: int) -> Body:
    if not _SOURCE.fullmatch(source) or size < 1:
        raise KlondikeError(f"source {quoted(source)} and size {size} name no cards")
    session.send_to_best_place(source, size, revision)
    return state_json(session)


@action("game/new")
def new_game(session: Session, revision: int, deal: str | None = None) -> Body:
    session.new_game(deal, revision=revision)
    return state_json(session)


@action("game/back")
def go_back(session: Session, revision: int, uid: str, moves: int) -> Body:
    session.go_back(uid, moves, revision)
    return state_json(session)


@action("game/close-win")
def close_win(session: Session, revision: int | None = None) -> Body:
    session.close_win(revision)
    return state_json(session)


@action("game/reset-balance")
def reset_balance(session: Session, revision: int | None = None) -> Body:
    session.reset_balance(revision)
    return state_json(session)

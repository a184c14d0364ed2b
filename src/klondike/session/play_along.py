"""Play along: the actions on a game with real cards, which is stored apart from the table's."""

from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from klondike.coach.hints import advice_json
from klondike.engine import codec
from klondike.engine.errors import InvalidPositionError, KlondikeError
from klondike.engine.stuck import is_stuck
from klondike.engine.unknown import piles_of
from klondike.session.actions import Body, RefusalError, action
from klondike.session.core import Session
from klondike.session.draft_position import DraftPosition, blank
from klondike.session.editor import cards_left, chosen_rules
from klondike.session.links import fault_json
from klondike.session.real_game import VERSION, RealGame
from klondike.session.state import view_json
from klondike.session.stored_game import StaleError
from klondike.session.thinking import CANCELLED, Question, Waiting
from klondike.store import notes

_TOPIC, _KEY = "along", "game"


@action("along/state", reads=True)
def state(session: Session) -> Body:
    with session.database.reading() as db:
        return _shown(_load(session, db))


@action("along/start")
def start(
    session: Session,
    stamp: int,
    rules: dict[str, Any] | None = None,
    draft: dict[str, Any] | None = None,
) -> Body:
    """From a fresh deal, or from the editor's position."""
    with session.database.writing() as db:
        _load(session, db, stamp)
        if draft:
            return _saved(db, RealGame(DraftPosition.from_json(draft).position))
        return _saved(db, RealGame(blank(chosen_rules(session, rules))))


@action("along/rules")
def change_rules(session: Session, stamp: int, rules: dict[str, Any]) -> Body:
    """Before the first move. The cards entered so far stay, if the pack does."""
    with session.database.writing() as db:
        game = _load(session, db, stamp)
        if game.has_moved:
            raise KlondikeError("the rules cannot change once a move has been made")
        wanted = codec.from_fields(rules, game.start.rules)
        entries = game.entries if wanted.layout.pack == game.start.rules.layout.pack else []
        return _saved(db, RealGame(DraftPosition.of(game.start).under(wanted).position, entries))


@action("along/enter")
def enter(session: Session, stamp: int, entry: str) -> Body:
    """Moves, a card's name or another name for a card, as `RealGame` takes them."""
    with session.database.writing() as db:
        game = _load(session, db, stamp)
        try:
            game.enter(entry)
        except InvalidPositionError as error:
            raise RefusalError("deal", str(error), **fault_json(error)) from None
        return _saved(db, game)


@action("along/undo")
def undo(session: Session, stamp: int) -> Body:
    with session.database.writing() as db:
        return _saved(db, _load(session, db, stamp).without_last_entry())


@action("coach/along")
def hint(session: Session, stamp: int) -> Body | Waiting:
    with session.database.reading() as db:
        game = _load(session, db)
    if stamp != game.stamp or game.awaited:
        return CANCELLED
    job = session.part(_question).about(stamp, lambda: session.thinker.submit("hint", game.views))
    if job.status != "done":
        return Waiting(job)
    advice = job.answer and advice_json(game.position, job.answer, real_cards=True)
    return {"status": "done", "advice": advice}


def _question(_session: Session) -> Question:
    return Question()


def _load(session: Session, db: Connection, stamp: int | None = None) -> RealGame:
    """The stored game, as far as it can be read, or else a fresh deal."""
    game, stored = RealGame(blank(session.next_rules)), notes.get(db, _TOPIC, _KEY)
    with suppress(KlondikeError, KeyError, TypeError, AttributeError):
        if stored["version"] in (1, VERSION):
            game = RealGame(DraftPosition.from_json(stored["start"]).position)
            for entry in stored["entries"]:
                game.enter(entry)
            game.undone = [str(entry) for entry in stored.get("undone", ())]
    if stamp not in (None, game.stamp):
        raise StaleError("the game has moved on in another window")
    return game


def _saved(db: Connection, game: RealGame) -> Body:
    notes.put(db, _TOPIC, _KEY, game.to_json())
    return _shown(game)


def _shown(game: RealGame) -> Body:
    position, awaited = game.position, game.awaited
    return {
        "stamp": game.stamp,
        "rules": codec.to_fields(position.rules),
        "view": view_json(position.view),
        "piles": piles_of(position),
        "left": cards_left(position),
        "awaited": awaited._asdict() if awaited else None,
        "may_skip": game.may_skip,
        "legal": () if awaited else position.legal_moves,
        "won": position.won,
        "stuck": not awaited and is_stuck(position),
        "has_moved": game.has_moved,
        "can_undo": bool(game.entries),
        "redo": game.undone[-1] if game.undone else None,
    }

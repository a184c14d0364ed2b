"""Play along: a game with real cards or in another app, whose cards are named as they turn up."""

import json
import zlib
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from klondike.engine import codec
from klondike.engine.cards import UNKNOWN
from klondike.engine.errors import IllegalMoveError, KlondikeError, quoted
from klondike.engine.moves import apply
from klondike.engine.notation import COLUMN_NAMES, WASTE, parse_move, pile_index, split_moves
from klondike.engine.position import Position
from klondike.engine.possible import check_position
from klondike.engine.stuck import is_stuck
from klondike.engine.unknown import unnamed_cards, unnamed_tops
from klondike.engine.view import View
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.drafts import Draft, Slot, blank
from klondike.session.editor import cards_left, chosen_rules
from klondike.session.state import view_json
from klondike.session.stored_game import StaleError
from klondike.session.teaching import plan_json
from klondike.session.thinking import CANCELLED, Question, Waiting
from klondike.store import notes

VERSION = 1
_TOPIC, _KEY = "along", "game"
_NAMED = "="
_MOST_ENTRIES = 3000


class Along:
    """A start, and what has been entered since: moves, and `=KH` for the card that was awaited."""

    def __init__(self, start: Position, entries: list[str]) -> None:
        if start != blank(start.rules):
            check_position(start)
        self.start = self.position = start
        self.entries: list[str] = []
        self._earlier: list[View] = []
        self._fanned: list[int] = []
        """The places in the waste of cards just drawn that lie under its top one."""
        for entry in entries:
            self.enter(entry)

    @property
    def awaited(self) -> Slot | None:
        """The next card to be named."""
        if self._fanned:
            return Slot(WASTE, self._fanned[0])
        position = self.position
        for pile in unnamed_tops(position):
            if pile == WASTE:
                return Slot(pile, len(position.waste) - 1)
            return Slot(pile, len(position.hidden[pile_index(pile)]))
        return None

    @property
    def may_skip(self) -> bool:
        """Some tables show only the top card of the three that are drawn."""
        return bool(self._fanned)

    @property
    def views(self) -> list[View]:
        first, *rest = *self._earlier, self.position.view
        return [first.with_named_stock(self.start.stock), *rest]

    @property
    def has_moved(self) -> bool:
        return bool(self._earlier)

    @property
    def stamp(self) -> int:
        """It changes with the game, so that an entry meant for another position is refused."""
        return zlib.crc32(json.dumps(self.to_json()).encode())

    def to_json(self) -> dict[str, Any]:
        start = Draft.of(self.start).to_json()
        return {"version": VERSION, "start": start, "entries": self.entries}

    def enter(self, entry: str) -> None:
        if len(self.entries) >= _MOST_ENTRIES:
            raise KlondikeError(f"too long: a game has at most {_MOST_ENTRIES:,} entries")
        if entry.startswith(_NAMED):
            self._name(entry.removeprefix(_NAMED))
        else:
            self._play(entry)
        self.entries.append(entry)

    def _play(self, text: str) -> None:
        if self.awaited:
            raise IllegalMoveError("a card has turned up, and must be named first")
        move = parse_move(text)
        after = apply(self.position, move)
        self._earlier.append(self.position.view)
        self.position = after
        if move.kind in ("draw", "draw-one"):
            covered = range(len(after.waste) - after.fan, len(after.waste) - 1)
            self._fanned = [place for place in covered if after.waste[place] == UNKNOWN]

    def _name(self, card: str) -> None:
        position = self.position
        if (slot := self.awaited) is None:
            raise IllegalMoveError("no card is waiting to be named")
        if card not in unnamed_cards(position) and not (card == UNKNOWN and self.may_skip):
            raise IllegalMoveError(f"{quoted(card)} is not among the cards that are left")
        del self._fanned[:1]
        if slot.pile == WASTE:
            waste = (*position.waste[: slot.place], card, *position.waste[slot.place + 1 :])
            self.position = position._replace(waste=waste)
        else:
            columns = zip(COLUMN_NAMES, position.columns, strict=False)
            named = tuple((card,) if name == slot.pile else up for name, up in columns)
            self.position = position._replace(columns=named)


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
        position = Draft.from_json(draft).position if draft else blank(chosen_rules(session, rules))
        return _saved(db, Along(position, []))


@action("along/rules")
def change_rules(session: Session, stamp: int, rules: dict[str, Any]) -> Body:
    """Before the first move. The cards entered so far stay, if the pack does."""
    with session.database.writing() as db:
        game = _load(session, db, stamp)
        if game.has_moved:
            raise KlondikeError("the rules cannot change once a move has been made")
        wanted = codec.from_fields(rules, game.start.rules)
        if wanted.layout.pack != game.start.rules.layout.pack:
            return _saved(db, Along(blank(wanted), []))
        draft = Draft.of(game.start)
        draft.rules = wanted
        return _saved(db, Along(draft.position, game.entries))


@action("along/name")
def name(session: Session, stamp: int, card: str) -> Body:
    """`??` passes over a drawn card that cannot be seen."""
    with session.database.writing() as db:
        game = _load(session, db, stamp)
        game.enter(_NAMED + card)
        return _saved(db, game)


@action("along/play")
def play(session: Session, stamp: int, moves: str) -> Body:
    """Moves after one that turns up an unknown card are left unplayed."""
    with session.database.writing() as db:
        game = _load(session, db, stamp)
        for move in split_moves(moves):
            game.enter(str(parse_move(move)))
            if game.awaited:
                break
        return _saved(db, game)


@action("along/undo")
def undo(session: Session, stamp: int) -> Body:
    with session.database.writing() as db:
        game = _load(session, db, stamp)
        if not game.entries:
            raise IllegalMoveError("nothing to undo")
        return _saved(db, Along(game.start, game.entries[:-1]))


@action("coach/along")
def hint(session: Session, stamp: int) -> Body | Waiting:
    with session.database.reading() as db:
        game = _load(session, db)
    if stamp != game.stamp or game.awaited:
        return CANCELLED
    job = session.part(_question).about(stamp, lambda: session.thinker.submit("hint", game.views))
    if job.status != "done":
        return Waiting(job)
    plan = job.answer["plan"]
    return {"status": "done", "plan": plan and plan_json(game.position, plan)}


def _question(_session: Session) -> Question:
    return Question()


def _load(session: Session, db: Connection, stamp: int | None = None) -> Along:
    """The stored game, as far as it can be read, or else a fresh deal."""
    game, stored = Along(blank(session.next_rules), []), notes.get(db, _TOPIC, _KEY)
    with suppress(KlondikeError, KeyError, TypeError, AttributeError):
        if stored["version"] == VERSION:
            game = Along(Draft.from_json(stored["start"]).position, [])
            for entry in stored["entries"]:
                game.enter(entry)
    if stamp not in (None, game.stamp):
        raise StaleError("the game has moved on in another window")
    return game


def _saved(db: Connection, game: Along) -> Body:
    notes.put(db, _TOPIC, _KEY, game.to_json())
    return _shown(game)


def _shown(game: Along) -> Body:
    position, awaited = game.position, game.awaited
    return {
        "stamp": game.stamp,
        "rules": codec.to_fields(position.rules),
        "view": view_json(position.view),
        "left": cards_left(position),
        "awaited": awaited._asdict() if awaited else None,
        "may_skip": game.may_skip,
        "legal": () if awaited else position.legal_moves,
        "won": position.won,
        "stuck": not awaited and is_stuck(position),
        "has_moved": game.has_moved,
        "can_undo": bool(game.entries),
    }

"""The actions that show the statistics, the history and the ledger, and act on them."""

from typing import Any
from urllib.parse import parse_qsl

from klondike.engine import codec
from klondike.engine.errors import KlondikeError
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.state import state_json, view_json
from klondike.store import games, history, ledger, statistics

_SHOWN = (
    *("uid", "label", "updated", "outcome", "assisted", "moves", "seconds", "score", "verdict"),
    *("mode", "restarted", "hints", "undos"),
)


@action("stats/summary", reads=True)
def summary(session: Session, rules: str | None = None) -> Body:
    """`rules` is a set's key, or empty for all. By default, those on the table if played."""
    with session.database.reading() as db:
        sets = statistics.rule_sets(db)
        key = session.record.rules if rules is None else rules
        key = key if any(each.key == key for each in sets) else ""
        figures = statistics.summarise(db, key or None)
        return {name: _plain(value) for name, value in figures._asdict().items()} | {
            "key": key,
            "sets": [each._asdict() | {"rules": _rules_json(each.key)} for each in sets],
        }


@action("stats/check", reads=True)
def check(session: Session) -> Body:
    """The summary reads no checksums, so the page asks for this once it has shown it."""
    session.database.check()
    return {}


@action("stats/history", reads=True)
def list_games(
    session: Session, rules: str = "", kind: history.Kind = "all", start: int = 0
) -> Body:
    with session.database.reading() as db:
        records, total = history.page(db, rules or None, kind, _place(start))
        listed = [_game_json(record) for record in records]
    return {"games": listed, "total": total, "page_size": history.PAGE_SIZE}


@action("stats/ledger", reads=True)
def list_ledger(session: Session, start: int = 0) -> Body:
    with session.database.reading() as db:
        entries, total = ledger.page(db, _place(start), history.PAGE_SIZE)
        return {
            "entries": [_entry_json(entry) | {"balance": after} for entry, after in entries],
            "total": total,
            "page_size": history.PAGE_SIZE,
            "balance": ledger.balance(db),
        }


@action("stats/views", reads=True)
def views(session: Session, uid: str) -> Body:
    with session.database.reading() as db:
        return {"views": list(map(view_json, games.load(db, uid).views))}


@action("stats/retry")
def retry(session: Session, revision: int, uid: str) -> Body:
    with session.database.reading() as db:
        game, record = games.load(db, uid), games.read(db, uid)
    rules = game.rules if game.is_set_up else codec.with_taste(game.rules, of=session.next_rules)
    session.new_game(game.to_dict()["deal"], rules, revision, label=record and record.label)
    return state_json(session)


@action("stats/reset")
def reset(session: Session, rules: str) -> Body:
    session.reset_statistics(rules or None)
    return state_json(session)


def _place(start: int) -> int:
    if not 0 <= start < 2**31:
        raise KlondikeError(f"start cannot be {start}")
    return start


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return value._asdict() if hasattr(value, "_asdict") else value


def _rules_json(key: str) -> Body:
    return codec.to_fields(codec.from_key(key))


def _game_json(record: games.Record) -> Body:
    deal = None if record.number is None else str(record.number)
    shown = {name: getattr(record, name) for name in _SHOWN}
    return shown | {"deal": deal, "rules": _rules_json(record.rules)}


def _entry_json(entry: ledger.Entry) -> Body:
    deal = dict(parse_qsl(entry.deal or "")).get("deal")
    return {"time": entry.time, "kind": entry.kind, "amount": entry.amount, "deal": deal}

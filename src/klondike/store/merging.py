"""Adding a file's contents to what is here already. Doing it twice changes nothing more."""

import sqlite3
from collections import Counter
from typing import Literal, NamedTuple

from klondike.store import audit, current, games, ledger, notes, settings
from klondike.store.contents import CheckedGame, Contents
from klondike.store.current import Current
from klondike.store.games import Record

_Fate = Literal["added", "updated", "known", "left-out"]


class Imported(NamedTuple):
    added: int
    known: int
    resumed: bool
    """The file's game in progress is now on the table."""
    left_out: bool
    """The file's game in progress was not taken, because another is in progress here."""
    balance_taken: bool
    updated: int
    """The games that were here already, and had got further in the file."""
    unreadable: int
    balance_left_out: int | None
    """The file's balance, if this table has another of its own."""
    options_left_out: int


def merge(db: sqlite3.Connection, contents: Contents) -> Imported:
    """Changes the table as another launch would, so that every session catches up with it."""
    options_left_out = _merge_settings(db, contents)
    table = current.read(db)
    here = table and games.read(db, table.uid)
    bank = ledger.balance(db)
    account = _account(db, contents.ledger, here)

    fates: dict[str, _Fate] = {}
    laid: CheckedGame | None = None
    for stored in contents.games:
        known = games.read(db, stored.record.uid)
        fate = _fate(stored.record, known, here)
        fates.setdefault(stored.record.uid, fate)
        if fate in ("added", "updated"):
            record = _merged(stored.record, known, here, with_money=account != "other")
            games.write(db, record, stored.save)
            if not record.is_final or (record.uid == here.uid if here else stored.table):
                laid = stored._replace(record=record)
        elif known and stored.record.assisted and not (known.assisted or known.is_final):
            games.write(db, known._replace(assisted=True))

    if here and laid and laid.record.uid != here.uid:
        if here.outcome == "untouched":
            ledger.forfeit(db, here.uid)
        games.leave(db, here.uid)
    _merge_money(db, contents, account, fates)
    _lay_table(db, table, laid)
    notes.merge(db, contents.notes)
    audit.check_links(db)
    counts = Counter(fates.values())
    return Imported(
        added=counts["added"],
        known=counts["known"],
        resumed=bool(laid and not laid.record.is_final),
        left_out="left-out" in counts,
        balance_taken=account != "other" and ledger.balance(db) != bank,
        updated=counts["updated"],
        unreadable=contents.unreadable,
        balance_left_out=sum(e.amount for e in contents.ledger) if account == "other" else None,
        options_left_out=options_left_out,
    )


def _fate(record: Record, known: Record | None, on_table: Record | None) -> _Fate:
    if known and _progress(record) <= _progress(known):
        return "known"
    busy = on_table and on_table.outcome == "playing" and on_table.uid != record.uid
    if known:
        return "updated"
    return "left-out" if busy and not record.is_final else "added"


def _progress(record: Record) -> tuple[bool, int]:
    """A win is final, so none is further than another."""
    won = record.outcome == "won"
    return won, 0 if won else record.moves


def _merged(
    record: Record, known: Record | None, on_table: Record | None, *, with_money: bool
) -> Record:
    if known:
        record = record._replace(
            assisted=record.assisted or known.assisted,
            began_alone=known.began_alone or record.began_alone,
        )
    if record.outcome != "won" and known and on_table:
        # The game on the table stays there, and no other takes the place of one in progress.
        if record.uid == on_table.uid:
            record = record._replace(outcome="playing")
        elif on_table.outcome == "playing":
            record = record._replace(outcome="abandoned")
    return record if with_money else record._replace(balance=None)


def _account(
    db: sqlite3.Connection, theirs: list[ledger.Entry], on_table: Record | None
) -> Literal["none", "first", "same", "other"]:
    """Whether the file has no ledger, the first one here, more of ours, or an unrelated one."""
    if not theirs:
        return "none"
    ours = ledger.entries(db)
    names = {entry.id for entry in ours} | {entry.game for entry in ours if entry.game}
    if any(entry.id in names or entry.game in names for entry in theirs):
        return "same"
    # The stake of a deal that nobody has touched is no play.
    fresh = on_table.uid if on_table and on_table.outcome == "untouched" else ""
    played = any(entry.kind != "unplayed" and entry.game != fresh for entry in ours)
    return "other" if played else "first"


def _merge_money(
    db: sqlite3.Connection, contents: Contents, account: str, fates: dict[str, _Fate]
) -> None:
    if account == "first":
        ledger.clear(db)
        ledger.put(db, contents.ledger)
    elif account == "same":
        ours = ledger.entries(db)
        ids, staked = {entry.id for entry in ours}, {entry.game for entry in ours} - {None}
        # Two accounts of the past that have a game in common would count it twice.
        new = (e for e in contents.ledger if e.id not in ids and e.kind != "carried")
        ledger.put(db, [entry for entry in new if entry.game not in staked])
        for stored in contents.games:
            if fates[stored.record.uid] in ("added", "updated"):
                ledger.revise(db, stored.record)
        ledger.mend_resets(db)


def _lay_table(db: sqlite3.Connection, table: Current | None, laid: CheckedGame | None) -> None:
    revision = table.revision + 1 if table else current.first_revision()
    if laid:
        save = laid.table or laid.save
        seconds = games.parse(save)["seconds"]
        current.write(
            db, Current(laid.record.uid, revision, ledger.balance(db), seconds, None, save)
        )
    elif table:
        record = games.read(db, table.uid)
        if record and record.balance is not None and not record.is_final:
            ledger.settle(db, record)
        if (bank := ledger.balance(db)) != table.bank:
            current.write(db, table._replace(revision=revision, bank=bank))


def _merge_settings(db: sqlite3.Connection, contents: Contents) -> int:
    """Take the options that the player has not set here, and count the others that differ."""
    ours = settings.chosen(db)
    if not games.TABLE.first(db, "WHERE outcome != 'untouched'"):
        # A first visit asks for these before a record can be brought in.
        ours = {name: ours[name] for name in ours.keys() - settings.EARLIER_DEFAULTS.keys()}
    settings.write(db, {n: value for n, value in contents.settings.items() if n not in ours})
    return sum(ours.get(name, value) != value for name, value in contents.settings.items())

"""The list of played games: a page of it, its daily deals, verdicts, and forgetting it."""

import sqlite3
from typing import Any, Literal, get_args

from klondike.store import games
from klondike.store.games import Record

PAGE_SIZE = 20

Kind = Literal["all", "won", "lost", "winnable"]
_KINDS: dict[Kind, str] = {
    "all": "outcome != 'untouched'",
    "won": "mode = 'counted' AND outcome = 'won'",
    "lost": "mode = 'counted' AND outcome = 'abandoned'",
    "winnable": "mode = 'counted' AND outcome = 'abandoned' AND verdict = 'win'",
}
_UNJUDGED = f"{_KINDS['lost']} AND verdict IS NULL"
_LABELLED = "label > :kind || ':' AND label < :kind || ';'"

DayResult = Literal["tried", "helped", "won"]
"""A deal is `helped` if it has been won only with help, or in practice."""


def page(
    db: sqlite3.Connection, rules: str | None = None, kind: Kind = "all", start: int = 0
) -> tuple[list[Record], int]:
    """Games from the `start`-th newest on, and how many there are in all."""
    where = _KINDS[kind] if rules is None else f"rules = :rules AND {_KINDS[kind]}"
    values = {"rules": rules, "start": start, "size": PAGE_SIZE}
    clause = f"WHERE {where} ORDER BY updated DESC LIMIT :size OFFSET :start"
    total = db.execute(f"SELECT count(*) FROM games WHERE {where}", values).fetchone()[0]
    return list(games.TABLE.select(db, clause, values)), total


def numbers(db: sqlite3.Connection, label: str) -> set[int]:
    """The deal numbers of the games with that label."""
    return {row[0] for row in db.execute("SELECT number FROM games WHERE label = ?", (label,))}


def labelled(db: sqlite3.Connection, kind: str) -> list[Record]:
    """The games whose labels are `kind`, a colon, and more."""
    return list(games.TABLE.select(db, f"WHERE {_LABELLED}", {"kind": kind}))


def best_results(db: sqlite3.Connection, kind: str) -> dict[str, DayResult]:
    """Of those games, by the rest of the label."""
    rows = db.execute(
        f"""SELECT label, max((outcome = 'won') * (1 + (mode = 'counted' AND NOT assisted)))
        FROM games WHERE {_LABELLED} AND outcome != 'untouched' GROUP BY label""",
        {"kind": kind},
    )
    return {label.partition(":")[2]: get_args(DayResult)[best] for label, best in rows}


def unjudged(db: sqlite3.Connection, most: int) -> tuple[dict[str, str], int]:
    """The saves of the latest lost games that have no verdict, by uid, and how many have none."""
    source = f"games INDEXED BY games_to_check WHERE {_UNJUDGED}"
    uids = db.execute(f"SELECT uid FROM {source} ORDER BY updated DESC LIMIT ?", (most,)).fetchall()
    saves = {uid: games.save_of(db, uid) for (uid,) in uids}
    return saves, db.execute(f"SELECT count(*) FROM {source}").fetchone()[0]


def judge(db: sqlite3.Connection, verdicts: dict[str, Any]) -> None:
    for uid, verdict in verdicts.items():
        if record := games.read(db, uid):
            games.write(db, record._replace(verdict=verdict))


def forget(db: sqlite3.Connection, rules: str | None = None) -> None:
    """Delete the games of one set of rules, or all, but for the one on the table."""
    where = "(:rules IS NULL OR rules = :rules) AND uid NOT IN (SELECT uid FROM current_game)"
    values = {"rules": rules}
    db.execute(f"DELETE FROM notes WHERE key IN (SELECT uid FROM games WHERE {where})", values)
    db.execute(f"DELETE FROM games WHERE {where}", values)

"""Each field of each stored form is changed in turn. The result is the original, or a notice."""

import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from klondike import Rules
from klondike.session import Session
from klondike.store import lessons
from klondike.store.database import FILE_NAME, Database
from tests.importing import imported
from tests.sessions import HeldThinker, act, exported, lose

DATA = Path(__file__).parent.parent / "data"
VEGAS = Rules(scoring="vegas", cumulative=True)
TABLES = ("games", "saves", "current_game", "settings", "ledger", "notes")


def opened(folder, data=None):
    folder.mkdir(exist_ok=True)
    if data:
        (folder / FILE_NAME).write_bytes(data)
    return Session(Database(folder, journal="MEMORY"), HeldThinker())


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A database and its export, with every kind of row, and a restarted game on the table."""
    session = opened(tmp_path_factory.mktemp("original"))
    session.change_settings({"felt": "wine"})
    session.new_game(4242, VEGAS, label="easy")
    session.play("d d")
    lesson_of = session.uid
    lose(session, 5, Rules("half"))
    session.new_game(7, VEGAS)
    session.play("d d d")
    session.restart()
    session.play("d")
    with session.database.writing() as db:
        lessons.keep(db, lesson_of, lessons.Lesson(0.5))
    with closing(session.database):
        return session.database.path.read_bytes(), exported(session)


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*path, key))
    else:
        yield path


def changed(value, chance):
    """Another value, as like the first as one flipped bit would leave it."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value ^ 1 << chance.randrange(3)
    if isinstance(value, float):
        return value + chance.choice([1, 1.5e10])
    if isinstance(value, str) and value:
        at = chance.randrange(len(value))
        return value[:at] + chr(ord(value[at]) ^ 1) + value[at + 1 :]
    return 1


def with_each_leaf_changed(text, chance):
    for *path, last in leaves(json.loads(text)):
        holder = document = json.loads(text)
        for key in path:
            holder = holder[key]
        holder[last] = changed(holder[last], chance)
        yield (*path, last), json.dumps(document)


def with_each_field_changed(data, tables, chance):
    """A save is changed field by field. SQLite keeps its indexes in step, so they tell nothing."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.row_factory = sqlite3.Row
        # Memory has no write-ahead log.
        data = data[:18] + b"\1\1" + data[20:]
        for table in tables:
            db.deserialize(data)
            for row in db.execute(f"SELECT rowid AS place, * FROM {table}").fetchall():
                for name in row.keys()[1:]:
                    values = [((), changed(row[name], chance))]
                    if name == "save":
                        values += with_each_leaf_changed(row[name], chance)
                    for path, value in values:
                        db.deserialize(data)
                        update = f"UPDATE OR IGNORE {table} SET {name} = ? WHERE rowid = ?"
                        with db:
                            db.execute(update, (value, row["place"]))
                        yield (table, row["place"], name, *path), db.serialize()


def shown(session):
    """All that a player can get to see."""
    state = act(session, "state")
    del state["notices"], state["revision"]
    return state, act(session, "stats/summary", rules=""), json.loads(exported(session))


def test_a_database(original, tmp_path, monkeypatch):
    """As a large one, which is not checked at the start: each row has to be, when it is read."""
    monkeypatch.setattr("klondike.store.database._LARGEST_CHECKED_BYTES", 0)
    first = opened(tmp_path / "first", original[0])
    with closing(first.database):
        expected = shown(first)
    changes = with_each_field_changed(original[0], TABLES, random.Random(1))
    for trial, (field, data) in enumerate(changes):
        session = opened(tmp_path / str(trial), data)
        with closing(session.database):
            # A game that nobody has looked at yet must not be a wrong one either.
            assert (session.game.number, session.bank) == (7, first.bank), field
            assert shown(session) == expected or session.database.notices, field
            assert len(session.database.notices) <= 1, field
            deals = {game["save"]["deal"] for game in shown(session)[2]["games"]}
            assert deals in ({"4242", "5", "7"}, {"4242", "7"}, {"5", "7"}), field
        with closing(Database(tmp_path / str(trial), journal="MEMORY")) as again:
            again.check()
            assert not again.notices, field
    assert trial > 150


def test_an_export(original, tmp_path):
    session = opened(tmp_path)
    with closing(session.database):
        for field, text in with_each_leaf_changed(original[1], random.Random(2)):
            answer = imported(session, text.encode())
            # Its checksums show what version it is.
            assert answer.get("error") == "file" or field == ("version",), field
        assert imported(session, original[1])["unreadable"] == 0


@pytest.mark.parametrize("release", ["94c458c", "267ada6"])
def test_the_game_on_the_table_of_a_release(release, tmp_path):
    """Its row has no checksum, so its record has to vouch for it."""
    data = (DATA / f"released-{release}" / FILE_NAME).read_bytes()
    first = opened(tmp_path / "first", data)
    first.database.close()
    changes = with_each_field_changed(data, ["sitting"], random.Random(3))
    for trial, (field, damaged) in enumerate(changes):
        session = opened(tmp_path / str(trial), damaged)
        session.database.close()
        assert (session.uid, session.game.positions) == (first.uid, first.game.positions), field
        assert session.bank == first.bank or release == "94c458c", field

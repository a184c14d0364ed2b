import shutil
import sqlite3
from contextlib import closing

import pytest

from klondike.store import current, settings, valid
from klondike.store.database import Database, StorageError
from klondike.store.settings import Setting
from tests.sessions import act, lose, records


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.fixture
def path(session):
    session.play("d")
    session.database.close()
    return session.database.path


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database " * 99,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"current_game", b"current_gamE"),
    ],
    ids=["foreign", "cut", "overwritten", "renamed"],
)
def test_a_damaged_file_is_set_aside_whole(path, relaunch, damage):
    path.write_bytes(damaged := damage(path.read_bytes()))
    later = relaunch()
    [notice] = later.database.notices
    assert notice.path.read_bytes() == damaged
    assert str(notice.path) in str(notice)
    assert ("none could be read" in str(notice)) == (notice.kept == 0)
    later.play("d")
    assert relaunch().game.moves == ("d",) * (1 + notice.kept)


def test_damage_under_the_log_of_a_crash_is_set_aside_too(session, tmp_path):
    crashed = shutil.copytree(session.database.path.parent, tmp_path / "crashed")
    (crashed / "klondike.db").write_bytes(b"junk" * 2000)
    with closing(Database(crashed)) as database:
        assert database.notices[0].path.read_bytes() == b"junk" * 2000


def test_damage_met_late_in_a_large_file_is_set_aside(path, relaunch, monkeypatch):
    monkeypatch.setattr("klondike.store.database._LARGEST_CHECKED_BYTES", 0)
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))
    later = relaunch()
    later.play("d")
    assert [notice.kind for notice in later.database.notices] == ["set-aside"]


def test_the_statistics_of_a_large_file_get_checked(session, relaunch, monkeypatch):
    monkeypatch.setattr("klondike.store.database._LARGEST_CHECKED_BYTES", 0)
    lose(session)
    execute(session.database.path, "UPDATE games SET outcome = 'won' WHERE outcome = 'abandoned'")
    later = relaunch()
    act(later, "stats/check")
    assert (len(later.database.notices), act(later, "stats/summary")["total"]["won"]) == (1, 0)


def test_a_newer_file_is_refused_untouched(path):
    execute(path, "PRAGMA user_version = 4")
    before = contents(path.parent)
    with pytest.raises(StorageError, match="newer version"):
        Database(path.parent)
    assert contents(path.parent) == before


def test_the_record_stands_in_for_a_damaged_game_on_the_table(path, relaunch):
    execute(path, "UPDATE current_game SET save = '{'")
    later = relaunch()
    assert (later.game.moves, later.database.notices[0][2:]) == (("d",), (1, 0))


def test_a_game_with_rules_that_are_not_known_here_keeps_its_record(session, relaunch):
    session.play("d")
    with session.database.writing() as db:
        row = current.read(db)
        current.write(db, row._replace(save=row.save.replace('"draw"', '"redeal"')))
    later = relaunch()
    assert [notice.kind for notice in later.database.notices] == ["unreadable-game"]
    assert records(later) == [("abandoned",), ("untouched",)]


def test_an_option_that_is_not_known_here_reads_as_its_default(session, relaunch):
    with session.database.writing() as db:
        settings.TABLE.put(db, Setting("felt", '"plaid"'), Setting("muted", "true"))
    later = relaunch()
    assert (later.settings["felt"], later.settings["muted"]) == ("green", True)


def test_a_write_reaches_the_drive_itself(session):
    with session.database.writing() as db:
        pragmas = [
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")
        ]
    assert pragmas == [2, 1]


def test_the_clock_stops_at_its_limit_and_the_game_goes_on(session, relaunch, wait):
    session.count_seconds(1e300)
    for _ in range(2):
        session.play("d")
        wait(1)
    assert (relaunch().game.seconds, len(session.game.moves)) == (valid.LONGEST_GAME, 2)


def test_the_game_survives_its_folder_being_deleted(session, relaunch):
    session.play("d")
    shutil.rmtree(session.database.path.parent)
    session.refresh()
    session.play("d")
    assert relaunch().game.moves == ("d", "d")


def test_a_full_database_refuses_a_move_and_keeps_the_rest(session, relaunch):
    session.play("d")
    with session.database.writing() as db:
        db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="disk is full"):
        session.play("d " * 5000)
    assert session.game.moves == relaunch().game.moves == ("d",)


def test_a_folder_may_have_any_name(launch, tmp_path):
    launch(folder := tmp_path / "100% 솔리테어 #1?x=y").play("d")
    assert launch(folder).game.moves == ("d",)


def test_a_file_in_place_of_the_folder_is_a_clear_error(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(StorageError, match="cannot save in"):
        Database(tmp_path / "home")

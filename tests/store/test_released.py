"""What release 94c458c stored opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from klondike import Game
from tests.sessions import act, exported, records

RELEASED = Path(__file__).parent.parent / "data" / "released-94c458c"
ANSWERS = json.loads((RELEASED / "answers.json").read_text())


def contains(ours, theirs):
    """Later releases may only add fields."""
    if isinstance(theirs, dict):
        return all(name in ours and contains(ours[name], each) for name, each in theirs.items())
    if isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(contains, ours, theirs))
    return ours == theirs


@pytest.fixture
def old_home(tmp_path):
    (tmp_path / "old").mkdir()
    return Path(shutil.copy(RELEASED / "klondike.db", tmp_path / "old")).parent


def change(home, *statements):
    with closing(sqlite3.connect(home / "klondike.db")) as db, db:
        for statement in statements:
            db.execute(statement)


def test_its_database_gives_the_answers_that_it_gave(launch, old_home):
    for _ in range(2):
        session = launch(old_home)
        assert contains(act(session, "state"), ANSWERS["state"])
        assert contains(act(session, "stats/summary", rules=""), ANSWERS["stats/summary?rules="])
        assert contains(act(session, "stats/history"), ANSWERS["stats/history"])
    session.redo()
    assert len(session.game.moves) == 30


def test_its_balance_becomes_a_ledger_that_its_export_agrees_with(launch, old_home):
    session = launch(old_home)
    entries = act(session, "stats/ledger")["entries"][::-1]
    assert [entry["amount"] for entry in entries] == [-52, 208, -104, -7, -32]
    result = act(session, "stats/import", file=(RELEASED / "export.json").read_bytes())
    assert (result["known"], result["balance_left_out"], session.bank) == (7, None, 13)


def test_its_export_and_an_export_of_its_database_import_alike(
    launch, old_home, session, elsewhere
):
    act(session, "stats/import", file=(RELEASED / "export.json").read_bytes())
    act(elsewhere, "stats/import", file=exported(launch(old_home)))
    for each in (session, elsewhere):
        assert contains(act(each, "stats/summary", rules=""), ANSWERS["stats/summary?rules="])
        assert (each.bank, each.game.can_redo, each.settings["felt"]) == (13, True, "wine")


def test_a_damaged_game_in_its_export_costs_only_that_game(session):
    damaged = (RELEASED / "export.json").read_bytes().replace(b"2-f2 7-4", b"2-f2 7-5")
    result = act(session, "stats/import", file=damaged)
    assert (result["added"], result["unreadable"]) == (6, 1)


def test_a_save_that_was_damaged_under_it_is_named_in_an_export(launch, old_home, elsewhere):
    change(old_home, "UPDATE saves SET save = replace(save, '2-f2 7-4', '2-f2 7-5')")
    backup = exported(launch(old_home))
    assert len(json.loads(backup)["unreadable"]) == 1
    assert act(elsewhere, "stats/import", file=backup)["added"] == 6


def test_a_win_that_it_let_be_undone_goes_on_as_practice(launch, old_home):
    change(
        old_home,
        "UPDATE games SET outcome = 'abandoned' WHERE id = 7",
        """UPDATE sitting SET (uid, save) = (SELECT uid, json_set(save, '$.cursor', 3)
            FROM games JOIN saves USING (id) WHERE id = 5)""",
    )
    session = launch(old_home)
    assert (len(session.game.moves), session.record.mode, session.bank) == (15, "practice", 13)
    assert records(session)[4] == ("won",)


def test_a_deal_that_it_gave_help_with_stays_assisted(launch, old_home):
    change(old_home, "UPDATE games SET assisted = 1 WHERE number = 1205")
    assert act(launch(old_home), "game/new", deal="1205")["assisted"]


def test_its_saved_game_opens():
    game = Game.from_dict(json.loads((RELEASED / "game.json").read_text()))
    assert (game.moves, game.can_redo, game.assisted, game.score) == (("d", "d1"), True, True, -54)

"""What each release stored opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from klondike import Game
from tests.importing import imported
from tests.sessions import act, exported, records

DATA = Path(__file__).parent.parent / "data"
FIRST = DATA / "released-94c458c"
each_release = pytest.mark.parametrize(
    "release", [FIRST, DATA / "released-267ada6"], ids=lambda folder: folder.name
)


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
    return Path(shutil.copy(FIRST / "klondike.db", tmp_path / "old")).parent


def change(home, *statements):
    with closing(sqlite3.connect(home / "klondike.db")) as db, db:
        for statement in statements:
            db.execute(statement)


def answers(release):
    given = json.loads((release / "answers.json").read_text())
    # These are worked out from what is stored.
    del given["state"]["stuck"]
    given.pop("coach/lessons", None)
    for entry in given.get("stats/ledger", {}).get("entries", []):
        del entry["rules"]
    return given


def ask(session, request):
    name, _, query = request.partition("?")
    return json.loads(json.dumps(act(session, name, **({"rules": ""} if query else {}))))


@each_release
def test_a_database_gives_the_answers_that_it_gave(release, launch, tmp_path):
    shutil.copy(release / "klondike.db", tmp_path)
    for _ in range(2):
        session = launch(tmp_path)
        for request, answer in answers(release).items():
            assert contains(ask(session, request), answer), request
        assert session.level_chosen
    session.redo()


@each_release
def test_an_export_holds_all_that_its_database_does(release, launch, tmp_path, elsewhere):
    shutil.copy(release / "klondike.db", tmp_path)
    written = (release / "export.json").read_bytes()
    assert imported(elsewhere, written)["unreadable"] == 0
    for session in (launch(tmp_path), elsewhere):
        ours, theirs = json.loads(exported(session)), json.loads(written)
        for game in (*ours["games"], *theirs["games"]):
            game["save"] = Game.from_dict(game["save"]).to_dict()
        for part in ("settings", "balance", "in_progress", "ledger", "notes", "games"):
            assert contains(ours[part], theirs.get(part, ours[part])), part
        assert session.settings == session.settings | answers(release)["state"]["settings"]


@each_release
def test_a_saved_game_opens(release):
    save = json.loads((release / "game.json").read_text())
    assert contains(
        Game.from_dict(save).to_dict(), save | {"version": Game(1).to_dict()["version"]}
    )


def test_the_first_balance_becomes_a_ledger_that_its_export_agrees_with(launch, old_home):
    session = launch(old_home)
    entries = act(session, "stats/ledger")["entries"][::-1]
    assert [entry["amount"] for entry in entries] == [-52, 208, -104, -7, -32]
    result = imported(session, (FIRST / "export.json").read_bytes())
    assert (result["known"], result["balance_left_out"], session.bank) == (7, None, 13)


def test_a_damaged_game_in_its_export_costs_only_that_game(session):
    damaged = (FIRST / "export.json").read_bytes().replace(b"2-f2 7-4", b"2-f2 7-5")
    result = imported(session, damaged)
    assert (result["added"], result["unreadable"]) == (6, 1)


def test_a_save_that_was_damaged_under_it_costs_only_that_game(launch, old_home):
    change(old_home, "UPDATE saves SET save = replace(save, '2-f2 7-4', '2-f2 7-5')")
    assert [notice[2:] for notice in launch(old_home).database.notices] == [(6, 1)]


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

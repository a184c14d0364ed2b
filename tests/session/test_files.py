"""Export and import."""

import csv
import io
import json
import textwrap

import pytest

from klondike import Rules
from klondike.session import files, respond
from klondike.store import packing
from tests.importing import imported
from tests.sessions import act, exported, lose, recorded, records, win

VEGAS = Rules(scoring="vegas", cumulative=True)
COLUMNS = """uid, rules, number, label, started, outcome, assisted, moves, seconds, score, balance,
    mode, began_alone, restarted, hints, undos"""


def take(session, data, *names):
    result = imported(session, data)
    return tuple(result[name] for name in names)


@pytest.fixture
def backup(session):
    win(session)
    lose(session, 2**63 - 1, VEGAS)
    lose(session, 5, Rules("half"), "d d1")
    session.change_settings({"felt": "wine"})
    session.new_game(7, VEGAS)
    session.play("d d d")
    session.restart()
    session.play("d d")
    session.mark_shown()
    return exported(session)


def test_everything_moves_to_another_computer_and_only_once(session, backup, elsewhere):
    names = ("added", "known", "resumed", "left_out", "balance_taken")
    assert take(elsewhere, backup, *names) == (4, 0, True, False, True)
    assert take(elsewhere, backup, *names) == (0, 4, False, False, False)
    assert records(elsewhere, COLUMNS) == records(session, COLUMNS)
    assert (elsewhere.bank, elsewhere.settings["felt"]) == (-104, "wine")
    assert act(elsewhere, "stats/ledger") == act(session, "stats/ledger")
    assert elsewhere.game.position == session.game.position
    assert act(elsewhere, "game/new", deal="7")["assisted"]


def test_an_import_says_what_it_left_out(backup, elsewhere):
    elsewhere.change_settings({"felt": "sand"})
    elsewhere.new_game(1, VEGAS)
    elsewhere.play("d")
    uid = elsewhere.uid
    names = ("left_out", "balance_left_out", "options_left_out")
    assert take(elsewhere, backup, *names) == (True, -104, 1)
    assert (elsewhere.uid, elsewhere.game.moves, elsewhere.bank) == (uid, ("d",), -52)


@pytest.mark.parametrize("given_up_here", [False, True])
@pytest.mark.parametrize("length", [40, None], ids=["further", "won"])
def test_the_further_game_prevails_with_its_money(session, elsewhere, length, given_up_here):
    deal, moves = recorded(scoring="vegas")
    session.new_game(deal, VEGAS)
    session.play(" ".join(moves[:20]))
    take(elsewhere, early := exported(session))
    elsewhere.play(" ".join(moves[20:length]))
    if given_up_here:
        session.new_game(1, Rules())
    assert take(session, exported(elsewhere), "added", "updated") == (0, 1)
    assert take(session, early, "added", "known") == (0, 1)
    session.new_game(1, Rules())
    outcome = "abandoned" if length else "won"
    assert records(session, "outcome, moves")[0] == (outcome, len(moves[:length]))
    assert session.bank == elsewhere.bank == elsewhere.game.score


def test_a_balance_follows_its_player_back_and_forth(session, elsewhere):
    lose(session, 1, VEGAS)
    take(elsewhere, exported(session))
    win(elsewhere, "vegas", cumulative=True)
    lose(session, 2, VEGAS)
    take(session, exported(elsewhere))
    take(elsewhere, exported(session))
    assert session.bank == elsewhere.bank == 208 - 2 * 52


def test_the_time_since_the_last_move_is_in_the_export_and_the_history(session, elsewhere, wait):
    session.play("d")
    wait(4)
    session.tick()
    take(elsewhere, exported(session))
    assert elsewhere.game.seconds == act(session, "stats/history")["games"][0]["seconds"] == 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_read(backup, elsewhere, encoding):
    text = (
        json.dumps(json.loads(backup), indent=2, sort_keys=True)
        .replace(": 0.0,", ": 0,")
        .replace("\n", "\r\n")
    )
    assert take(elsewhere, text.encode(encoding), "added") == (4,)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b"\n]}", b"", "syntax"),
        (b"klondike-export", b"other", "foreign"),
        (b'"version": 3', b'"version": 4', "newer"),
        (b'"wine"', b'"sand"', "settings"),
        (b'"amount": -52', b'"amount":"x"', "ledger"),
        (b'"shown"', b'"shows"', "notes"),
        (b'"in_progress": "', b'"in_progress": "0', "games"),
        (b'["d d"]', b'["d 1-1"]', "game"),
        (b'"started":', b'"started":-', "game"),
        (b'["d d1"]', b'["%s"]' % b'","'.join([b"d " * 50_000] * 30), "long"),
        (b'["d d"]', b'["%s"]' % b'","'.join([b"d " * 50_000] * 30), "game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_changes_nothing(backup, elsewhere, old, new, reason):
    assert old in backup
    before = exported(elsewhere)
    refusal = imported(elsewhere, backup.replace(old, new))
    assert (refusal["reason"], exported(elsewhere)) == (reason, before)


def test_an_import_in_steps_shows_its_progress_and_can_leave_a_bad_game_out(
    backup, elsewhere, monkeypatch
):
    monkeypatch.setattr(files, "_STEP_SECONDS", -1)
    damaged = backup.replace(b'["d d1"]', b'["d 1-1"]')
    assert act(elsewhere, "stats/import/begin", file=damaged) == {"total": 4}
    assert [act(elsewhere, "stats/import/step")["done"] for _ in range(2)] == [1, 2]
    assert respond(elsewhere, "stats/import/step", {}).body["place"] == 3
    assert act(elsewhere, "stats/import/step", skip=True)["done"] == 3
    assert records(elsewhere) == [("untouched",)]
    result = act(elsewhere, "stats/import/step")
    assert (result["status"], result["added"], result["unreadable"]) == ("done", 3, 1)


def test_a_damaged_part_can_be_left_out_and_the_games_give_the_balance(backup, elsewhere):
    damaged = backup.replace(b'"amount": -52', b'"amount":-53').replace(b'"wine"', b'"sand"')
    assert imported(elsewhere, damaged, skip=True)["added"] == 4
    assert (elsewhere.bank, elsewhere.settings["felt"]) == (-104, "green")


@pytest.mark.parametrize("around", ["{}", "See https://example.org/{}\n\nSent from my phone."])
def test_a_link_carries_all_of_an_export(session, backup, elsewhere, around):
    fragment = act(session, "stats/export.link")["fragment"]
    for cut in (fragment[:-8], fragment[:300] + fragment[301:], "#record="):
        assert imported(elsewhere, cut.encode())["reason"] == "cut"
    wrapped = "\r\n".join(textwrap.wrap(fragment, 76))
    assert take(elsewhere, around.format(wrapped).encode(), "added") == (4,)
    assert records(elsewhere, COLUMNS) == records(session, COLUMNS)


def test_a_link_cannot_unpack_to_more_than_a_file_may_hold(elsewhere, monkeypatch):
    monkeypatch.setattr("klondike.store.importing.LARGEST_FILE", 1000)
    assert "too large" in imported(elsewhere, packing.pack(bytes(10**6)).encode())["message"]


def test_the_database_itself_can_be_imported(session, backup, elsewhere):
    session.database.close()
    assert take(elsewhere, session.database.path.read_bytes(), "added", "resumed") == (4, True)
    assert records(elsewhere, COLUMNS) == records(session, COLUMNS)
    assert imported(elsewhere, b"SQLite format 3\0 and no more")["reason"] == "foreign"


def test_a_spreadsheet_gets_no_formula_and_no_number_to_round(session, backup):
    session.new_game(1, label="=1+1;@SUM(A1)")
    session.play("d")
    rows = list(csv.DictReader(io.StringIO(exported(session, "csv").decode("utf-8-sig"))))
    assert [row["deal"] for row in rows] == ["", f"#{2**63 - 1}", "#5", "#7", "#1"]
    assert (rows[1]["scoring"], rows[1]["score"], rows[1]["timed"]) == ("vegas", "-52", "0")
    assert rows[-1]["label"] == "_1_1__SUM_A1_"

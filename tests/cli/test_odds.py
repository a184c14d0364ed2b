import json
import signal
import sys
from subprocess import PIPE

import pytest

from klondike import Rules
from klondike.cli import odds as odds_command
from klondike.odds import survey
from tests.odds.processes import rows_in, running, wait_until

QUICK = ("--variant", "half", "--player", "greedy")


def test_json_is_one_object_and_progress_goes_to_standard_error(klondike, monkeypatch):
    monkeypatch.setattr(odds_command, "_SECONDS_BETWEEN_LOG_LINES", 0)
    status, out, err = klondike("odds", "--deals", 40, "--start", 3, "--draw", 1, "--json", *QUICK)
    expected = survey(40, Rules("half", 1), start=3, player="greedy")
    assert status == 0
    assert json.loads(out).items() >= expected._asdict().items()
    assert f"40 of 40 deals: {expected.wins / 40:.2%} won" in err


def test_the_report_for_people(klondike):
    _, out, _ = klondike("odds", "--deals", 20, "--scoring", "vegas", *QUICK)
    assert "Half, Draw three, Vegas" in out
    assert "95% interval" in out
    assert "Mean Vegas dollars" in out
    _, out, _ = klondike("odds", "--deals", 5, "--node-limit", 1)
    assert "A --node-limit above 1 decides more" in out
    assert "dollars" not in out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--deals 0", "deals must be a whole number, 1 or more"),
        ("--start -1", "a deal number must be"),
        (f"--start {2**63 - 1}", "past the last deal number"),
        ("--player me", "unknown player 'me'"),
        ("--staged --player fair", "--staged takes no --player"),
        ("--against me", "unknown player 'me'"),
        ("--player mine.py", "FILE.py:NAME"),
        ("--player mine.py:play", "cannot read the player mine.py"),
        ("--node-limit 0", "the node limit must be"),
        ("--node-limit 9 --player fair", "a node limit is for the solver"),
        ("--output .", "not an ordinary file"),
        ("--output missing/odds.csv", "there is no folder missing"),
        ("--plot odds.txt", "a plot's name ends in"),
        ("--plot a.png --output a.png", "different files"),
        ("--scheduler=", "address is empty"),
        ("--scheduler tcp://127.0.0.1:port", "cannot reach the Dask scheduler"),
    ],
)
def test_bad_input_is_refused_before_any_work(klondike, tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    status, out, err = klondike("odds", "--deals", 10**9, *flags.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_leaves_the_estimate_and_how_to_go_on(tmp_path):
    path = tmp_path / "odds.csv"
    with running("klondike", "odds", "--deals", 10**9, "-o", path, *QUICK, stderr=PIPE) as run:
        wait_until(lambda: rows_in(path) > 5)
        run.send_signal(signal.SIGINT)
        err = run.communicate(timeout=60)[1]
    assert run.returncode == 130
    assert "% won" in err
    assert f"The same command resumes from {path}" in err


def test_a_player_from_a_file_is_compared_and_cannot_write_among_the_json(klondike, tmp_path):
    (file := tmp_path / "mine.py").write_text("print(1)\ndef idle(views): print(2)")
    flags = ["--deals", 30, "--variant", "half", "--player", f"{file}:idle", "--against", "greedy"]
    status, out, _ = klondike("odds", *flags, "--draw", 1, "--json")
    answer, rival = json.loads(out), survey(30, Rules("half", 1), player="greedy")
    assert (status, answer["wins"], answer["against"]["wins"]) == (0, 0, rival.wins)
    assert answer["difference_low"] < answer["difference"] == -rival.wins / 30
    assert answer["difference"] < answer["difference_high"] < 0
    assert f"By only the second: {rival.wins}" in klondike("odds", *flags, "--draw", 1)[1]


def test_a_players_fault_leaves_the_estimate_so_far(klondike, tmp_path):
    source = "turns = iter([None, None, 'f1-1'])\ndef play(views): return next(turns)"
    (file := tmp_path / "mine.py").write_text(source)
    status, out, err = klondike("odds", "--deals", 9, "--player", f"{file}:play")
    assert (status, out) == (2, "")
    assert "stopped after 2 deals: 0.00% won" in err
    assert "mine.py:play, deal 2, move 1: f1-1 is illegal" in err


def test_a_staged_survey_shows_its_stages(klondike):
    flags = ["odds", "--staged", "--deals", 50, "--variant", "half"]
    answer = json.loads(klondike(*flags, "--json")[1])
    first = survey(50, Rules("half"), node_limit=answer["stages"][0]["node_limit"])
    assert answer["wins"] >= first.wins == answer["stages"][0]["wins"]
    assert "Estimated from those" in klondike(*flags)[1]


def test_a_file_of_deals_is_surveyed_and_only_vegas_has_dollars(klondike, tmp_path):
    (file := tmp_path / "set.txt").write_text("7\n3\n12\n")
    status, out, _ = klondike("odds", "--deals", file, *QUICK)
    assert (status, "$" in out) == (0, False)
    assert survey(3, player="greedy").dollars is None
    expected = survey([3, 7, 12], Rules("half"), player="greedy")._asdict()
    assert (
        json.loads(klondike("odds", "--deals", file, "--json", *QUICK)[1]).items()
        >= expected.items()
    )


def test_a_ceiling_has_its_interval(klondike):
    answer = json.loads(
        klondike("odds", "--ceiling", "--deals", 3, "--variant", "half", "--json")[1]
    )
    assert 0 < answer["low"] < answer["ceiling"] < answer["high"] < 1
    assert klondike("odds", "--ceiling", "--deals", 3, "--player", "fair")[0] == 2

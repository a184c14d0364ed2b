import csv
import shutil
from pathlib import Path

import pytest

from klondike import KlondikeError, Rules
from klondike.odds import players, survey
from klondike.odds import running as runs
from tests.odds.processes import rows_in, running, wait_until

HALF = Rules("half")
DATA = Path(__file__).parents[1] / "data/surveys"
VERSION_1 = """\
deal,verdict,dollars,nodes,node_limit,player,seed,variant,draw,passes,scoring,timed,turn_by_hand,version
7,win,,41,1000,solver,,classic,3,0,standard,0,0,1
8,unknown,,1000,1000,solver,,classic,3,0,standard,0,0,1
9,loss,,12,1000,solver,,classic,3,0,standard,0,0,1
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odds.csv"


@pytest.fixture
def played(monkeypatch):
    """The deals that are really played, as opposed to read."""
    deals, play = [], runs.play_batch
    monkeypatch.setattr(runs, "play_batch", lambda how, some: deals.extend(some) or play(how, some))
    return deals


def greedy(deals, path, **options):
    return survey(deals, HALF, player="greedy", output=path, **options)


def undecided_in(path):
    return [int(line.split(",")[0]) for line in path.read_text().split() if "unknown" in line]


@pytest.mark.parametrize("text", [VERSION_1, "\ufeff" + VERSION_1.replace("\n", "\r\n")])
def test_version_1_stays_readable_even_after_a_spreadsheet_saved_it(path, played, text):
    path.write_bytes(text.encode())
    assert survey(3, start=7, node_limit=1000, output=path)[:4] == (3, 1, 1, 1)
    assert played == []


def test_a_file_cut_at_any_byte_resumes_to_the_same_file(path):
    odds, whole = greedy(3, path), path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        assert (greedy(3, path), path.read_bytes()) == (odds, whole)


def test_a_killed_survey_resumes_and_holds_its_file_while_it_lives(path, tmp_path):
    flags = ["--variant", "half", "--player", "greedy", "--jobs", 2, "--output", path]
    with running("klondike", "odds", "--deals", 10**9, *flags):
        wait_until(lambda: rows_in(path) > 20)
        with pytest.raises(KlondikeError, match="another survey is writing"):
            greedy(5, path)
    deals, fresh = rows_in(path) + 20, tmp_path / "fresh.csv"
    assert greedy(deals, path) == greedy(deals, fresh)
    assert path.read_bytes() == fresh.read_bytes()


def test_extending_plays_only_the_new_deals(path, played):
    greedy(10, path)
    extended = greedy(25, path)
    greedy(5, path, start=25)
    assert played == list(range(30))
    assert extended == greedy(25, None)


def test_part_of_a_file_can_be_counted_and_the_rest_is_kept(path):
    greedy(30, path)
    assert greedy(10, path, start=5) == greedy(10, None, start=5)
    assert rows_in(path) == 30


def test_a_larger_budget_retries_only_the_undecided_and_survives_a_stop(path, played):
    survey(60, node_limit=100, output=path)
    undecided = undecided_in(path)
    played.clear()

    def stop(odds):
        if len(played) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        survey(60, node_limit=3000, output=path, on_progress=stop)
    odds = survey(62, node_limit=3000, output=path)
    assert survey(62, node_limit=3000, output=path) == odds
    assert played == [*undecided, 60, 61]
    assert odds == survey(62, node_limit=3000)
    assert odds.unknown == len(undecided_in(path)) < len(undecided)
    assert list(path.parent.glob("*.retries")) == []


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (VERSION_1, {"rules": Rules(draw=1)}, "made with draw '3', not '1'"),
        (VERSION_1, {"rules": HALF}, "made with variant 'classic', not 'half'"),
        (VERSION_1, {"rules": Rules(scoring="vegas")}, "made with passes '0', not '3'"),
        (VERSION_1, {"player": "greedy"}, "made with player 'solver', not 'greedy'"),
        (VERSION_1, {"rules": Rules(spaces="any")}, "made with spaces 'king', not 'any'"),
        (VERSION_1.rstrip(), {"rules": HALF, "start": 9}, "made with variant 'classic'"),
        (VERSION_1.replace("9,loss", "9.2E+18,loss"), {}, "line 4: .* its deal is '9.2E.18'"),
        (VERSION_1.replace("timed", "time"), {}, "line 2: .* it has no timed"),
        (VERSION_1.replace(",1\n", ",4\n"), {}, "cannot read version '4'"),
        (VERSION_1.replace("9,loss", "8,loss"), {}, "different results for deal 8"),
        (VERSION_1.replace("unknown", "maybe"), {}, "line 3: this row is damaged"),
        ("my notes", {}, "is not a survey"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_left_alone(path, text, options, message):
    path.write_text(text)
    with pytest.raises(KlondikeError, match=message):
        survey(5, output=path, **{"start": 7} | options)
    assert path.read_text() == text


@pytest.mark.parametrize("release", ["94c458c", "267ada6"])
def test_a_released_file_resumes_and_its_rows_stay(path, played, release):
    released = (DATA / f"{release}.csv").read_bytes()
    path.write_bytes(released)
    odds = survey(45, HALF, start=1000, output=path)
    assert survey(45, HALF, start=1000, output=path) == odds
    assert played == list(range(1040, 1045))
    assert odds == survey(45, HALF, start=1000)
    assert path.read_bytes().startswith(released)


@pytest.mark.parametrize("name", ["semicolons", "sorted", "trailing-blank"])
def test_a_survey_that_a_spreadsheet_saved_resumes(path, played, name):
    shutil.copy(DATA / f"{name}.csv", path)
    odds = survey(14, player="greedy", output=path)
    assert survey(14, player="greedy", output=path) == odds
    assert len(played) == 14 - (DATA / f"{name}.csv").read_text().count("greedy")
    assert odds == survey(14, player="greedy")


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp949"), ("\t", "utf-8-sig")])
def test_a_users_title_columns_and_order_survive_a_retry(path, played, separator, encoding):
    survey(20, node_limit=100, output=path)
    undecided = undecided_in(path)
    header, *rows = csv.reader(path.read_text().splitlines())
    noted = [[f"메모; {row[0]}", *reversed(row)] for row in reversed(rows) if row[0] != "3"]
    sheet = [["조사"], [], ["note", *map(str.title, reversed(header))], *noted, [""] * 5, ["end"]]
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(sheet)
    played.clear()
    odds = survey(22, node_limit=3000, output=path)
    assert played == [*(deal for deal in undecided if deal != 3), 3, 20, 21]
    assert survey(22, node_limit=3000, output=path) == odds == survey(22, node_limit=3000)
    after = list(csv.reader(path.read_text(encoding).splitlines(), delimiter=separator))
    assert [row[:1] for row in after] == [row[:1] for row in sheet] + [[""]] * 3


def test_numbers_and_switches_are_read_as_spreadsheets_write_them(path, played):
    saved = VERSION_1.replace(",1000,solver", ',"1,000",Solver').replace(",41,", ",41.0,")
    path.write_text(saved.replace("standard,0,0", "Standard,FALSE,FALSE").replace("win", " WIN"))
    assert survey(3, start=7, node_limit=1000, output=path)[:4] == (3, 1, 1, 1)
    assert played == []


def test_more_memory_retries_only_what_memory_left_open(path, played, monkeypatch):
    def solve(deals, _rules, node_limit, memory_mb):
        """Deal 0 runs out of nodes, and deal 1 needs 64 MB."""
        second = ("win" if memory_mb >= 64 else "unknown", memory_mb)
        return [second if deal else ("unknown", node_limit) for deal in deals]

    monkeypatch.setattr(players.solver, "solve_deals", solve)
    monkeypatch.setattr(runs, "prepare", lambda method: None)
    undecided = [survey(2, memory_mb=size, output=path).unknown for size in (8, 8, 4, 16, 64, 99)]
    assert (undecided, played) == ([2, 2, 2, 2, 1, 1], [0, 1, 1, 1])


def test_a_retry_brings_version_1_up_to_date(path):
    path.write_text(VERSION_1)
    odds = survey(3, start=7, output=path)
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert {(row["version"], row["spaces"]) for row in rows} == {("3", "king")}
    assert (odds.unknown, rows[0]["nodes"]) == (0, "41")


def test_an_old_header_alone_gains_the_columns_of_the_rules(path):
    path.write_text(VERSION_1.splitlines()[0].replace(",", ";") + "\n")
    rules = Rules("half", spaces="any")
    assert survey(5, rules, output=path) == survey(5, rules, output=path)
    with pytest.raises(KlondikeError, match="made with spaces 'any'"):
        survey(5, HALF, output=path)

import random
import sys
import threading

import pytest

from klondike import KlondikeError, Position, Rules, View
from klondike.coach.casual import play_greedily
from klondike.odds import StrategyError, strategies, survey
from tests.odds.processes import rows_in

HALF = Rules("half", 1, passes=0, scoring="vegas")  # dollars tell more games apart
RELEASED = """\
deal,verdict,dollars,nodes,node_limit,player,seed,variant,draw,passes,scoring,timed,turn_by_hand,version,memory_mb,source,spaces
0,loss,-52,,,mine.py:play,0,classic,3,0,standard,0,0,2,,sha_0fc60f40,king
"""
RANDOM = """
import random
from dataclasses import dataclass
from beside import LONGEST

@dataclass
class Wanderer:
    longest: "int"
    def __call__(self, views):
        return random.choice(views[-1].legal_moves) if len(views) < self.longest else None

wander = Wanderer(LONGEST)
"""


def test_a_function_sees_only_views_and_scores_as_the_player_that_it_copies():
    games = {
        start.view: [str(move) for move, _ in play_greedily(start)]
        for start in (Position.deal(deal, HALF) for deal in range(20))
    }

    def copy(views):
        assert {type(view) for view in views} == {View}
        return [*games[views[0]], None][len(views) - 1]

    odds = survey(20, HALF, player=copy)
    assert odds == survey(20, HALF, player="greedy")
    assert odds.wins


def test_a_random_player_plays_alike_in_any_job_and_after_a_resume(tmp_path):
    (tmp_path / "beside.py").write_text("LONGEST = 60")
    (file := tmp_path / "mine.py").write_text(RANDOM)
    player, output, state = f"{file}:wander", tmp_path / "odds.csv", random.getstate()
    odds = survey(12, HALF, player=player)
    survey(5, HALF, player=player, output=output)
    assert survey(12, HALF, player=player, output=output, jobs=2) == odds
    assert survey(12, HALF, player=player, seed=1) != odds
    assert random.getstate() == state


def test_a_lambda_goes_to_other_processes_and_a_lock_does_not():
    player = lambda views: views[-1].legal_moves[0] if len(views) < 9 else None  # noqa: E731
    assert survey(6, player=player, jobs=2) == survey(6, player=player)
    lock = threading.Lock()
    with pytest.raises(KlondikeError, match="cannot be sent to another process"):
        survey(6, player=lambda views: lock, jobs=2)


@pytest.mark.parametrize(
    ("fault", "jobs", "message"),
    [
        (lambda: "f1-1", 1, "move 3: f1-1 is illegal"),
        (lambda: "f1-1", 2, "move 3: f1-1 is illegal"),
        (lambda: "north", 1, "move 3: 'north' is not a move"),
        (lambda: "d1", 1, "move 3: .* one-card trick"),
        (lambda: 7, 1, "move 3: it returned '7', not a move"),
        (lambda: 1 / 0, 1, r"move 3: it raised ZeroDivisionError.*\(test_strategies.py, line"),
        (lambda: sys.exit(0), 1, "move 3: it raised SystemExit"),
        (lambda: "d", 1, "move 51: it plays on without end"),
    ],
)
def test_a_fault_names_its_deal_and_move_and_keeps_the_rest(
    tmp_path, monkeypatch, fault, jobs, message
):
    monkeypatch.setattr(strategies, "MOST_MOVES", 50)
    unlucky = Position.deal(4).view

    def play(views):
        if views[0] == unlucky:
            return "d" if len(views) < 3 else fault()
        return None

    with pytest.raises(StrategyError, match=f"play, deal 4, {message}") as raised:
        survey(200, player=play, jobs=jobs, output=tmp_path / "odds.csv")
    assert (raised.value.deal, raised.value.moves[:2]) == (4, ("d", "d"))
    assert raised.value.odds.deals == rows_in(tmp_path / "odds.csv") == 4


def test_a_file_resumes_only_under_the_player_that_made_it(tmp_path):
    (file := tmp_path / "=mine.py").write_text("play = other = lambda views: None")
    output = tmp_path / "odds.csv"
    survey(2, player=f"{file}:play", output=output)
    survey(3, player=f"{file}:play", output=output)
    assert ",=" not in (saved := output.read_text())
    with pytest.raises(KlondikeError, match="made with player"):
        survey(4, player=f"{file}:other", output=output)
    file.write_text("play = lambda views: None if views[1:] else 'd'")
    with pytest.raises(KlondikeError, match=r"has changed since .* delete the file or choose"):
        survey(3, player=f"{file}:play", output=output)
    assert output.read_text() == saved


def test_an_edit_to_a_file_that_it_imports_counts_too(tmp_path):
    (tmp_path / "depth.py").write_text("DRAWS = 1")
    (file := tmp_path / "mine.py").write_text("def play(views):\n    import depth\n")
    survey(2, player=f"{file}:play", output=tmp_path / "odds.csv")
    (tmp_path / "depth.py").write_text("DRAWS = 2")
    with pytest.raises(KlondikeError, match="has changed"):
        survey(2, player=f"{file}:play", output=tmp_path / "odds.csv")


NOTEBOOK = """
import functools, random, numpy
DRAWS, WEIGHTS, SUITS, calls = 1, {"a": numpy.ones(2)}, {"C", "D"}, []
dice = random.Random()
class Taste:
    keen = 1
    def likes(self): return self.keen + 1
@functools.cache
def helper(): return 1
def make(depth):
    def play(views, extra=1):
        calls.append((DRAWS, WEIGHTS, SUITS, dice.random(), Taste().likes(), helper(), depth))
    return play
play = make(1)
"""


def test_a_function_is_edited_when_anything_that_it_uses_is(tmp_path):
    def run(cells):
        exec(cells, notebook := {"__name__": "__main__"})
        for deals in (2, 3):
            survey(deals, player=notebook["play"], output=tmp_path / "odds.csv")
        return len(notebook["calls"])

    assert (run(NOTEBOOK), run(NOTEBOOK)) == (3, 0)
    for old in ("= 1,", "ones(2)", "keen = 1", "+ 1", "return 1", "extra=1", "make(1)", '"D"'):
        edited = NOTEBOOK.replace(old, old.translate(str.maketrans("12D", "57H")))
        with pytest.raises(KlondikeError, match="has changed"):
            run(edited)


def test_the_last_releases_survey_of_an_unedited_file_resumes(tmp_path):
    (file := tmp_path / "mine.py").write_text("play = lambda views: None\n")
    (output := tmp_path / "odds.csv").write_text(RELEASED)
    for _ in range(2):
        assert survey(2, player=f"{file}:play", output=output).losses == 2
    assert output.read_text().startswith(RELEASED)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def play(:", r"cannot load mine.py: SyntaxError.*line 1"),
        ("\nimport nothing_so_named", r"ModuleNotFoundError.*\(mine.py, line 2\)"),
        ("play = 3", "has no function play"),
    ],
)
def test_a_file_that_gives_no_player_is_refused(tmp_path, source, message):
    (file := tmp_path / "mine.py").write_text(source)
    with pytest.raises(KlondikeError, match=message):
        survey(1, player=f"{file}:play")

"""Habits are named where they explain a choice, and each has a drill."""

import pytest

from klondike import Game
from klondike.coach.assessment import Mistake
from klondike.coach.habits import HABITS, habit_broken
from klondike.coach.puzzles import Puzzle, drills, puzzles_from
from klondike.coach.reasons import Reason
from klondike.player.memory import remember
from klondike.session.guide import measured_habits


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_has_ten_puzzles_whose_tempting_move_breaks_it(habit):
    puzzles = [Puzzle.from_dict(saved) for saved in drills()[habit].values()]
    assert len({puzzle.key for puzzle in puzzles}) >= 10
    assert {habit_broken(each.table, [each.played], each.better) for each in puzzles} == {habit}


def test_the_guides_examples_are_known_by_their_habits():
    for habit in measured_habits()["habits"]:
        game = Game(habit["deal"])
        game.play(habit["moves"])
        table = remember(game.views)[-1].table
        assert habit_broken(table, habit["bad"].split(), habit["good"].split()) == habit["id"]


def test_every_mistake_becomes_a_puzzle_even_if_its_answer_is_to_draw():
    game = Game(42)
    game.play("d d d d d 4-1")
    mistakes = [Mistake(move, ("d",), 0.1, None, Reason("plain", ()), None) for move in range(1, 7)]
    assert [puzzle.answer for puzzle in puzzles_from(game, mistakes)] == [("d",)] * 6

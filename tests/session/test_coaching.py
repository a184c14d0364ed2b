"""The coach's actions, without a browser."""

import json
import re

import pytest

from klondike import Game, Rules, autoplay, hint
from klondike.coach.comparison import Comparison
from klondike.coach.habits import HABITS
from klondike.coach.puzzles import Puzzle, drills
from klondike.coach.review import Review, review
from klondike.coach.trial import Loss
from klondike.engine.cards import pretty
from klondike.player import Chance
from klondike.player.memory import remember
from klondike.player.wording import money
from klondike.session import respond
from klondike.solver import length_of
from klondike.store import notes
from tests.coach.games import BLUNDER, blundered, greedy_game
from tests.importing import imported
from tests.sessions import HeldThinker, act, exported, lose, records, win

DAY = "2027-03-01"


def at_the_blunder(session, moves=BLUNDER - 1):
    session.new_game(blundered().number)
    session.play(" ".join(blundered().moves[:moves]))


def test_fair_help_shows_no_hidden_card_and_marks_nothing(session):
    session.new_game(42)
    session.play("d d")
    asked = ("hint", "chance", "stock", "options")
    answers = {name: act(session, f"coach/{name}") for name in asked}
    answers["compare"] = act(session, "coach/compare", moves="d")
    position, said = session.game.position, json.dumps(answers, ensure_ascii=False)
    unseen = sum(position.hidden, position.stock)
    assert [card for card in unseen if f'"{card}"' in said or pretty(card) in said] == []
    assert answers["hint"]["advice"]["moves"] == hint(session.game.views).plan.moves
    assert answers["chance"]["percent"] in answers["options"]["options"][0]["prospect"]["en"]
    assert records(session, "assisted, hints") == [(0, 1)]


def test_fair_help_is_the_same_whatever_the_unseen_cards_are(session):
    session.change_settings({"autoplay": False})
    cards, answers = list(Game(42).cards), []
    unseen = [place for column in Rules().layout.places for place in column[:-1]]
    unseen += range(28 + 6, 52)
    for _ in range(2):
        session.new_game(" ".join(cards))
        session.play("d d")
        asked = ("hint", "chance", "stock", "options", "compare")
        answers.append([act(session, f"coach/{name}", moves="4-1") for name in asked])
        for place, card in zip(unseen, [cards[place] for place in unseen[::-1]], strict=True):
            cards[place] = card
    assert answers[0] == answers[1]


@pytest.mark.parametrize("scoring", ["standard", "vegas"])
def test_every_chance_shown_for_an_easy_deal_is_raised_alike(session, scoring):
    session.new_game(42, Rules(scoring=scoring))
    blind = act(session, "coach/chance")
    session.new_game(42, Rules(scoring=scoring), label="easy")
    shown, advice = act(session, "coach/chance"), act(session, "coach/hint")["advice"]
    best, *_ = act(session, "coach/options")["options"]
    session.play("d")
    opening = act(session, "coach/review", uid=session.uid)["moments"][0]["name"]
    assert shown["chance"] > blind["chance"] + 0.2
    assert advice["prospect"] == best["prospect"] and best["prospect"]["en"] in opening["en"]
    assert shown["percent"] in opening["en"] and (shown["score"] or "") in opening["en"]


def test_a_question_about_an_older_position_is_not_answered(session):
    seen = session.revision
    session.play("d")
    for name in ("hint", "chance", "stock", "options", "compare", "verdict", "review"):
        answer = act(session, f"coach/{name}", revision=seen, moves="d", uid=session.uid)
        assert answer == {"status": "cancelled"}
    assert not session.game.assisted


def test_an_idea_is_compared_with_the_hint(session):
    at_the_blunder(session)
    advice = act(session, "coach/hint")["advice"]
    same = act(session, "coach/compare", moves=" ".join(advice["next"]))
    worse = act(session, "coach/compare", moves=blundered().moves[BLUNDER - 1])
    assert (same["grade"], worse["grade"]) == ("same", "worse")
    assert "3♠" in worse["story"][1]["words"]["ko"]


@pytest.mark.parametrize("moves", ["", "d d", "d w-1", "nonsense"])
def test_an_idea_cannot_look_past_a_new_card(session, moves):
    reply = respond(session, "coach/compare", {"revision": session.revision, "moves": moves})
    assert reply.status == 422


def test_the_tour_of_a_known_stock_comes_round(session):
    at_the_blunder(session)
    tour = act(session, "coach/options")["tour"]
    again = tour[tour[-1]["next"]]["view"]["piles"]["w"]["up"]
    assert session.game.position.play(["d"] * len(tour)).waste == again


def test_show_me_gets_a_shorter_win_than_the_plain_verdict(session):
    session.new_game(0, Rules("half"))
    while (plain := act(session, "coach/verdict"))["verdict"] != "win":
        session.new_game(session.game.number + 1, Rules("half"))
    short, start = act(session, "coach/verdict", watch=True)["moves"], session.game.position
    assert start.play(short).won and length_of(start, short) < length_of(start, plain["moves"])


def test_a_lost_vegas_game_says_what_can_still_be_had(session):
    session.new_game(1_000_000, Rules(scoring="vegas"))
    answer = act(session, "coach/verdict", watch=True)
    assert (session.game.moves, session.game.score) == ((), -52)
    session.play(" ".join(answer["replay"]["moves"]))
    assert answer["verdict"] == "loss" and "knot" in answer and session.game.assisted
    assert f"for a score of {money(session.game.score)}." in answer["words"]["en"]


def test_a_review_that_is_under_way_marks_the_game_before_it_shows_anything(session):
    session.thinker = thinker = HeldThinker()
    session.play("d")
    asked = {"revision": session.revision, "uid": session.uid}
    assert set(respond(session, "coach/review", asked).body) == {"status", "game", "view"}
    assert not session.game.assisted
    thinker.jobs[0].progress = Review("winnable", ("win", "win"), 1)
    so_far = respond(session, "coach/review", asked).body
    assert (so_far["status"], len(so_far["views"]), session.game.assisted) == ("thinking", 2, True)


def test_an_earlier_game_is_offered_by_name(session):
    assert act(session, "coach/review/latest") == {"game": None}
    lose(session, 7)
    game = act(session, "coach/review/latest")["game"]
    assert game["words"]["en"] == "Deal 7 · left after 1 move"
    session.play("d d")
    session.restart()
    game = act(session, "coach/review/latest")["game"]
    assert game["uid"] == session.uid and "earlier attempt of 2 moves" in game["words"]["en"]


def test_going_back_to_one_mistake_keeps_the_later_ones_in_reach(session):
    session.change_settings({"autoplay": False})
    at_the_blunder(session, BLUNDER)
    moves, named = session.game.moves, {"uid": session.uid}
    act(session, "coach/review/back", moves=0, **named)
    assert len(act(session, "coach/review", **named)["moments"]) == BLUNDER + 1
    session.play(next(move for move in session.game.legal_moves if move != moves[0]))
    assert act(session, "coach/review", **named)["game"]["has_earlier"]
    act(session, "coach/review/back", moves=BLUNDER - 1, earlier=True, **named)
    assert (session.game.moves, session.uid) == (moves[:-1], named["uid"])


def test_watching_the_shortest_win_changes_no_record_and_no_balance(session):
    win(session, "vegas", cumulative=True)
    before = records(session, "*"), session.bank, session.game.moves
    replay = act(session, "coach/review/shortest", uid=session.uid)["replay"]
    assert session.game.start.play(replay["moves"]).won
    assert len(replay["views"]) - 1 == len(replay["moves"]) <= len(session.game.moves)
    assert (records(session, "*"), session.bank, session.game.moves) == before


def test_a_review_gives_a_puzzle_and_figures_that_an_export_carries(session, elsewhere):
    at_the_blunder(session, BLUNDER)
    found, shown = review(session.game), act(session, "coach/review", uid=session.uid)
    session.new_game(0)
    imported(elsewhere, exported(session))

    progress = act(elsewhere, "coach/lessons")
    assert [point["value"] for point in progress["accuracy"]] == [found.accuracy]
    assert sum(count for _, count in progress["faults"]) == len(found.mistakes)
    assert progress["habit"] is None
    assert progress["versus"] == {
        "games": 1,
        "you": 0,
        "coach": found.coach_wins,
        "only_you": 0,
    }
    puzzle = act(elsewhere, "coach/practice", today=DAY)["puzzle"]
    assert (puzzle["own"], puzzle["played"]) == (True, [blundered().moves[BLUNDER - 1]])
    assert puzzle["tour"][0]["view"] == shown["views"][BLUNDER - 1]


def test_progress_names_the_habit_that_is_broken_most(session):
    lose(session, 7, Rules(), " ".join(greedy_game(7).moves))
    act(session, "coach/lessons/judge")
    assert act(session, "coach/lessons")["habit"] == {"id": "purpose", "count": 1}


def test_games_that_nobody_reviewed_are_judged_without_marking_them(session):
    rules = Rules("half")
    lose(session, 1, rules, " ".join(autoplay(1, rules).moves[:15]))
    assert act(session, "coach/lessons")["unjudged"] == 1
    assert [act(session, "coach/lessons/judge")["judged"] for _ in range(2)] == [True, False]
    assert act(session, "coach/lessons")["accuracy"][0]["value"] == 1
    session.new_game(1, rules)
    session.play("d")
    assert not session.game.assisted


def test_a_missed_puzzle_comes_back_until_it_is_learnt(session):
    key, saved = next(iter(drills()["uncover"].items()))
    puzzle = Puzzle.from_dict(saved)
    right = " ".join(puzzle.answer)

    def answer(moves, day):
        found = act(session, "coach/practice/answer", id=key, moves=moves, today=f"2027-03-{day}")
        return found["outcome"] == "passed", found["due"]

    assert answer(puzzle.played, "01") == (False, "2027-03-02")
    assert answer(right, "01") == (True, "2027-03-02")
    assert act(session, "coach/practice", today=DAY)["puzzle"]["id"] != key
    assert act(session, "coach/practice", today="2027-03-02")["puzzle"]["id"] == key
    assert answer(right, "02") == (True, "2027-03-05")
    assert answer(right, "05") == (True, "2027-03-12")
    assert answer(right, "12") == (True, None)


@pytest.mark.parametrize(("grade", "cost", "passed"), [("as-good", 0, True), ("worse", 0.1, False)])
def test_another_move_passes_if_it_is_as_good(session, grade, cost, passed):
    session.thinker = thinker = HeldThinker()
    key, other = next(
        (key, move)
        for key, puzzle in (
            (key, Puzzle.from_dict(saved)) for key, saved in drills()["uncover"].items()
        )
        for move in puzzle.table.legal_moves
        if move not in (puzzle.played, puzzle.better[0], "d")
    )
    asked = {"id": key, "moves": other, "today": DAY}
    assert respond(session, "coach/practice/answer", asked).pending
    thinker.jobs[0].end(Comparison(grade, Chance(0.5, None), Loss(cost, None)))
    assert (respond(session, "coach/practice/answer", asked).body["outcome"] == "passed") is passed


@pytest.mark.parametrize(("better", "outcome"), [("4-1", "unanswered"), ("d", "passed")])
def test_a_draw_answers_only_a_puzzle_that_wants_one(session, better, outcome):
    table = remember(Game(42).views)[-1].table
    puzzle = Puzzle(table, "d" if better != "d" else "4-1", (better,), Loss(0.2, None), "42")
    with session.database.writing() as db:
        notes.put(db, "puzzle", puzzle.key, puzzle.to_dict())
    answer = act(session, "coach/practice/answer", id=puzzle.key, moves="d", today=DAY)
    still_due = act(session, "coach/practice", today=DAY)["puzzle"]["id"] == puzzle.key
    assert (answer["outcome"], still_due) == (outcome, outcome == "unanswered")


def test_every_habit_of_the_guide_has_words_and_an_example_that_bears_it_out(session):
    habits = act(session, "coach/guide")["habits"]
    assert {habit["id"] for habit in habits} == set(HABITS)
    for habit in habits:
        good, bad = (re.search(r"(\d+)%", part["words"]["en"]) for part in habit["story"][1:])
        assert int(good[1]) > int(bad[1])


@pytest.mark.parametrize("junk", [None, 7, [], {"version": 1}, {"due": "soon", "table": 3}])
def test_notes_that_cannot_be_read_are_passed_over(session, junk):
    lose(session)
    with session.database.writing() as db:
        notes.put(db, "lesson", records(session, "uid")[0][0], junk)
        notes.put(db, "puzzle", "x", junk)
        notes.put(db, "puzzle-schedule", next(iter(drills()["uncover"])), junk)
    assert act(session, "coach/lessons")["accuracy"] == []
    assert act(session, "coach/practice", today=DAY)["puzzle"]["id"] == next(
        iter(drills()["uncover"])
    )

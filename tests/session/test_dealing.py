"""Actions that wait for the thinker, with a thinker that the test holds."""

from contextlib import closing

import pytest

from klondike import WinnableDeal
from klondike.coach.graded import graded_deals
from klondike.session import Session, respond, respond_again
from klondike.store.database import Database
from tests.sessions import HeldThinker, act

DAY = {"date": "2026-03-01"}


@pytest.fixture
def held(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield Session(database, HeldThinker())


@pytest.fixture
def looking(held):
    """A session whose New Game is looking for a winnable deal."""
    held.change_settings({"deals": "winnable", "variant": "half"})
    reply = respond(held, "game/new", {"revision": held.revision})
    assert (reply.status, reply.pending) == (503, held.thinker.jobs[0])
    return held


def test_a_usual_game_is_dealt_at_its_level_without_the_thinker(held):
    held.change_settings({"deals": "easy", "draw": 1})
    state = act(held, "game/new")
    assert int(state["deal"]) in graded_deals(held.game.rules, "easy")
    assert (state["label"], held.thinker.jobs) == ("easy", [])


def test_no_listed_deal_comes_again_until_all_have_been_played(held):
    held.change_settings({"deals": "easy", "scoring": "vegas"})
    listed, dealt = graded_deals(held.next_rules, "easy"), []
    for _ in range(len(listed) + 1):
        dealt.append(int(act(held, "game/new")["deal"]))
        held.play("d")
    assert sorted(dealt[:-1]) == listed and dealt[-1] in listed


def test_only_an_option_about_dealing_ends_the_search_for_a_deal(looking):
    looking.change_settings({"muted": True, "felt": "wine"})
    assert respond(looking, "coach/deal", {}).body == {"status": "thinking", "found": False}
    looking.change_settings({"draw": 1})
    assert act(looking, "coach/deal") == {"status": "cancelled"}


def test_a_deal_that_is_found_is_dealt_with_its_label(looking):
    looking.thinker.jobs[0].end(WinnableDeal(7, None))
    assert act(looking, "coach/deal") == {"status": "done", "found": True}
    state = act(looking, "coach/deal/take")
    assert (state["deal"], state["label"]) == ("7", "winnable")


def test_a_search_that_fails_says_why_and_is_tried_again(looking):
    looking.thinker.jobs[0].end("no memory", "failed")
    assert respond(looking, "coach/deal", {}).body["message"] == "no memory"
    assert respond(looking, "coach/deal", {}).body["status"] == "thinking"


def test_a_failed_question_is_reported_once(held):
    first = respond(held, "coach/daily", DAY)
    first.pending.end("no memory", "failed")
    assert respond_again(held, "coach/daily", DAY, first).body["message"] == "no memory"
    assert respond(held, "coach/daily", DAY).body["status"] == "thinking"


def test_a_question_cancelled_while_it_was_awaited_is_not_asked_again(held):
    first = respond(held, "coach/daily", DAY)
    first.pending.cancel()
    assert respond_again(held, "coach/daily", DAY, first).body == {"status": "cancelled"}
    assert len(held.thinker.jobs) == 1

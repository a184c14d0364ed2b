"""A new player gets easy deals in draw one. Links, flags and earlier players get what they did."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from klondike import Rules
from klondike.coach.graded import graded_deals
from klondike.session.launching import adopt
from tests.importing import imported
from tests.sessions import act, exported
from tests.store.test_released import DATA


@pytest.fixture
def earlier_defaults():
    """In place of the fixture that gives every other test draw three and any deal."""


def choice(session):
    return session.settings["draw"], session.settings["deals"]


def test_the_first_deal_is_easy_and_in_draw_one(session):
    assert (session.label, session.game.rules, session.level_chosen) == (
        "easy",
        Rules(draw=1),
        False,
    )
    assert session.game.number in graded_deals(Rules(draw=1), "easy")


def test_the_answer_to_choosing_a_level_says_that_one_is_chosen(session):
    assert not act(session, "settings", changes={"draw": 3})["level_chosen"]
    assert act(session, "settings", changes={"deals": "medium"})["level_chosen"]


@pytest.mark.parametrize("query", ["deal=42", "variant=half"])
def test_a_link_is_still_of_draw_three(session, query):
    state = act(session, "game/open", query=query)
    assert (state["rules"]["draw"], state["label"], choice(session)) == (3, None, (1, "easy"))


def test_so_is_a_flag(session):
    assert adopt(session, {"variant": "half"}) is None
    assert session.game.rules == Rules("half")


@pytest.mark.parametrize("release", ["94c458c", "267ada6"])
def test_an_earlier_player_keeps_the_defaults_that_they_had(release, launch, session, tmp_path):
    folder = DATA / f"released-{release}"
    with closing(sqlite3.connect(shutil.copy(folder / "klondike.db", tmp_path))) as db, db:
        db.execute("DELETE FROM settings")
    export = json.loads((folder / "export.json").read_text()) | {"settings": {}}
    session.change_settings({"draw": 1, "deals": "easy"})
    imported(session, json.dumps(export).encode())
    assert choice(launch(tmp_path)) == choice(session) == (3, "any")


def test_a_new_players_record_brings_no_earlier_defaults(session, elsewhere):
    session.play("d")
    imported(elsewhere, exported(session))
    assert choice(elsewhere) == (1, "easy")

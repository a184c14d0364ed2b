"""Playing along with cards that the session cannot see."""

import json
import random
from pathlib import Path

import pytest

from klondike import Position, Rules
from klondike.engine.cards import UNKNOWN
from klondike.engine.unknown import piles_of
from klondike.session.actions import respond
from klondike.store import notes
from tests.sessions import act, arranged


def state(session):
    return act(session, "along/state")


def do(session, name, **arguments):
    return act(session, f"along/{name}", stamp=state(session)["stamp"], **arguments)


def enter(session, entry):
    return do(session, "enter", entry=entry)


def advice(session):
    return act(session, "coach/along", stamp=state(session)["stamp"])["advice"]


def name_from(session, real, skips=lambda: False):
    """Answer each question by looking at the real table, which must show that card."""
    shown = state(session)
    while slot := shown["awaited"]:
        cards, place = piles_of(real)[slot["pile"]], slot["place"]
        assert len(cards) - (real.fan if slot["pile"] == "w" else 1) <= place < len(cards)
        shown = enter(session, "=" + (UNKNOWN if shown["may_skip"] and skips() else cards[place]))
    return shown


def assert_in_step(shown, real):
    for name, cards in piles_of(real).items():
        pairs = zip(shown["piles"][name], cards, strict=True)
        assert all(entered in (card, UNKNOWN) for entered, card in pairs), name
    assert (shown["view"]["fan"], shown["legal"]) == (real.fan, real.legal_moves)


@pytest.mark.parametrize(
    ("deal", "rules", "skipped"),
    [(3, {}, 1), (2, {}, 0.5), (2, {"variant": "half"}, 1), (2, {"variant": "half", "draw": 1}, 0)],
)
def test_it_stays_in_step_with_a_real_pack_until_the_game_is_over(session, deal, rules, skipped):
    real, chance = Position.deal(deal, Rules(**rules)), random.Random(deal)
    do(session, "start", rules={"draw": 3} | rules)
    for _ in range(400):
        shown = name_from(session, real, lambda: chance.random() < skipped)
        assert_in_step(shown, real)
        if shown["won"] or shown["stuck"] or not (told := advice(session)):
            return
        real = real.play(told["next"])
        enter(session, " ".join(told["next"]))
    pytest.fail("the game never ended")


def test_done_that_passes_skipped_cards_and_is_undone_and_redone_whole(session, relaunch):
    real = Position.deal(3)
    do(session, "start", rules={"draw": 3})
    for _ in range(9):
        name_from(session, real, lambda: True)
        real = real.play("d")
        before = enter(session, "d")
    after = enter(session, "d " * 7)
    assert_in_step(name_from(session, real.play("d " * 7), lambda: True), real.play("d " * 7))
    while state(session)["view"] != before["view"]:
        undone = do(session, "undo")
    assert enter(relaunch(), undone["redo"])["piles"] == after["piles"]
    assert not enter(session, f"w:0={real.stock[0]}")["redo"]


def test_a_misnamed_card_is_renamed_with_all_that_came_after_it_kept(session):
    real = Position.deal(3, Rules(draw=1))
    right, wrong = real.stock[0], real.stock[5]
    do(session, "start", rules={"draw": 1})
    name_from(session, real)
    for card in (wrong, *real.stock[1:5]):
        enter(session, "d")
        enter(session, f"={card}")
    assert enter(session, "d")["piles"]["w"].index(wrong) == 0
    enter(session, f"w:0={right}")
    real = real.play("d " * 6)
    assert_in_step(name_from(session, real), real)
    assert real.play(advice(session)["next"])


def test_two_cards_change_places_and_an_ace_its_foundation_but_no_run_is_broken(session):
    do(session, "start", rules={})
    name_from(session, Position.deal(arranged("AD 6S 5H 5D 9C 9D KS")))
    enter(session, "1-f 4-2")
    piles = enter(session, "f2:0=AH")["piles"]
    assert (piles["f2"], piles["f3"]) == ((), ("AH",))
    before = enter(session, "2:2=5H")
    assert (before["piles"]["2"][-1], before["piles"]["3"][-1]) == ("5H", "5D")
    wrong = {"stamp": before["stamp"], "entry": "2:2=8C"}
    assert respond(session, "along/enter", wrong).body["reason"] == "no-run"
    assert state(session) == before


def test_a_dead_game_is_over_though_covered_cards_were_never_seen(session):
    real = Position.deal(2)
    do(session, "start", rules={"draw": 3})
    for _ in range(8):
        assert not name_from(session, real, lambda: True)["stuck"]
        real = real.play("d")
        enter(session, "d")
    assert name_from(session, real, lambda: True)["stuck"]


def test_a_wrong_entry_is_undone_and_the_game_outlasts_a_launch(session, relaunch):
    enter(session, "=KH")
    assert enter(session, "=2C")["left"]["2C"] == 0
    shown = do(relaunch(), "undo")
    assert (shown["left"]["2C"], shown["left"]["KH"], shown["awaited"]["pile"]) == (1, 0, "2")
    assert do(session, "rules", rules={"draw": 1})["left"]["KH"] == 0


def test_a_game_that_release_267ada6_stored_opens_as_it_was(session):
    released = json.loads(Path(__file__).with_name("along-267ada6.json").read_text())
    with session.database.writing() as db:
        notes.put(db, "along", "game", released["stored"])
    shown = json.loads(json.dumps(state(session)))
    assert {name: shown[name] for name in released["shown"]} == released["shown"]
    assert do(session, "undo")["redo"]


def test_it_begins_from_the_editors_position(session):
    draft = act(session, "editor/read", text="stock: ?\nhome: KC KD KH TS\n2: ?? JS")["draft"]
    do(session, "start", draft=draft)
    assert enter(session, "2-f")["awaited"] == {"pile": "2", "place": 0}


@pytest.mark.parametrize(
    ("name", "arguments", "status"),
    [
        *(
            ("enter", {"entry": entry}, 422)
            for entry in ("=KH", "=??", "d", "", "1:5=2C", "1:0=XR")
        ),
        ("undo", {"stamp": 1}, 409),
    ],
)
def test_a_refusal_changes_nothing(session, name, arguments, status):
    before = enter(session, "=KH")
    reply = respond(session, f"along/{name}", {"stamp": before["stamp"]} | arguments)
    assert (reply.status, state(session)) == (status, before)


def test_a_damaged_game_is_kept_as_far_as_it_can_be_read(session):
    before = enter(session, "=KH")
    with session.database.writing() as db:
        stored = notes.get(db, "along", "game")
        notes.put(db, "along", "game", stored | {"entries": ["=KH", 7, "=2C"]})
    assert state(session) == before

"""Playing along with cards that the session cannot see."""

import pytest

from klondike import Game, Rules, autoplay
from klondike.session.actions import respond
from klondike.store import notes
from tests.sessions import act


def do(session, name, **arguments):
    return act(session, f"along/{name}", stamp=act(session, "along/state")["stamp"], **arguments)


def hint(session):
    plan = act(session, "coach/along", stamp=act(session, "along/state")["stamp"])["plan"]
    return plan and plan["steps"][0]["move"]


def name_from(session, real):
    """Answer each question by looking at the real table."""
    shown = act(session, "along/state")
    while slot := shown["awaited"]:
        pile = slot["pile"]
        card = real.waste[slot["place"]] if pile == "w" else real.columns[int(pile) - 1][-1]
        shown = do(session, "name", card=card)
    return shown


@pytest.mark.parametrize("draw", [1, 3])
def test_following_the_hints_plays_the_coachs_own_game(session, draw):
    real = Game(2, Rules("half", draw))
    do(session, "start", rules={"variant": "half", "draw": draw})
    while not name_from(session, real.position)["won"] and (move := hint(session)):
        real.play(move)
        do(session, "play", moves=move)
    assert len(real.moves) > 20
    assert real.moves == autoplay(2, real.rules).moves


def test_a_wrong_entry_is_undone_and_the_game_outlasts_a_launch(session, relaunch):
    do(session, "name", card="KH")
    assert do(session, "name", card="2C")["left"]["2C"] == 0
    shown = do(relaunch(), "undo")
    assert (shown["left"]["2C"], shown["left"]["KH"], shown["awaited"]["pile"]) == (1, 0, "2")
    assert do(session, "rules", rules={"draw": 1})["left"]["KH"] == 0


def test_a_covered_card_may_be_passed_over_until_it_comes_to_the_top(session):
    name_from(session, Game(1).position)
    assert do(session, "play", moves="d d")["view"]["piles"]["stock"]["down"] == 21
    do(session, "name", card="??")
    shown = do(session, "name", card="??")
    assert not shown["may_skip"]
    ace = next(card for card, count in shown["left"].items() if card[0] == "A" and count)
    do(session, "name", card=ace)
    assert hint(session)
    assert do(session, "play", moves="w-f")["awaited"] == {"pile": "w", "place": 1}


def test_it_begins_from_the_editors_position(session):
    draft = act(session, "editor/read", text="stock: ?\nhome: KC KD KH TS\n2: ?? JS")["draft"]
    do(session, "start", draft=draft)
    assert do(session, "play", moves="2-f")["awaited"] == {"pile": "2", "place": 0}


@pytest.mark.parametrize(
    ("name", "arguments", "status"),
    [
        ("name", {"card": "KH"}, 422),
        ("name", {"card": "??"}, 422),
        ("play", {"moves": "d"}, 422),
        ("play", {"moves": "=2C"}, 422),
        ("undo", {"stamp": 1}, 409),
    ],
)
def test_a_refusal_changes_nothing(session, name, arguments, status):
    before = do(session, "name", card="KH")
    reply = respond(session, f"along/{name}", {"stamp": before["stamp"]} | arguments)
    assert (reply.status, act(session, "along/state")) == (status, before)


def test_a_damaged_game_is_kept_as_far_as_it_can_be_read(session):
    before = do(session, "name", card="KH")
    with session.database.writing() as db:
        stored = notes.get(db, "along", "game")
        notes.put(db, "along", "game", stored | {"entries": ["=KH", 7, "=2C"]})
    assert act(session, "along/state") == before

"""Setting up a position."""

import json

import pytest

from klondike import Position, Rules
from klondike.formats import write_position
from klondike.session.actions import respond
from tests.sessions import act

ENDING = "stock: KS\nhome: KC KD KH TS\n2: (JS) QS"


def edited(session, shown, *edits):
    """Each edit is a card for the selected place, or `pile place` to select, or another kind."""
    for edit in edits:
        if " " in edit:
            pile, place = edit.split()
            shown = shown | {"selected": {"pile": pile, "place": int(place)}}
            continue
        how = {"kind": "put", "card": edit} if len(edit) == 2 else {"kind": edit}
        shown = act(session, "editor/edit", draft=shown["draft"], **shown["selected"], **how)
    return shown


def test_tapping_every_card_in_turn_makes_a_deal_that_its_link_opens(session):
    deal = Position.deal(3, Rules("half", draw=1)).with_unseen(())
    shown = act(session, "editor/show", rules={"variant": "half", "draw": 1})
    shown = edited(session, shown, *sum(deal.columns, ()))
    assert (shown["fault"], shown["link"], sum(shown["left"].values())) == (None, None, 21)
    shown = edited(session, shown, "2 0", *sum(deal.hidden, ()), *deal.stock)
    assert shown["text"] == write_position(deal)
    assert act(session, "game/open", query=shown["link"])["mode"] == "position"
    assert session.game.start == deal


def test_the_stock_gives_and_takes_the_cards_of_other_edits(session):
    shown = act(session, "editor/show")
    shown = edited(session, shown, "3 2", "remove", "9S", "3 2", "8H", "w 0", "??", "KD")
    shown = edited(session, shown, "f1 0", "5C", "3C", "2 0", "fewer", "4 0", "more", "more")
    piles = shown["draft"]["piles"]
    assert (piles["3"], piles["w"]) == (["??", "9S", "8H"], ["??", "KD"])
    assert (piles["f1"], len(piles["stock"])) == (["AC", "2C", "3C"], 18)
    assert shown["view"]["piles"]["2"] == {"down": 0, "up": ("??",)}
    assert shown["view"]["piles"]["4"] == {"down": 5, "up": ("??",)}


@pytest.mark.parametrize("ends", [("9H", "5D"), ("5D", "9H")])
def test_a_run_is_given_by_its_ends_and_only_open_suits_are_asked_for(session, ends):
    shown = edited(session, act(session, "editor/show"), "8C", "6S", ends[0], "3 3", ends[1])
    assert shown["view"]["piles"]["3"]["up"] == ("9H", "8S", "??", "??", "5D")
    assert (shown["selected"], shown["fitting"]) == ({"pile": "3", "place": 4}, ["7D", "7H"])
    shown = edited(session, shown, "7D")
    assert shown["view"]["piles"]["3"]["up"] == ("9H", "8S", "7D", "6C", "5D")
    assert shown["selected"] == {"pile": "4", "place": 3}


def test_a_placed_card_uses_up_an_unknown_one_or_comes_from_where_it_was(session):
    shown = edited(session, act(session, "editor/show"), "f1 0", "KC", "f2 0", "KD", "f3 0", "KH")
    assert sum(map(len, shown["draft"]["piles"].values())) == 52
    shown = edited(session, act(session, "editor/read", text=ENDING), "f4 0", "JS")
    assert (shown["fault"], shown["draft"]["piles"]["2"]) == (None, ["QS"])


def test_what_is_pasted_is_kept(session):
    position = Position.deal(7).play("d d d d d d d d d d")._replace(points=35, fan=2)
    for text in map(write_position, (position, Position.deal(7).play("d"))):
        draft = act(session, "editor/read", text=text, rules={"draw": 3})["draft"]
        assert act(session, "editor/show", draft=draft)["text"] == text


@pytest.mark.parametrize(
    ("variant", "cards", "foundation"),
    [
        ("joker", "2C XR 5C", "AC 2C XR 4C 5C"),
        ("joker", "XR 3C AC", "XR AC 2C 3C"),
        ("double-wrap", "QC 2C", "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC 2C"),
    ],
)
def test_a_foundation_is_built_up_to_the_chosen_card(session, variant, cards, foundation):
    shown = act(session, "editor/show", rules={"variant": variant})
    assert edited(session, shown, "f1 0", *cards.split())["draft"]["piles"]["f1"] == (
        foundation.split()
    )


def test_a_fault_is_shown_with_its_place_and_stops_the_link(session):
    shown = edited(session, act(session, "editor/read", text=ENDING), "2 2", "KS")
    fault = shown["fault"]
    assert (fault["reason"], fault["pile"], fault["card"]) == ("no-run", "2", "QS")
    assert shown["link"] is None
    assert respond(session, "coach/solve-draft", {"draft": shown["draft"]}).status == 422


def test_it_is_solved(session):
    draft = act(session, "editor/read", text=ENDING)["draft"]
    answer = act(session, "coach/solve-draft", draft=draft)
    assert answer["verdict"] == "win"
    assert Position.deal(ENDING).play(answer["moves"]).won


def test_pasted_text_is_refused_with_its_line_and_card(session):
    body = respond(session, "editor/read", {"text": ENDING.replace("JS", "KS")}).body
    assert (body["line"], body["reason"], body["card"]) == (3, "doubled", "KS")


def test_a_deal_seen_in_the_editor_is_played_with_help(session):
    session.new_game(1)
    act(session, "editor/read", text="2")
    assert not session.game.assisted
    act(session, "editor/read", text="1")
    assert session.game.assisted
    session.new_game(2)
    assert session.game.assisted


@pytest.mark.parametrize(
    ("old", "new"),
    [('"KS"', '"ZZ"'), ('"KS"', "[1]"), ('"AC"', '"??"'), ('"2": 1', '"2": 9'), ('"pass"', '"x"')],
)
def test_a_damaged_draft_is_refused(session, old, new):
    draft = json.dumps(act(session, "editor/read", text=ENDING)["draft"]).replace(old, new)
    assert respond(session, "editor/show", {"draft": json.loads(draft)}).status == 422

"""Deal by number, and links as they arrive."""

import pytest

from klondike import Game, Position, Rules
from klondike.formats import write_position
from klondike.session.actions import respond


def opened(session, **given):
    return respond(session, "game/open", {"revision": session.revision, **given})


@pytest.mark.parametrize(
    "given",
    [
        {"text": "Try http://127.0.0.1:8000/?deal=42&amp;variant=half. It is hard!"},
        {"query": "deal=42&amp;variant=half"},
        {"query": "deal=42&variant=half."},
    ],
)
def test_a_link_keeps_its_rules(session, given):
    assert opened(session, **given).status == 200
    assert (session.game.number, session.game.rules.variant) == (42, "half")


@pytest.mark.parametrize(
    ("text", "deal"), [("#42", 42), ("#ms24", "pysol:24"), (" ".join(Game(5).cards), 5)]
)
def test_other_text_is_dealt_under_the_options(session, text, deal):
    session.change_settings({"draw": 1})
    opened(session, text=text)
    assert session.game.start == Position.deal(deal, Rules(draw=1))


def test_a_position_is_played_apart_from_the_statistics(session):
    position = Position.deal(42).play("d d")
    assert opened(session, text=write_position(position)).body["mode"] == "position"
    assert session.game.start == position


@pytest.mark.parametrize(
    ("text", "error", "reason"),
    [
        ("", "deal", None),
        ("x\ud800", "deal", "unreadable"),
        ("?deal=\ud800x", "link", None),
        ("see http://127.0.0.1/?from=mail", "deal", "unreadable"),
        ("stock: ?\nhome: KC KD KH JS\n1: KS", "deal", "incomplete"),
        ("9" * 20_000, "deal", None),
    ],
    ids=lambda value: ascii(value)[:16],
)
def test_what_is_no_game_leaves_the_table_alone(session, text, error, reason):
    uid, reply = session.uid, opened(session, text=text)
    assert (reply.status, reply.body["error"], reply.body.get("reason")) == (422, error, reason)
    assert session.uid == uid

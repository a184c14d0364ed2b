"""Damage costs only what is damaged: seeded flipped bits and zeroed pages, in both versions."""

import json
import os
import random
from contextlib import closing

import pytest

from klondike import Rules
from klondike.session import Session, wire
from klondike.session.actions import Reply
from klondike.store.database import Database
from klondike.store.schema import PAGE_BYTES
from tests.importing import imported
from tests.sessions import HeldThinker, act, exported, lose
from tests.store.test_released import DATA

FLIPS = int(os.environ.get("KLONDIKE_FLIPS", 30))
GAMES = 40
VERSION_BYTES = range(60, 64)
"""A flip here reads as a newer release's file, which is left alone."""


def opened(folder):
    return Session(Database(folder), HeldThinker())


@pytest.fixture(scope="module", params=["today's", "94c458c", "267ada6"])
def original(request, tmp_path_factory):
    """A file's bytes, its number of games, and its balance."""
    if request.param != "today's":
        data = (DATA / f"released-{request.param}" / "klondike.db").read_bytes()
        return data, *{"94c458c": (7, 13), "267ada6": (9, 104)}[request.param]
    session = opened(tmp_path_factory.mktemp("original"))
    session.change_settings({"language": "ko"})
    for deal in range(GAMES - 1):
        lose(session, deal, Rules(scoring="vegas", cumulative=deal % 2 == 0), "d " * 20)
    session.play("d")
    session.mark_shown()
    session.database.close()
    return session.database.path.read_bytes(), GAMES, session.bank


def use(folder, data):
    """Do all that a player does with a damaged file, and return what is left of it."""
    (home := folder / "home").mkdir(parents=True)
    (home / "klondike.db").write_bytes(data)
    session, other = opened(home), opened(folder / "other")
    with closing(session.database), closing(other.database):
        for name in ("state", "stats/summary", "stats/history", "stats/ledger"):
            json.loads(wire.encode(Reply(200, act(session, name)))[0], parse_constant=pytest.fail)
        exported(session, "csv")
        result = imported(other, exported(session))
        left = result["added"], result["unreadable"], session.bank, session.settings["language"]
        session.new_game(1, Rules())
        session.play("d")
        notices = session.database.notices
        assert all(notice.path.read_bytes() == data for notice in notices)
        return *left, sum(notice.lost for notice in notices)


def test_a_flipped_bit_costs_one_game_at_most(original, tmp_path):
    data, games, balance = original
    chance = random.Random(6)
    used = [at for at, byte in enumerate(data) if (byte or at < 100) and at not in VERSION_BYTES]
    for trial in range(FLIPS):
        at = chance.choice(used[:100] if trial % 6 == 0 else used)
        damaged = bytearray(data)
        damaged[at] ^= 1 << chance.randrange(8)
        kept, unreadable, bank, _, lost = use(tmp_path / str(trial), bytes(damaged))
        assert kept + unreadable + lost >= games, at
        # A bit in a page's own header is as bad as losing the page.
        if at % PAGE_BYTES > 8:
            assert kept >= games - 1, at
        assert bank == balance or abs(bank - balance).bit_count() == 1, at


def test_a_zeroed_page_costs_only_its_own_rows(original, tmp_path):
    data, games, balance = original
    languages = []
    for at in range(0, len(data), PAGE_BYTES):
        saves_on_it = data[at : at + PAGE_BYTES].count(b'{"version":')
        damaged = data[:at] + bytes(PAGE_BYTES) + data[at + PAGE_BYTES :]
        kept, _, bank, language, lost = use(tmp_path / str(at), damaged)
        assert (kept + lost, bank) == (games, balance), at
        assert lost <= saves_on_it, at
        languages.append(language)
    assert languages.count("ko") == len(languages) - 1


def test_damage_that_a_query_meets_is_repaired_and_the_query_answered(session, relaunch):
    lose(session)
    with session.database.writing() as db:
        db.execute("UPDATE games SET rules = replace(rules, 'classic', 'clawsic') WHERE id = 1")
    assert act(session, "stats/summary")["sets"][0]["rules"]["variant"] == "classic"
    assert [notice[2:] for notice in session.database.notices] == [(1, 0)]
    session.play("d")
    assert relaunch().game.moves == ("d",)


@pytest.mark.parametrize("name", ["db-table-deal-flip.db", "db-seconds-flip.db"])
def test_one_repair_takes_the_good_copy_and_is_the_last(name, launch, tmp_path):
    (tmp_path / "klondike.db").write_bytes((DATA / "damaged" / name).read_bytes())
    for notices in ([(6, 0)], []):
        session = launch(tmp_path)
        assert [notice[2:] for notice in session.database.notices] == notices
        assert (session.game.number, session.game.moves, session.bank) == (4242, ("d", "d"), -197)
        assert max(game["seconds"] for game in act(session, "stats/history")["games"]) < 4


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("far-date", '"updated" cannot be'),
        ("balance-flip", "it adds up to -197, but the balance is -597"),
        ("deal-flip", "game 6: the ledger has another deal"),
    ],
)
def test_an_export_without_checksums_is_cross_checked(name, cause, session):
    assert (
        cause
        in imported(session, (DATA / "damaged" / f"export-{name}.json").read_bytes())["message"]
    )

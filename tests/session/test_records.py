"""Personal records, and the calendar of daily deals."""

import datetime

import pytest

from klondike import Rules
from klondike.coach.daily import daily_deal
from klondike.session import respond
from tests.sessions import act, recorded


def play(session, *, day=None, won=True, helped=False, seconds=0, wait=None):
    deal, moves = recorded()
    session.new_game(deal, Rules(), label=day and f"daily:{day}")
    session.play(moves[0])
    if seconds:
        wait(seconds)
    session.game.assisted |= helped
    session.play(" ".join(moves[1:] if won else []))
    return won and act(session, "game/records", uid=session.uid)


def test_only_a_better_counted_win_without_help_sets_a_record(session, wait):
    play(session, won=False)
    first = play(session, seconds=4, wait=wait)
    assert (first["beaten"], first["wins"], first["bests"]["seconds"]) == (["score"], 1, None)
    assert play(session, seconds=4, wait=wait)["beaten"] == []
    better = play(session, seconds=3, wait=wait)
    assert (better["beaten"], better["bests"]["seconds"], better["streak"]) == (["seconds"], 4, 3)
    assert play(session, helped=True)["beaten"] == []
    session.restart()
    session.play(" ".join(recorded()[1]))
    practised = act(session, "game/records", uid=session.uid)
    assert (practised["beaten"], practised["bests"]["seconds"], practised["wins"]) == ([], 3, 3)


def test_a_game_that_is_not_won_has_no_records(session):
    assert respond(session, "game/records", {"uid": session.uid}).status == 422


def test_the_calendar_counts_streaks_and_missed_days(session):
    def figures(today):
        found = act(session, "daily/calendar", today=today)
        return [found[name] for name in ("streak", "longest", "missed", "latest_missed")]

    assert figures("0001-01-01") == [0, 0, 0, None]
    for day in ("2027-12-30", "2027-12-31", "2028-01-03", "2028-01-09", "nonsense"):
        play(session, day=day)
    play(session, day="2028-01-01", helped=True)
    play(session, day="2028-01-02", won=False)
    assert act(session, "daily/calendar", today="2028-01-02")["days"] == {
        "2027-12-30": "won",
        "2027-12-31": "won",
        "2028-01-01": "helped",
        "2028-01-02": "tried",
    }
    assert figures("2028-01-02") == [3, 3, 0, None]
    assert figures("2028-01-03") == figures("2028-01-04") == [1, 3, 1, "2028-01-02"]
    assert figures("2028-01-05") == [0, 3, 2, "2028-01-04"]
    play(session, day="2028-01-02")
    assert figures("2028-01-04") == [5, 5, 0, None]


@pytest.mark.parametrize("number", [20240229000, 20261203001, 20261221001, 20261225000])
def test_past_dates_keep_their_deals(number):
    assert daily_deal(datetime.date.fromisoformat(str(number // 1000))) == number


def test_a_win_is_set_beside_the_shortest_counted_the_same_way(session):
    deal, moves = recorded("half")
    session.new_game(deal, Rules("half"))
    assert act(session, "coach/shortest", uid=session.uid) == {"status": "cancelled"}
    session.play(" ".join(moves))
    steps = zip(moves, session.game.positions, strict=False)
    recycles = sum(move == "d" and not before.stock for move, before in steps)
    found = act(session, "coach/shortest", uid=session.uid)["shortest"]
    assert found["own"] == len(moves) - recycles >= 26
    assert 26 <= found["length"] <= found["own"] or not found["proved"]

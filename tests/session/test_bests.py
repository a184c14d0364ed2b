"""How a win compares with the others."""

from klondike import Rules
from klondike.session import respond
from tests.sessions import act, recorded


def play(session, *, label=None, won=True, helped=False, seconds=0, wait=None):
    deal, moves = recorded()
    session.new_game(deal, Rules(), label=label)
    session.play(moves[0])
    if seconds:
        wait(seconds)
    session.game.assisted |= helped
    session.play(" ".join(moves[1:] if won else []))
    return won and act(session, "game/records", uid=session.uid)


def test_only_a_better_counted_win_without_help_sets_a_record(session, wait):
    play(session, won=False)
    first = play(session, seconds=4, wait=wait)
    assert (first["beaten"], first["streak"]) == (["score"], 1)
    assert play(session, seconds=4, wait=wait)["beaten"] == []
    better = play(session, seconds=3, wait=wait)
    assert (better["beaten"], better["streak"]) == (["seconds"], 3)
    assert play(session, helped=True)["beaten"] == []
    session.restart()
    session.play(" ".join(recorded()[1]))
    practised = act(session, "game/records", uid=session.uid)
    assert practised["beaten"] == []


def test_a_game_that_is_not_won_has_no_records(session):
    assert respond(session, "game/records", {"uid": session.uid}).status == 422

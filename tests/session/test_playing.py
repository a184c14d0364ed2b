import subprocess
import sys

import pytest

from klondike import IllegalMoveError, KlondikeError, Position, Rules
from klondike.session.stored_game import StaleError
from tests.sessions import act, arranged, records, win

VEGAS = Rules(scoring="vegas", cumulative=True)


def test_a_later_launch_has_the_game_with_its_undo_history(session, relaunch):
    session.new_game(2**63 - 1, VEGAS)
    for _ in range(3):
        session.play("d")
    session.undo()
    later = relaunch()
    assert later.game.to_dict() == session.game.to_dict()
    assert (later.game.can_undo, later.game.can_redo, later.bank) == (True, True, -52)


def test_a_stale_move_is_refused_and_the_launch_catches_up(session, relaunch):
    other = relaunch()
    seen = other.revision
    session.play("d", seen)
    with pytest.raises(StaleError):
        other.play("d", seen)
    assert other.game.moves == ("d",)


def test_an_illegal_move_changes_nothing(session):
    before = session.revision
    with pytest.raises(IllegalMoveError):
        session.play("d f1-1")
    assert (session.revision, session.game.moves) == (before, ())


def test_an_untouched_deal_leaves_no_record(session):
    session.new_game()
    session.new_game()
    assert records(session) == [("untouched",)]
    assert not session.in_progress


def test_a_played_game_is_abandoned_once_however_it_was_rewound(session):
    session.play("d")
    session.undo()
    session.restart()
    assert session.in_progress
    session.new_game()
    assert records(session) == [("abandoned",), ("untouched",)]


def test_assisted_is_for_good(session, relaunch):
    other = relaunch()
    session.mark_shown()
    other.play("d")
    other.undo()
    other.restart()
    assert relaunch().game.assisted


def test_the_clock_runs_from_the_first_move_and_only_while_watched(session, relaunch, wait):
    session.tick()
    wait(3)
    session.tick()
    session.play("d")
    assert session.game.seconds == 0
    wait(2)
    session.tick(watching=False)
    wait(4)
    session.tick()
    wait(3600)
    session.tick()
    wait(1)
    session.tick()
    assert relaunch().game.seconds == pytest.approx(3)


def test_two_launches_share_one_clock(session, relaunch, wait):
    other = relaunch()
    session.play("d")
    for launch in (session, other) * 2:
        wait(1)
        launch.tick()
    assert other.game.seconds == pytest.approx(4)


def test_the_clock_stops_at_a_win(session, wait):
    win(session, timed=True)
    wait(2)
    session.tick()
    assert session.game.seconds == 0


def test_options_are_remembered_and_leave_the_game_alone(session, relaunch):
    session.change_settings({"variant": "half", "felt": "wine"})
    later = relaunch()
    assert (later.game.rules, later.settings["felt"]) == (Rules(), "wine")
    later.new_game()
    assert later.game.rules == Rules("half")


@pytest.mark.parametrize("bad", [{"draw": 9}, {"felt": "plaid"}, {"muted": 1}, {"wallpaper": 1}])
def test_a_bad_option_changes_none(session, bad):
    with pytest.raises(KlondikeError, match=next(iter(bad))):
        session.change_settings({"autoplay": True} | bad)
    session.refresh()
    assert not session.settings["autoplay"]


def test_autoplay_is_undone_with_its_move_and_leaves_a_card_taken_back(session):
    session.change_settings({"autoplay": True})
    session.new_game(arranged("AH 2S 9H 9S 9C 9D KS", stock="KH KD KC QH QD QC"), Rules())
    session.play("d")
    assert session.game.moves == ("d", "1-f3")
    session.undo()
    assert session.game.moves == ()
    session.redo()
    session.play("f3-2")
    session.play("d")
    assert session.game.position.home == 0


def test_listeners_hear_of_changes_and_not_of_ticks(session):
    heard = []
    session.listeners.append(lambda: heard.append(session.game.number))
    session.new_game(7)
    session.tick()
    assert heard == [7]


def test_an_ace_after_a_long_wait_at_no_points_scores_ten(session, relaunch, wait):
    session.new_game(arranged("AC AD 9H 9S 9C 9D KS"), Rules(timed=True))
    session.play("d")
    for _ in range(13):
        wait(4)
        session.tick()
    session.play("1-f1")
    assert session.game.score == relaunch().game.score == 10


def test_a_click_can_prefer_a_column(session):
    deal = arranged("AC 3H 9H 9S 9C 9D KS", stock="2C")
    for preferred, move in (("home", "w-f1"), ("column", "w-2")):
        session.change_settings({"click_prefers": preferred})
        session.new_game(deal, Rules(draw=1))
        session.play("1-f1 d")
        assert act(session, "game/click", source="w", size=1)["last_step"] == (move,)


def test_a_closed_win_panel_stays_closed_until_the_next_win(session, relaunch):
    win(session)
    assert not act(session, "state")["win_closed"]
    act(session, "game/close-win")
    assert act(relaunch(), "state")["win_closed"]
    win(session)
    assert not act(session, "state")["win_closed"]


def test_a_foundation_says_what_its_jokers_stand_for_and_its_lap(session):
    session.new_game(arranged("XR AH XB 9S 9C 9D KS", variant="joker"), Rules("joker"))
    piles = act(session, "game/play", moves="1-f3 3-f3 2-f3")["view"]["piles"]
    assert (piles["f3"]["up"], piles["f3"]["stands_for"]) == (("XR", "AH", "XB"), ["AH", "2H"])
    session.new_game(1, Rules("double-wrap"))
    assert act(session, "state")["view"]["piles"]["f1"]["lap"] == 1


def test_a_game_from_a_position_is_saved_and_kept_out_of_the_figures(session, relaunch):
    start = Position.deal(1, VEGAS).play("d d")
    session.new_game(start, VEGAS)
    session.play("d")
    later = relaunch()
    assert (later.game.position, later.bank) == (start.play("d"), 0)
    later.new_game()
    assert act(later, "stats/summary")["total"]["played"] == 0
    assert [game["mode"] for game in act(later, "stats/history")["games"]] == ["position"]


def test_the_session_imports_no_front_end_and_no_numerical_library():
    heavy = {"starlette", "textual", "numba", "numpy", "multiprocessing", "subprocess"}
    script = (
        "import sys; from klondike.session import actions; actions.table(); print(*sys.modules)"
    )
    assert not heavy & set(
        subprocess.check_output([sys.executable, "-c", script], text=True).split()
    )

"""The clock, under a page whose time the test moves on."""

import pytest

from klondike import Rules
from tests.sessions import arranged

EPOCH = 1_800_000_000


@pytest.fixture
def timed(open_table, session, wait):
    """A table, and a function that lets a second pass there and in the session."""
    session.new_game(arranged("AC AD 9H 9S 9C KD KS"), Rules(timed=True))
    table = open_table()
    table.page.clock.install(time=EPOCH)
    table.reload()
    table.page.clock.pause_at(EPOCH + 60)
    table.settle()

    def pass_a_second(server_runs=True):
        wait(1 if server_runs else 0)
        table.page.clock.run_for(1000)
        return int(table.readout("seconds")), int(table.readout("score"))

    return table, pass_a_second


def start(table):
    table.click("1")
    table.page.clock.run_for(100)


def test_it_rises_by_one_each_second_and_the_score_follows_the_penalty(timed):
    table, pass_a_second = timed
    start(table)
    seen = []
    for second in range(1, 22):
        seen.append(pass_a_second())
        if second % 3 == 0:
            table.press("m")
    assert seen == [(second, 10 - 2 * (second // 10)) for second in range(1, 22)]
    table.press("r", "Enter")
    assert (table.readout("seconds"), pass_a_second()) == ("0", (0, 0))


def test_it_never_runs_backwards_when_the_session_has_lost_time(timed):
    table, pass_a_second = timed
    start(table)
    seen = [pass_a_second(server_runs=not 3 <= second < 9)[0] for second in range(20)]
    assert seen == sorted(seen) and abs(seen[-1] - 14) <= 1


def test_a_pause_and_any_other_dialog_stop_it(timed):
    table, pass_a_second = timed
    start(table)
    seconds = 0
    for command in ("pause", "options"):
        assert [pass_a_second()[0] for _ in range(2)] == [seconds + 1, seconds + 2]
        seconds += 2
        table.command(command)
        assert [pass_a_second()[0] for _ in range(3)] == [seconds] * 3
        table.press("Escape")
        table.page.clock.run_for(100)

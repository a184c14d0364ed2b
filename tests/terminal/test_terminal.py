"""The game in a terminal of 80 by 24, played through Textual's pilot."""

import asyncio
import io
import re
from collections import defaultdict
from pathlib import Path

import pytest
from rich.cells import cell_len
from textual.widgets import Static

from klondike import Rules, solve, terminal
from klondike.coach.deals import WinnableDeal
from klondike.engine.notation import parse_move
from klondike.engine.rules import RULES, VARIANTS
from klondike.page import text_table
from klondike.session import Session
from klondike.terminal import options, words
from klondike.terminal.app import Klondike
from klondike.terminal.keys import bind
from tests.sessions import HeldThinker, act, arranged, records, thrown_away, win
from tests.twins import GAMES, twins


@pytest.fixture(autouse=True)
def english_in_utf_8(monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    encode_in("utf-8", monkeypatch)


def encode_in(encoding, monkeypatch):
    monkeypatch.setattr("sys.__stdout__", io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setattr("locale.getencoding", lambda: encoding)


@pytest.fixture
def held(session):
    """A session whose thinker answers only when the test says so."""
    return Session(session.database, HeldThinker())


def run(session, script, waiting_rules=None):
    async def main():
        async with Klondike(session, waiting_rules).run_test(size=(80, 24)) as pilot:
            await script(pilot)

    asyncio.run(main())


def screen(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def until(pilot, condition):
    for _ in range(2400):  # long enough for the compiler
        if condition():
            return
        await pilot.pause(0.05)
    pytest.fail(screen(pilot))


def down_to(option):
    return ["down"] * list(options.OPTIONS).index(option)


def place(pilot, pile, depth=1):
    return pilot.app.table.board.piles[pile].tiles[-depth].region.offset + (1, 0)  # noqa: RUF005


def test_a_game_is_won_by_keys_and_counts_on_the_page_too(session, relaunch):
    session.new_game(1, Rules("half", 1))
    line = solve(session.game.position).moves

    async def script(pilot):
        for move in map(parse_move, line):
            for key in (move.source, move.target[0]) if move.source else "d":
                pilot.app.table.press(key)
        await pilot.press("s")
        assert "100" in screen(pilot)
        await pilot.press("escape")
        assert "You won" in screen(pilot)

    run(session, script)
    assert records(relaunch()) == [("won",)]


def test_the_mouse_clicks_and_drags_and_keys_undo_in_korean_too(session):
    session.new_game(arranged("AS 9H TC TS 2D 3D 4D"))

    async def script(pilot):
        board = pilot.app.table.board
        await pilot.click(board, place(pilot, "1"))
        await pilot.mouse_down(board, place(pilot, "2"))
        await pilot.mouse_up(board, place(pilot, "4"))
        await pilot.click(board, place(pilot, "stock"))
        assert session.game.moves == ("1-f4", "2-4", "d")
        await pilot.press("ㅕ", "5", "6")
        assert "cannot go on" in screen(pilot)

    run(session, script)
    assert session.game.moves == ("1-f4", "2-4")


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_position_of_a_win_fits(session, variant):
    session.new_game(1, Rules(variant, 1))
    line = solve(session.game.position).moves

    async def script(pilot):
        for start in range(0, len(line), len(line) // 6):
            session.play(" ".join(line[start : start + len(line) // 6]))
            pilot.app.tick()
            await pilot.pause()
            shown = screen(pilot)
            assert "cut off" not in shown
            symbols = sum(map(shown.count, "♣♦♥♠"))
            assert symbols >= sum(c[0] != "X" for cards in session.game.view.columns for c in cards)

    run(session, script)


def test_a_joker_at_home_shows_what_it_stands_for(session):
    session.change_settings({"autoplay": False})
    session.new_game(arranged("XR AC TC TS 2D 3D 4D", variant="joker"), Rules("joker"))

    async def script(pilot):
        await pilot.press("1", "f")
        assert "F1=A♣" in screen(pilot)
        await pilot.press("2", "f")
        assert "F1=" not in screen(pilot)

    run(session, script)


def test_a_hint_is_shown_counted_and_played(session):
    session.new_game(42)
    session.play("d " * 9)
    session.change_settings({"autoplay": False})
    expected = list(act(session, "coach/hint")["advice"]["next"])

    async def script(pilot):
        await pilot.press("h")
        await until(pilot, lambda: "plays it." in screen(pilot))
        await pilot.press("enter")

    run(session, script)
    assert list(session.game.moves[9:]) == expected
    assert records(session, "hints") == [(1,)]


def test_a_hint_is_dropped_with_its_position_or_for_another_command(held):
    async def script(pilot):
        await pilot.press("h")
        await until(pilot, lambda: "Thinking" in screen(pilot))
        await pilot.press("?", "escape")
        assert "Thinking" not in screen(pilot)
        await pilot.press("h", "d")
        await until(pilot, lambda: "Thinking" not in screen(pilot))

    run(held, script)
    assert [job.status for job in held.thinker.jobs] == ["cancelled"]


def test_the_coach_asks_before_it_looks_and_the_review_leads_back(session):
    deal, moves = thrown_away()
    session.change_settings({"autoplay": False})
    session.new_game(deal, Rules())
    session.play(" ".join(moves))

    async def script(pilot):
        await pilot.press("c", "escape")
        assert not session.game.assisted
        await pilot.press("c", "y")
        await until(pilot, lambda: "cannot be won" in screen(pilot))
        assert "Assisted" in screen(pilot)
        await pilot.press("l")
        await until(pilot, lambda: "Accuracy" in screen(pilot))
        assert f"Deal {deal}" in screen(pilot)
        assert "The game was lost at" in screen(pilot)
        assert f"Before move {len(moves)}" in screen(pilot)
        await pilot.press("end", "left", "enter")
        await until(pilot, lambda: "plays it." in screen(pilot))

    run(session, script)
    assert list(session.game.moves) == moves[:-1]


def test_a_vegas_game_is_told_its_dollars(session):
    session.new_game(0, Rules("half", scoring="vegas"))
    session.play("d")
    best = 5 * solve(session.game.start, goal="cards").home - 26

    def told(pilot):
        return " ".join(
            word for each in pilot.app.screen.query(Static) for word in str(each.content).split()
        )

    async def script(pilot):
        await pilot.press("c", "y")
        await until(pilot, lambda: re.search("dollars|can still get", screen(pilot)))
        await pilot.press("l")
        await until(pilot, lambda: f"is {words.money(best)}" in told(pilot))

    run(session, script)


def test_a_new_game_asks_first_and_another_launchs_moves_are_followed(session, relaunch):
    win(session)
    session.new_game(1)

    async def script(pilot):
        relaunch().play("d")
        pilot.app.tick()
        await pilot.press("o", *down_to("variant"), "right", "n")
        assert "count as a loss" in screen(pilot)
        await pilot.press("escape")
        assert session.game.moves == ("d",)
        await pilot.press("n", "y")

    run(session, script)
    assert session.game.rules.variant == "double"
    assert records(session) == [("won",), ("abandoned",), ("untouched",)]


def test_a_question_is_about_the_game_that_was_shown(session, relaunch):
    session.new_game(1)
    session.play("d")

    async def script(pilot):
        await pilot.press("r")
        (other := relaunch()).new_game(2)
        other.play("d d")
        pilot.app.tick()
        await pilot.press("y")
        await until(pilot, lambda: "Nothing was done" in screen(pilot))

    run(session, script)
    assert (session.game.number, session.game.moves) == (2, ("d", "d"))


def test_the_clock_the_money_and_the_record_are_the_pages(session, wait):
    session.change_settings({"scoring": "vegas", "cumulative": True})
    win(session, "vegas", cumulative=True)

    async def script(pilot):
        assert "Balance $208" in screen(pilot)
        await pilot.press("u")
        assert "Practice" in screen(pilot)
        await pilot.press("n", "y", "n")
        assert "$52 stake" in screen(pilot)
        assert "Balance $104" in screen(pilot)
        await pilot.press("d")
        for shown in ("0:01", "0:02", "0:03"):
            wait(1.01)
            pilot.app.tick()
            await until(pilot, lambda shown=shown: shown in screen(pilot))

    run(session, script)
    assert act(session, "state")["balance"] == 104


def test_a_deal_by_number_is_checked_and_takes_the_house_rule(session):
    async def script(pilot):
        await pilot.press("o", *down_to("spaces"), "right", "escape", "g", "x", "enter")
        await until(pilot, lambda: "'x'" in screen(pilot))
        await pilot.press("backspace", *"#42", "enter")
        await until(pilot, lambda: "#42" in screen(pilot))

    run(session, script)
    assert (session.game.number, session.game.rules.spaces) == (42, "any")


def test_rule_flags_wait_for_the_players_leave(session):
    session.play("d")

    async def script(pilot):
        await until(pilot, lambda: "count as a loss" in screen(pilot))
        await pilot.press("y")

    run(session, script, Rules("half"))
    assert session.game.rules.variant == "half"


def test_the_search_for_a_deal_can_be_left(held):
    held.new_game(1)
    held.play("d")
    held.change_settings({"deals": "hard", "variant": "half"})

    async def script(pilot):
        await pilot.press("n", "y")
        await until(pilot, lambda: "Looking for a deal" in screen(pilot))
        await pilot.press("escape")
        assert (held.game.moves, held.owed_rules) == (("d",), None)
        await pilot.press("n", "y", "a")

    run(held, script)
    assert (held.game.moves, held.label) == ((), None)


@pytest.mark.parametrize(
    ("found", "said"),
    [
        (None, "No winnable deal was found"),
        (WinnableDeal(1, "easy"), "Easy: the level that you chose is rare"),
        (WinnableDeal(1, "hard"), "#1 · Hard · Half"),
    ],
)
def test_what_the_search_found_is_owned_up_to(held, found, said):
    held.change_settings({"deals": "hard", "variant": "half"})

    async def script(pilot):
        await pilot.press("n")
        held.thinker.jobs[0].end(found)
        await until(pilot, lambda: said in screen(pilot))

    run(held, script)
    assert held.label == (found and found.grade)


def test_every_window_is_korean_whole_and_aligned(session, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ko_KR.UTF-8")
    win(session)
    session.new_game(1)
    session.play("d")

    async def script(pilot):
        for key in ("escape", "?", "o", "s", "n", "r", "c"):
            await pilot.press(key)
            lines = screen(pilot).splitlines()
            assert {cell_len(line) for line in lines} == {80}
            assert set(re.findall("[A-Za-z]{4,}", screen(pilot))) <= {
                "Enter",
                "Space",
                "Ctrl",
                "English",
            }
            assert key == "escape" or re.search("Esc (닫기|완료|취소)", screen(pilot))
            await pilot.press("escape")

    run(session, script)


@pytest.mark.parametrize(("encoding", "language"), [("utf-8", "ko"), ("cp949", "en")])
def test_korean_needs_a_terminal_that_can_show_it(monkeypatch, encoding, language):
    encode_in(encoding, monkeypatch)
    words.speak("ko")
    assert words.language() == language


def test_every_text_that_it_names_exists():
    source = "".join(
        path.read_text("utf-8") for path in Path(terminal.__file__).parent.glob("*.py")
    )
    texts = text_table()
    areas = "|".join({key.partition(".")[0] for key in texts if "." in key} - {"table"})
    named = set(re.findall(rf'(?<!f)"((?:{areas})\.[\w.-]+)"', source))
    assert len(named) > 80
    assert named - set(texts) == set()


def test_a_key_that_is_bound_twice_is_refused():
    """So every test that opens the table would fail on a clash."""
    commands = defaultdict(object)
    assert len(set(bind(commands, {"d": print}).values())) == len(commands) + 1
    with pytest.raises(ValueError, match="h is bound twice"):
        bind(commands, {"h": print})


@pytest.mark.parametrize(("number", "moves"), GAMES[::2])
def test_shuffling_the_unseen_cards_changes_nothing_that_it_is_told(session, wait, number, moves):
    told = []

    async def script(pilot):
        state = pilot.app.client.state
        shown = [{name: state[name] for name in state.keys() - {"uid", "revision"}}, screen(pilot)]
        await pilot.press("h")
        await until(pilot, lambda: re.search("plays it|U undoes", screen(pilot)))
        told.append([*shown, screen(pilot)])

    session.change_settings({"autoplay": False})
    for deal in twins(number, moves):
        session.new_game(deal, Rules())
        if moves:
            session.play(moves)
        run(session, script)
    assert told[0] == told[1]


def test_the_options_offer_every_rule_and_the_level_within_the_window(session):
    async def script(pilot):
        await pilot.press("o")
        for label in ("Level", *(rule.label.en for rule in RULES.values()), "Esc"):
            assert label in screen(pilot), screen(pilot)

    run(session, script)

"""The figures and the history."""

import pytest

from klondike import Rules
from klondike.engine.codec import to_key
from klondike.store import history, statistics
from tests.sessions import act, lose, recorded, records, win

CLASSIC = to_key(Rules())
VEGAS = Rules(scoring="vegas", cumulative=True)


def summary(session, rules=CLASSIC):
    with session.database.reading() as db:
        return statistics.summarise(db, rules)


def lose_with_help(session, deal):
    session.new_game(deal, Rules())
    session.play("d")
    uid = session.uid
    session.mark_shown()
    session.new_game(0, Rules())
    return uid


def test_streaks_and_bests_count_assisted_games_apart(session):
    for game in (lose, win, win, lose, lose, lose, win):
        game(session)
    session.new_game(9, Rules())
    session.mark_shown()
    session.play("d")
    win(session, scoring="vegas")
    figures = summary(session)
    moves = len(recorded()[1])
    assert figures.unassisted == (7, 3, 4, 1, 2, 3, pytest.approx(0, abs=2), moves, 530)
    assert figures.assisted[:6] == (1, 0, 1, -1, 0, 1)
    assert [point.value for point in figures.win_rate][:4] == [0, 1 / 2, 2 / 3, 1 / 2]
    assert summary(session, None).total[:3] == (9, 4, 5)


def test_the_vegas_charts_follow_the_balance(session):
    lose(session, rules=VEGAS)
    win(session, scoring="vegas")
    figures = summary(session, None)
    assert [point.value for point in figures.winnings] == [-52, 156]
    assert [point.value for point in figures.balance] == [-52]


def test_the_history_comes_in_pages_newest_first(session):
    for deal in range(25):
        lose(session, deal)
    with session.database.reading() as db:
        rows, total = history.page(db, start=20)
        assert ([row.number for row in rows], total) == ([4, 3, 2, 1, 0], 25)
        assert history.page(db, kind="won") == ([], 0)


def test_a_reset_keeps_other_rules_the_balance_and_the_game_in_progress(session):
    win(session)
    lose(session, 1, VEGAS)
    session.new_game(7, VEGAS)
    session.play("d d")
    session.reset_statistics(to_key(VEGAS))
    assert records(session) == [("won",), ("playing",)]
    session.reset_statistics(None)
    assert records(session) == [("playing",)]
    assert (session.bank, session.game.moves) == (-104, ("d", "d"))
    assert [entry["deal"] for entry in act(session, "stats/ledger")["entries"]] == ["7", "1"]


def test_a_won_game_on_the_table_does_not_come_back_after_a_reset(session, relaunch):
    win(session, "vegas", cumulative=True)
    session.reset_statistics(None)
    assert (summary(relaunch(), None).total.played, session.bank) == (0, 208)


def test_help_in_a_lost_game_leaves_the_loss_in_the_unassisted_record(session):
    lose_with_help(session, 1)
    lose_with_help(session, 2)
    win(session)
    figures = summary(session)
    assert (figures.unassisted[:4], figures.total[:3], figures.helped) == (
        (3, 1, 2, 1),
        (3, 1, 2),
        2,
    )


def test_a_game_that_is_won_with_help_ends_the_unassisted_streak(session):
    deal, moves = recorded()
    win(session)
    session.new_game(deal, Rules())
    session.play(moves[0])
    session.mark_shown()
    session.play(" ".join(moves[1:]))
    figures = summary(session)
    assert (figures.unassisted[:4], figures.assisted[:3]) == ((2, 1, 1, -1), (1, 1, 0))
    assert figures.total[:4] == (2, 2, 0, 2)


def test_playing_on_from_an_old_loss_is_practice_and_rewrites_nothing(session):
    deal, moves = recorded()
    win(session)
    lose(session, deal, moves=" ".join(moves[:9]))
    win(session)
    before, [lost] = summary(session), act(session, "stats/history", kind="lost")["games"]
    assert act(session, "game/back", uid=lost["uid"], moves=5)["mode"] == "practice"
    session.play(" ".join(moves[5:]))
    after = summary(session)
    assert after._replace(practice=None) == before._replace(practice=None)
    assert after.practice[:3] == (1, 1, 0)
    assert act(session, "stats/history", kind="lost")["games"] == [lost]


@pytest.mark.parametrize("on_table", [True, False])
def test_a_deal_whose_cards_were_shown_stays_assisted(session, relaunch, on_table):
    session.new_game(42, Rules())
    session.play("d")
    uid, cards = session.uid, " ".join(session.game.cards)
    if not on_table:
        session.new_game(1)
    session.mark_shown(uid)
    later = relaunch()
    assert act(later, "stats/retry", uid=uid)["assisted"]
    later.new_game(cards, Rules(draw=1))
    assert later.game.assisted
    assert not act(later, "game/new", deal="43")["assisted"]


@pytest.mark.parametrize("way_back", ["restart", "undo"])
def test_a_game_given_up_after_going_back_to_the_deal_can_be_watched(session, way_back):
    deal, moves = recorded()
    session.new_game(deal, Rules())
    session.play(" ".join(moves[:80]))
    uid, score = session.uid, session.game.score
    act(session, f"game/{way_back}")
    session.play("d")
    session.restart()
    session.new_game()
    [game] = act(session, "stats/history")["games"]
    assert (game["outcome"], game["moves"], game["score"]) == ("abandoned", 80, score)
    assert len(act(session, "stats/views", uid=uid)["views"]) == 81


def test_an_attempt_that_gets_further_takes_the_record_over(session):
    session.play("d d")
    session.restart()
    session.play("d d d")
    assert records(session, "moves, restarted") == [(3, 0)]


def test_hints_and_undos_are_counted(session):
    session.play("d")
    session.play("d")
    session.count_hint()
    session.undo()
    session.undo()
    assert records(session, "hints, undos") == [(1, 2)]


def test_lost_deals_are_judged_while_the_statistics_ask(session):
    lose(session, recorded()[0])
    assert act(session, "coach/verdicts") == {"left": 0}
    assert summary(session).losses == (1, 0, 0, 0)

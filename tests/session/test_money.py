"""The cumulative Vegas balance, and the ledger that explains it."""

import random

import pytest

from klondike import KlondikeError, Rules
from klondike.store import games
from tests.sessions import act, arranged, records, win

VEGAS = Rules(scoring="vegas", cumulative=True)
ACES = arranged("AC AD 9H 9S 9C 9D KS")


def ledger(session):
    entries = act(session, "stats/ledger")["entries"][::-1]
    return [(entry["kind"], entry["amount"], entry["balance"]) for entry in entries]


@pytest.mark.parametrize("way_back", ["undo", "restart"])
def test_a_win_and_its_money_are_final(session, relaunch, way_back):
    win(session, "vegas", cumulative=True)
    uid, first = session.uid, records(session, "outcome, moves, score, balance")
    state = act(session, f"game/{way_back}")
    assert (state["balance"], state["mode"], state["in_progress"]) == (208, "practice", False)
    session.play(session.game.legal_moves[0])
    session.new_game(1, Rules())
    assert records(session, "outcome, moves, score, balance")[:1] == first
    assert (relaunch().bank, ledger(session)) == (208, [("game", 208, 208)])
    with session.database.reading() as db:
        assert games.load(db, uid).won


def test_looking_back_at_a_win_leaves_no_second_record(session):
    win(session)
    session.undo()
    session.redo()
    session.new_game()
    assert records(session) == [("won",), ("untouched",)]


def test_a_reset_balance_stays_reset_through_a_restart(session):
    win(session, "vegas", cumulative=True)
    session.reset_balance()
    assert (session.bank, session.game.score) == (0, 208)
    session.restart()
    session.new_game(1, VEGAS)
    assert ledger(session) == [("game", 208, 208), ("reset", -208, 0), ("game", -52, -52)]


def test_a_restart_costs_no_second_stake_and_other_games_cost_none(session):
    session.new_game(ACES, VEGAS)
    session.play("1-f1")
    session.restart()
    session.new_game(2, Rules(scoring="vegas"))
    assert records(session, "moves, score")[0] == (1, -52)
    assert ledger(session) == [("game", -52, -52)]


def test_the_stake_of_an_untouched_deal_is_announced_and_recorded(session):
    session.new_game(1, VEGAS)
    assert act(session, "state")["stake"] == 52
    assert act(session, "game/new")["forfeited"] == 52
    assert act(session, "game/new")["forfeited"] == 0
    assert ledger(session) == [("unplayed", -52, -52)]


def test_a_stake_that_was_reset_is_not_said_to_have_been_charged(session, relaunch):
    session.new_game(1, VEGAS)
    assert act(session, "game/reset-balance")["stake"] == relaunch().stake == 0
    assert act(session, "game/new", deal="2")["forfeited"] == 0
    assert ledger(session) == [("unplayed", -52, -52), ("reset", 52, 0)]


def test_practice_on_an_abandoned_game_moves_no_money(session):
    session.new_game(ACES, VEGAS)
    session.play("1-f1 d")
    uid = session.uid
    session.new_game(1, Rules())
    session.go_back(uid, 1)
    session.play("2-f2")
    assert (session.game.score, ledger(session)) == (-42, [("game", -47, -47)])


def test_whatever_is_done_the_ledger_and_the_history_explain_the_balance(session, relaunch):
    chance, other = random.Random(4), relaunch()
    deeds = [
        lambda at: at.new_game(ACES, VEGAS),
        lambda at: at.play(chance.choice(at.game.legal_moves or "d")),
        lambda at: at.send_all_home(),
        lambda at: at.undo(),
        lambda at: at.restart(),
        lambda at: at.reset_balance(),
        lambda at: at.go_back(chance.choice(records(at, "uid"))[0], 0),
        lambda at: win(at, "vegas", cumulative=True),
    ]
    for _ in range(200):
        try:
            chance.choices(deeds, [3, 4, 4, 2, 1, 1, 1, 1])[0](chance.choice([session, other]))
        except KlondikeError:
            continue
        session.refresh()
        with session.database.reading() as db:
            by_kind = dict(
                map(tuple, db.execute("SELECT kind, sum(amount) FROM ledger GROUP BY 1"))
            )
        scores = [
            score for score, staked in records(session, "score, balance") if staked is not None
        ]
        assert (sum(by_kind.values()), by_kind.get("game", 0)) == (session.bank, sum(scores))
    assert set(by_kind) == {"game", "unplayed", "reset"}

import pickle
from dataclasses import replace

import pytest

from klondike import Game, Position, Rules, autoplay, solve
from klondike.coach import payout, timeline
from klondike.coach.commentary import Commentary
from klondike.coach.review import review
from klondike.player import sample_position
from klondike.player.memory import remember
from klondike.player.wording import percent
from klondike.solver import Solution
from tests.coach.games import BLUNDER, blundered
from tests.sessions import recorded, thrown_away


def played(deal, moves, rules=None):
    game = Game(deal, rules or Rules())
    game.play(" ".join(moves))
    return game


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules("half", 1), Rules(scoring="vegas"), Rules(build="suit", take_backs=False)],
    ids=repr,
)
def test_the_losing_move_is_found_with_one_that_keeps_the_game(rules):
    deal, moves = thrown_away(rules)
    found = review(played(deal, [*moves, "d"], rules), time_limit=60)
    kept = len(moves) - 1
    assert (found.finding, found.last_winnable) == ("turning-point", kept)
    assert found.verdicts == ("win",) * (kept + 1) + ("loss",) * 2
    before = played(deal, moves[:-1], rules)
    assert solve(before.position.play(" ".join(found.better))).verdict == "win"

    marked = [mistake.better for mistake in found.mistakes if mistake.move == kept + 1]
    avoidable = any(solve(before.position.play(line)).verdict == "win" for line in marked)
    assert found.blame == ("mistake" if avoidable else "luck")


def test_other_endings():
    deal, moves = recorded()
    assert review(played(deal, moves), time_limit=0.1).finding == "won"
    assert review(played(deal, moves[:8]), time_limit=60).finding == "winnable"
    assert review(played(1_000_000, ["d"]), time_limit=60).finding == "never-winnable"


def test_what_the_solver_cannot_decide_is_not_called_a_turning_point(monkeypatch):
    deal, moves = thrown_away()
    game = played(deal, [*moves, "d"])

    def solve_all_but_one(position, **limits):
        doubtful = position == game.positions[-2]
        return Solution("unknown", (), 0, 0) if doubtful else solve(position, **limits)

    monkeypatch.setattr(timeline, "solve", solve_all_but_one)
    found = review(game, time_limit=1)
    assert (found.finding, found.verdicts[-2], found.blame) == ("undecided", "unknown", None)


def test_a_loss_does_not_carry_across_the_one_card_trick():
    def revived(deal):
        start = Position.deal(deal, Rules("half", passes=1))
        return (solve(start).verdict, solve(start.play("d1")).verdict) == ("loss", "win")

    game = played(next(filter(revived, range(10**4))), ["d1"], Rules("half", passes=1))
    assert review(game, time_limit=60).verdicts == ("loss", "win")


@pytest.fixture(scope="module")
def reviewed():
    game, reports = blundered(), []
    return game, review(game, time_limit=60, report=reports.append), reports


def test_a_blunder_is_marked_with_a_line_that_is_legal_whatever_is_unseen(reviewed):
    game, found, _ = reviewed
    worst = max(found.mistakes, key=lambda mistake: mistake.cost)
    assert (worst.move, found.last_winnable + 1, found.blame) == (BLUNDER, BLUNDER, "mistake")
    assert worst.cost > 0.25 and worst.reason.cards
    for mistake in found.mistakes:
        for seed in range(10):
            after = sample_position(game.views[: mistake.move], seed).play(mistake.better)
            assert after.view != game.views[mistake.move]


def test_accuracy_and_luck_account_for_the_game(reviewed):
    game, found, _ = reviewed
    given_away = sum(mistake.cost for mistake in found.mistakes)
    assert len(found.chances) == len(game.positions)
    assert 0 <= found.accuracy <= 1 - max(mistake.cost for mistake in found.mistakes)
    assert found.luck >= found.chances[-1] - found.chances[0] + given_away - 1e-9
    assert found.coach_wins == autoplay(game.number).won


def test_it_fills_in_as_it_goes(reviewed):
    _, found, reports = reviewed
    assert reports[0].verdicts == found.verdicts and not reports[0].chances
    assert any(each.chances == found.chances and not each.mistakes for each in reports)


def test_a_review_is_a_value_with_all_its_fields(reviewed):
    _, found, _ = reviewed
    assert pickle.loads(pickle.dumps(found)) == found != replace(found, accuracy=0.123)
    assert replace(found, blame=None).accuracy == found.accuracy


def test_it_opens_on_the_move_that_its_headline_names(reviewed):
    game, found, _ = reviewed
    later = found.mistakes[0]._replace(move=BLUNDER + 2, better=("d",), cost=0.99)
    told = Commentary(game, replace(found, blame="luck", mistakes=(later,)))
    assert f"at move {told.opening + 1}." in told.headline["en"]
    assert told.moment_json(BLUNDER + 1)["resume"] == BLUNDER - 1


def test_a_cost_is_the_fall_in_the_chances_beside_it(reviewed):
    game, found, _ = reviewed
    memory = remember(game.views)
    blind = [
        m for m in found.mistakes if memory[m.move].unseen_count == memory[m.move - 1].unseen_count
    ]
    assert blind
    for mistake in blind:
        before, after = found.chances[mistake.move - 1 : mistake.move + 1]
        said = next(Commentary(game, found).story(mistake.move - 1))["words"]["en"]
        assert mistake.cost == pytest.approx(before - after)
        assert f"from {percent(before)} to {percent(after)}" in said


def test_nothing_is_said_of_a_knot_that_was_not_found(reviewed):
    game, found, _ = reviewed
    told = Commentary(game, replace(found, knot=None, mistakes=()))
    assert told.marked == [BLUNDER - 1] and len(list(told.story(BLUNDER))) == 1


def test_the_judgement_sees_no_hidden_card(reviewed):
    game, found, _ = reviewed
    cards = list(game.cards)
    columns = zip(game.rules.layout.places, game.position.hidden, strict=True)
    unseen = [place for places, hidden in columns for place in places[: len(hidden)]]
    for place, card in zip(unseen, [cards[place] for place in reversed(unseen)], strict=True):
        cards[place] = card
    other = review(played(cards, game.moves), time_limit=60)
    assert tuple(cards) != game.cards
    assert (other.chances, other.mistakes) == (found.chances, found.mistakes)


def test_the_coachs_own_game_has_no_mistakes():
    found = review(autoplay(1, Rules("half")), time_limit=60)
    assert (found.mistakes, found.accuracy) == ((), 1)


def test_a_knot_is_found_for_some_deals_that_were_never_winnable():
    lost = (
        deal for deal in range(300) if solve(Position.deal(deal), node_limit=50).verdict == "loss"
    )
    knots = (review(Game(deal), time_limit=60).knot for deal in lost)
    assert 2 <= len(next(filter(None, knots))) <= 12


def test_a_vegas_game_is_judged_in_dollars():
    game = played(5, ["d"] * 3, Rules("half", scoring="vegas"))
    found = review(game, time_limit=60)
    best, left = found.best_payout, found.payout_left
    assert len(found.dollars) == 4 and best.proved and best.score >= left.score
    assert game.position.play(left.moves).points == left.score == game.score + left.dollars


def test_a_deal_that_could_be_won_pays_for_every_card(monkeypatch):
    rules = Rules(scoring="vegas")
    deal, moves = thrown_away(rules)
    monkeypatch.setattr(payout, "solve", lambda *_, **__: Solution("unknown", (), 0, 0))
    best = review(played(deal, moves, rules), time_limit=60).best_payout
    assert (best.score, best.proved) == (208, True) and played(deal, best.moves, rules).won

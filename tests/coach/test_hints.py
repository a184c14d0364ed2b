"""What a hint says is checked against what then happens on the table."""

from collections import Counter

import pytest

from klondike import Game, Rules, hint
from klondike.coach.hints import advice_json, why_wait
from klondike.engine.moves import moved_cards
from klondike.engine.notation import parse_move
from klondike.engine.talon import by_drawing
from klondike.player import Chance
from klondike.player.advice import as_option
from klondike.player.memory import remember
from tests.coach.test_reasons import card_moves, comes_up

RULES = [
    Rules(),
    Rules(scoring="vegas", turn_by_hand=True),
    Rules(draw=1, scoring="vegas"),
    Rules("joker-color"),
    Rules(build="any", take_backs=False),
]


@pytest.fixture(scope="module")
def hints():
    """Each plan of some games, asked for anew after every move, with what was known and was so."""
    found = []
    for rules in RULES:
        for number in range(3):
            game = Game(number, rules)
            while advice := hint(game.views):
                found.append((advice.plan, remember(game.views)[-1].table, game.position))
                game.play(advice.plan.moves if advice.reason_key == "win" else advice.move)
    return found


def is_true(plan, start):
    key, line = plan.purpose, list(card_moves(start, plan.moves))
    if key in ("turn", "see"):
        return plan.moves[0][0] == key[0].replace("s", "d") and not plan.cards
    (card, source, target, before), *later = line
    after, other = start.play(plan.steps[0].moves), plan.cards[-1]
    if card != plan.cards[0]:
        return False
    if key == "win":
        return start.play(plan.moves).won
    if key in ("home", "cash"):
        return after.home > before.home and (key == "home" or after.points == before.points + 5)
    if key in ("place", "room"):
        column = target if key == "place" else source
        return next(each for each, _, onto, _ in later if onto == column) == other
    if key == "free":
        sent_home = [each for each, _, onto, _ in later if onto[0] == "f"]
        return after.columns[int(source) - 1][-1] == other and other in sent_home
    if key == "reach":
        return other in [step[0] for step in later] and not comes_up(before, other)
    if key in ("keep", "prepare"):
        return target.isdigit() and (source == "w") == (key == "keep")
    whole = before.columns[int(source) - 1][0] == card
    return whole and bool(before.hidden[int(source) - 1]) == (key == "uncover")


def test_a_purpose_stays_true_while_its_plan_is_followed(hints):
    assert [(plan, str(start)) for plan, _, start in hints if not is_true(plan, start)] == []
    used = {plan.purpose for plan, _, _ in hints}
    assert used >= {"turn", "see", "win", "uncover", "home", "cash", "place", "free"}


def test_drawing_until_the_named_card_shows_is_the_plan(hints):
    drawn = [(plan.steps[0], start) for plan, _, start in hints if plan.steps[0].card]
    for step, start in drawn:
        if step.until:
            shown = (draws for draws, at in by_drawing(start) if at.waste[-1] == step.until)
            assert next(shown) == step.draws
    assert sum(bool(step.until) for step, _ in drawn) > 50


def test_a_hint_is_short_and_names_no_unseen_card(hints):
    for plan, table, start in hints:
        advice = advice_json(table, plan)
        unseen = set(sum(start.hidden, start.stock)) - set(table.stock) - {"XR", "XB"}
        wait = why_wait(table, plan)
        assert unseen.isdisjoint((*plan.cards, *(wait.cards if wait else ())))
        assert "click" not in advice["words"]["en"] and "{" not in str(advice["words"].values())
        assert len(advice["words"]["en"]) <= 48 or table.rules.layout.jokers, advice["words"]


def test_neither_an_ace_nor_a_playable_waste_card_is_passed_over_without_a_word(hints):
    kinds = Counter()
    for plan, table, _ in hints:
        homeward = [parse_move(move) for move in table.legal_moves if "-f" in move]
        has_ace = any(moved_cards(table, move)[0][0] == "A" for move in homeward)
        if wait := why_wait(table, plan):
            kinds[wait.key] += 1
        elif has_ace and plan.purpose not in ("win", "turn"):
            assert "-f" in plan.moves[0]
        elif plan.moves[0] == "d" and plan.purpose != "win":
            assert not any(move.startswith("w") for move in table.legal_moves)
    assert kinds and kinds["rated"] <= kinds.total() / 4, kinds


def test_real_cards_are_told_to_turn_the_waste_over():
    game = Game(42)
    game.play("d " * 16)
    known = remember(game.views)[-1]
    plan = as_option(
        known.plan(["d", "d", "d", "d", "d", "d", "d", "d", "w-2"]), Chance(0.41, None)
    )
    on_screen, real = (advice_json(known.table, plan, real_cards=each) for each in (False, True))
    assert on_screen["words"] == {
        "en": "Draw until Q♣ shows: it goes on K♦.",
        "ko": "Q♣가 나올 때까지 넘겨 K♦ 위에 놓으세요.",
    }
    assert real["words"]["en"].startswith(
        "Draw to the end, turn the waste over, draw until Q♣ shows, then Q♣ on K♦"
    )


def test_a_hint_takes_its_reason_from_its_plan():
    found = hint(Game(3).views)
    assert (found.reason_key, found.cards) == (found.plan.purpose, found.plan.cards)
    assert found.reason.startswith("A") and "to its foundation" in found.reason

"""From the search's payoff to the real chance of a win, and the cards that will get home.

A payoff is a network's guess, and under a pass limit it counts cards. A logistic model corrects it.
Its coefficients are sums over the groups that a game belongs to, from the broadest to the
narrowest, so that rules with few games of their own borrow from their relatives.
"""

import json
import math
from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

from klondike.engine.cards import UNKNOWN
from klondike.engine.rules import Rules
from klondike.player.goals import pass_cost, plays_for_cards
from klondike.player.memory import Knowledge

PATH = Path(__file__).parent / "networks" / "calibration.json"
"""Made by tools/calibrate_fair_player.py."""

Coefficients = dict[str, list[float]]
_SMALLEST_SHARE = 0.0005


class Signs(NamedTuple):
    """What the model is told of a table that awaits a card."""

    value: float
    home: int
    unseen: int
    unseen_in_talon: int
    talon: int
    waste: int
    passes_left: int | None


def signs_of(knowledge: Knowledge, value: float) -> Signs:
    view, talon = knowledge.view, knowledge.view.waste + knowledge.stock
    unseen = knowledge.unseen_count + view.columns.count((UNKNOWN,))
    home, blanks = sum(map(len, view.foundations)), talon.count(UNKNOWN)
    return Signs(value, home, unseen, blanks, len(talon), len(view.waste), view.passes_left)


def chance_of_winning(rules: Rules, signs: Signs) -> float:
    return predict(shipped()["win"], rules, signs)


def cards_expected(rules: Rules, signs: Signs) -> float:
    """How many more go home. Only for rules under which the coach plays for cards."""
    return predict(shipped()["cards"], rules, signs) * (len(rules.layout.pack) - signs.home)


def predict(coefficients: Coefficients, rules: Rules, signs: Signs) -> float:
    odds, terms = terms_of(rules, signs)
    for group in groups_of(rules, signs.passes_left, by_coach=True):
        odds += sum(map(mul, coefficients.get(group, ()), terms))
    return 1 / (1 + math.exp(-odds))


def terms_of(rules: Rules, signs: Signs) -> tuple[float, tuple[float, ...]]:
    """The search's own log-odds, and the terms that correct them."""
    pack, share = len(rules.layout.pack), signs.value
    if plays_for_cards(rules):
        share = (share * pack - signs.home) / (pack - signs.home)
    share = min(max(share, _SMALLEST_SHARE), 1 - _SMALLEST_SHARE)
    odds = math.log(share / (1 - share))
    slope, unseen = odds / 2, 2 * signs.unseen / pack
    scouting = signs.passes_left is None and signs.unseen_in_talon > 0
    out_of_step = scouting and signs.waste % rules.draw > 0 and signs.waste < signs.talon
    bends = max(slope, 0.0), max(slope - 1.5, 0.0), min(slope + 0.75, 0.0)
    stage = unseen, unseen * slope, 2 * signs.home / pack, 2 * signs.talon / pack
    return odds, (1.0, slope, *bends, *stage, scouting, scouting * slope, out_of_step)


def groups_of(rules: Rules, passes_left: int | None, by_coach: bool) -> list[str]:
    """Most games in the fit are quick ones. The coach's own games show how it differs from them."""
    aim = "cards" if plays_for_cards(rules) else "win"
    game, draw = f"{aim} {_kind_of(rules)}", "draw 1" if rules.draw == 1 else "draw more"
    groups = [aim, game, f"{game} {draw}", f"{aim} draw {rules.draw}"]
    groups += [f"priced {draw}"] * (pass_cost(rules) > 0)
    groups += [f"{aim} home for good"] * (not rules.facts.cards_come_back)
    if aim == "cards":
        groups.append(f"{draw} passes {'free' if passes_left is None else min(passes_left, 3)}")
    return groups + [f"coach {aim}", f"coach {game} {draw}"] * by_coach


@cache
def _kind_of(rules: Rules) -> str:
    tables, facts = rules.tables, rules.facts
    wild, children = (max(map(len, each.values())) for each in (tables.stands_for, tables.takes))
    extras = " laps" * (not facts.one_lap) + " spaces" * facts.any_card_fills_a_space
    return f"{len(rules.layout.pack)} cards {wild} wild {children} children{extras}"


@cache
def shipped() -> dict[str, Coefficients]:
    return dict(json.loads(PATH.read_text(encoding="utf-8")))

"""The declarations, the tables made from them, and the facts computed from those."""

import json
import pickle
from dataclasses import replace

import pytest

from klondike import InvalidRulesError, Rules
from klondike.engine.facts import chains, facts_of
from klondike.engine.layout import Building, Layout
from klondike.engine.rules import RULES
from klondike.engine.safety import safe_heights
from klondike.engine.wording import described_rules, rule_texts, rules_in_words
from klondike.kernels import limits
from tests.engine.tables import refusal, table, up_to

ANY_OTHER_SUIT = Building("in another suit", lambda card, top: card[1] != top[1])


def with_layout(layout):
    """Its pass limit tells it apart in caches."""
    rules = Rules(passes=abs(hash(layout)))
    vars(rules)["layout"] = layout
    return rules


@pytest.mark.parametrize(
    ("build", "targets", "least"),
    [("alternate", "25", (3, 2, 4, 3)), ("suit", "4", (0, 0, 4, 0)), ("any", "2345", (3, 3, 4, 3))],
)
def test_what_a_five_of_hearts_lies_on_and_when_it_is_safe(build, targets, least):
    position = table("5H", "6C", "6D", "6H", "6S", "7S", "4S", build=build)
    assert [move[2] for move in position.legal_moves if move[0] == "1"] == list(targets)
    assert position.rules.layout.building.words in refusal(position, "1-6")
    assert tuple(safe_heights(position.rules.tables)["5H"].values()) == least


def test_a_joker_is_read_by_the_build():
    def moves(build, variant):
        position = table("7H XB", "5H", "5S", build=build, variant=variant)
        return [move for move in position.legal_moves if move.endswith("-1")]

    assert moves("suit", "joker") == moves("alternate", "joker") == ["2-1"]
    assert moves("any", "joker-color") == ["2-1", "3-1"]
    assert "2-1" not in table("7H", "XB", build="suit", variant="joker-color").legal_moves


def test_without_take_backs_a_card_stays_home():
    assert "f1-1" in table("3H", home=[up_to("2C")]).legal_moves
    assert "stays" in refusal(table("3H", home=[up_to("2C")], take_backs=False), "f1-1")


@pytest.mark.parametrize(
    ("rules", "changed"),
    [
        (Rules("half"), set()),
        (Rules("double"), {"one_of_each"}),
        (Rules("joker-color"), {"no_jokers"}),
        (Rules(take_backs=False), {"cards_come_back"}),
        (Rules(build="any"), {"builds_by_colour"}),
        (Rules(spaces="any"), {"any_card_fills_a_space", "only_kings_fill_a_space"}),
        (with_layout(Layout(laps=2)), {"one_of_each", "one_lap"}),
        (with_layout(Layout(building=ANY_OTHER_SUIT)), {"builds_by_colour", "builds_in_chains"}),
    ],
)
def test_a_rule_changes_just_its_own_facts(rules, changed):
    usual = facts_of(Layout())
    assert {
        name for name in usual._fields if getattr(rules.facts, name) != getattr(usual, name)
    } == changed


def test_the_number_of_chains():
    builds = RULES["build"].values
    assert [len({*chains(Rules(build=each).tables).values()}) for each in builds] == [2, 4, 1]


@pytest.mark.parametrize(
    ("layout", "need"),
    [
        (Layout(columns=10), "9 columns"),
        (Layout(laps=2), "62 cards"),
        (Layout(columns=9, foundations="HHHS"), "two of each"),
        (Layout(columns=9, laps=2, jokers=True), "jokers of one pack"),
        (Layout(building=ANY_OTHER_SUIT), "chains"),
    ],
)
def test_the_board_refuses_a_game_that_it_cannot_hold(layout, need):
    assert limits.holds(Rules())
    with pytest.raises(InvalidRulesError, match=need):
        limits.check(with_layout(layout))


def test_every_text_of_a_description_exists_in_both_languages():
    texts = rule_texts()
    for rule in json.loads(json.dumps(described_rules())):
        keys = [choice[kind] for choice in rule["choices"] for kind in ("label", "tag")]
        for key in (rule["label"], rule["help"], *keys, *filter(None, [rule["other"]])):
            assert texts[key]["en"].isascii() and not texts[key]["ko"].isascii()


def test_a_heading_names_what_is_unusual_and_in_effect():
    rules = Rules("double-wrap", 2, 4, "none", timed=True, undo="off", spaces="any", build="suit")
    assert rules_in_words(rules) == [
        "Double wrap",
        "Draw 2",
        "No score",
        "4 passes",
        "Build in suit",
    ]
    assert rules_in_words(Rules(timed=True), "ko") == ["클론다이크", "세 장씩", "표준", "시간 반영"]


@pytest.mark.parametrize("wrong", [{"take_backs": "no"}, {"take_backs": 0}, {"build": None}])
def test_a_value_of_the_wrong_kind_is_refused(wrong):
    with pytest.raises(InvalidRulesError, match=next(iter(wrong))):
        replace(Rules(), **wrong)


def test_rules_travel_without_their_tables():
    rules = Rules(build="any")
    tables = rules.tables
    assert pickle.loads(pickle.dumps(rules)).tables is tables

from dataclasses import replace

import pytest

from klondike import InvalidRulesError, Position, Rules
from klondike.engine import codec
from tests.sessions import arranged

UNUSUAL = Rules("joker", 2, 5, "vegas", True, True, True, "off", "any", False, "suit")


def test_every_field_is_carried_and_only_taste_is_left_out_of_the_key():
    for name, value in codec.to_fields(UNUSUAL).items():
        rules = replace(Rules(), **{name: value})
        assert rules != Rules()
        assert codec.from_fields(codec.to_fields(rules)) == rules
        assert codec.from_text(name, codec.to_text(value)) == value
        assert codec.from_key(codec.to_key(rules)) == (Rules() if name in codec.PERSONAL else rules)


@pytest.mark.parametrize(
    ("rules", "key"),
    [
        (
            UNUSUAL,
            "variant=joker&draw=2&scoring=vegas&passes=5&timed=1"
            "&spaces=any&take_backs=0&build=suit",
        ),
        (Rules(spaces="any"), "variant=classic&draw=3&scoring=standard&spaces=any"),
        (Rules(passes=0), "variant=classic&draw=3&scoring=standard"),
        (Rules(passes=3, scoring="vegas"), "variant=classic&draw=3&scoring=vegas"),
        (Rules(passes=0, scoring="vegas"), "variant=classic&draw=3&scoring=vegas&passes=0"),
        (Rules(scoring="none", timed=True), "variant=classic&draw=3&scoring=none"),
        (Rules("double-wrap", spaces="any"), "variant=double-wrap&draw=3&scoring=standard"),
    ],
)
def test_stored_keys_keep_their_form(rules, key):
    assert codec.to_key(rules) == key


def test_a_rule_that_does_not_exist_is_named():
    with pytest.raises(InvalidRulesError, match="no rule 'drew'"):
        codec.from_key("variant=half&drew=1")


def test_the_house_rule_lets_any_card_into_an_empty_column():
    deal = arranged("AC 5D 9H 9S 9C 9D QS")
    assert "2-1" in Position.deal(deal, Rules(spaces="any")).play("1-f").legal_moves
    assert "2-1" not in Position.deal(deal).play("1-f").legal_moves

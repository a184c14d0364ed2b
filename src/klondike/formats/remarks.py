"""Titles and notes are passed over, unless they name other rules than those in force."""

import re
from collections.abc import Iterator

from klondike.engine import codec
from klondike.engine.errors import InvalidPositionError, quoted
from klondike.engine.rules import VARIANTS, Rules

_COUNTS = {"one": "1", "three": "3", "한": "1", "세": "3", "석": "3"}
_COUNT = rf"[0-9]|{'|'.join(_COUNTS)}"
_ANY_RULE = re.compile(rf"(--)?\b({'|'.join(codec.KINDS)})(?(1)[ =]| ?[:=] ?)([\w-]+)")
_IN_WORDS = {
    "draw": rf"\b(?:draw|turn) ?(?:count:?|-)? ?({_COUNT})\b|\b({_COUNT})[ -]card draw"
    rf"|\b({_COUNT}) ?장씩? ?(?:뽑기|넘기기)",
    "passes": rf"\b({_COUNT}) pass(?:es)?\b(?! left)",
    "scoring": r"\b(vegas)\b|(베가스)",
    # "Half way there" names no variant.
    "variant": rf"\b({'|'.join(VARIANTS)})(?= ?(?:[^\w -]|$|- |pack|deck|deal|game|klondike))",
}


def check_rules_named(text: str, rules: Rules) -> None:
    in_force = codec.to_fields(rules) | {"passes": rules.pass_limit or 0}
    for name, word in _rules_named(text.lower()):
        if codec.from_text(name, word) != in_force[name]:
            raise InvalidPositionError(
                f"{quoted(text.strip(), 60)} says {name} {word}, but the rules in force have "
                f"{name} {codec.to_text(in_force[name])}. Deals hold no rules: give them as flags "
                "or options, or put # before this line",
                "other-rules",
            )


def _rules_named(text: str) -> Iterator[tuple[str, str]]:
    for _, name, word in _ANY_RULE.findall(text):
        yield name, _COUNTS.get(word, word)
    for name, pattern in _IN_WORDS.items():
        for found in re.finditer(pattern, text):
            word = next(filter(None, found.groups()))
            yield name, (_COUNTS | {"베가스": "vegas"}).get(word, word)

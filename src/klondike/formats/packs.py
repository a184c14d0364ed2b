"""A whole pack from its words, or all that is wrong with it."""

from collections import Counter
from collections.abc import Sequence

from klondike.engine.cards import UNKNOWN, Card, Pile, listed
from klondike.engine.errors import InvalidPositionError
from klondike.engine.rules import VARIANTS, Rules
from klondike.formats.tokens import read_card


def read_pack(words: Sequence[str], rules: Rules) -> Pile:
    """The cards that the words spell, which must be the variant's pack. Some may be unknown."""
    cards = tuple(read_card(word, f"card {place}") for place, word in enumerate(words, 1))
    if sorted(cards) != rules.layout.sorted_pack:
        _check(Counter(cards), rules)
    return cards


def _check(given: Counter[Card], rules: Rules) -> None:
    pack, total = Counter(rules.layout.pack), given.total()
    unknown = given.pop(UNKNOWN, 0)
    extra = given - pack
    kinds = [
        ("doubled", "doubled", [card for card in extra if pack[card] == 1]),
        ("doubled", "there more than twice", [card for card in extra if pack[card] == 2]),
        ("foreign", f"not in the {rules.variant} pack", [card for card in extra if not pack[card]]),
        ("missing", "missing", [] if unknown else list(pack - given)),
    ]
    faults = [f"{listed(cards)} {fault}" for _, fault, cards in kinds if cards]
    if total != pack.total():
        faults.append(f"{rules.variant} takes {pack.total()} cards, not {total}")
    if not faults:
        return
    if total == pack.total() - sum(map(len, rules.layout.places)):
        faults.append("a position's stock begins with stock:")
    if fitting := [name for name, other in VARIANTS.items() if Counter(other.pack) == given]:
        faults.append(f"this deal fits the variant {' or '.join(fitting)}")
    miscounted = "too-many" if total > pack.total() else "too-few", ""
    reason, card = next(((reason, cards[0]) for reason, _, cards in kinds if cards), miscounted)
    raise InvalidPositionError("; ".join(faults), reason, card=card)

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
    if sorted(cards) != rules.layout.sorted_pack and (faults := _faults(Counter(cards), rules)):
        raise InvalidPositionError(faults, *_first_fault(cards, rules))
    return cards


def _first_fault(cards: Pile, rules: Rules) -> tuple[str, str, str]:
    """Its reason, no pile, and its card."""
    given, pack = Counter(card for card in cards if card != UNKNOWN), Counter(rules.layout.pack)
    for card in given - pack:
        return "doubled" if card in pack else "foreign", "", card
    if UNKNOWN in cards:
        return "too-many" if len(cards) > pack.total() else "too-few", "", ""
    return "missing", "", next(iter(pack - given))


def _faults(given: Counter[Card], rules: Rules) -> str:
    pack, total = Counter(rules.layout.pack), given.total()
    unknown = given.pop(UNKNOWN, 0)
    extra = given - pack
    kinds = {
        "doubled": [card for card in extra if pack[card] == 1],
        "there more than twice": [card for card in extra if pack[card] == 2],
        f"not in the {rules.variant} pack": [card for card in extra if not pack[card]],
        "missing": [] if unknown else list(pack - given),
    }
    faults = [f"{listed(cards)} {fault}" for fault, cards in kinds.items() if cards]
    if total != pack.total():
        faults.append(f"{rules.variant} takes {pack.total()} cards, not {total}")
    if total == pack.total() - sum(map(len, rules.layout.places)):
        faults.append("a position's stock begins with stock:")
    fitting = [name for name, other in VARIANTS.items() if Counter(other.pack) == given]
    if faults and fitting:
        faults.append(f"this deal fits the variant {' or '.join(fitting)}")
    return "; ".join(faults)

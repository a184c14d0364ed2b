"""Whether cards can lie like this. Kernels check no bounds, so they get nothing else.

It is not asked whether moves lead here from a deal, so a composed puzzle passes too.
"""

from collections import Counter

from klondike.engine.building import foundation_place, is_run
from klondike.engine.cards import JOKERS, RANK, UNKNOWN, listed
from klondike.engine.errors import InvalidPositionError, quoted
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES, STOCK, WASTE, pile_in_words
from klondike.engine.position import Position
from klondike.engine.rules import VARIANTS, checked_rules
from klondike.engine.unknown import piles_of, require_named, unnamed_cards

_MOST_POINTS = 10**9


def check_position(position: Position) -> None:
    """Raise `InvalidPositionError`, with the pile, the card and the reason, unless it can be."""
    _check_types(position)
    _check_cards(position)
    require_named(position)
    _check_columns(position)
    _check_foundations(position)
    _check_counts(position)


def _check_types(position: Position) -> None:
    if not isinstance(position, Position):
        raise InvalidPositionError(f"{quoted(position)} is not a Position: see Position.deal")
    rules, hidden, columns, foundations, stock, waste, *numbers = position
    checked_rules(rules)
    width, homes = rules.layout.columns, len(rules.layout.foundations)
    for piles, count in ((hidden, width), (columns, width), (foundations, homes)):
        if not isinstance(piles, tuple) or len(piles) != count:
            raise InvalidPositionError(
                f"{rules.variant} has a tuple of {width} columns and one of {homes} foundations"
            )
    for pile in (*hidden, *columns, *foundations, stock, waste):
        if not isinstance(pile, tuple) or not all(isinstance(card, str) for card in pile):
            raise InvalidPositionError(f"{quoted(pile)} is not a tuple of cards")
    if not all(type(number) is int for number in numbers):
        raise InvalidPositionError("fan, pass_number, points and unseen must be whole numbers")


def _check_cards(position: Position) -> None:
    variant, pack = position.rules.variant, Counter(position.rules.layout.pack)
    piles = piles_of(position)
    places: dict[str, list[str]] = {card: [] for card in pack}
    for name, cards in piles.items():
        for card in cards:
            if card == UNKNOWN:
                continue
            if card not in pack:
                message = f"{card if card in RANK else quoted(card)} is not in the {variant} pack"
                raise InvalidPositionError(message, "foreign", name, card)
            if len(places[card]) == pack[card]:
                others = " and ".join(map(pile_in_words, places[card]))
                message = f"{card} in {pile_in_words(name)} is in {others} already"
                if UNKNOWN not in sum(piles.values(), ()) and (missing := unnamed_cards(position)):
                    message += f"; {listed(missing)} missing"
                raise InvalidPositionError(message, "doubled", name, card)
            places[card].append(name)

    total, size = sum(map(len, piles.values())), pack.total()
    if total == size:
        return
    count = f"{variant} takes {size} cards, not {total}"
    if fitting := [name for name, other in VARIANTS.items() if len(other.pack) == total]:
        count += f" as {' or '.join(fitting)} does"
    if any(UNKNOWN in cards for cards in piles.values()):
        reason = "too-many" if total > size else "too-few"
        raise InvalidPositionError(f"{count}: write one ?? for each unknown card", reason)
    missing = unnamed_cards(position)
    message = f"{listed(missing)} missing; {count}"
    if set(missing) & set(JOKERS):
        message += " (write out a foundation that holds a joker: f1: AC XR 3C)"
    raise InvalidPositionError(message, "missing", card=missing[0])


def _check_columns(position: Position) -> None:
    layout = position.rules.layout
    for name, down, up in zip(COLUMN_NAMES, position.hidden, position.columns, strict=False):
        if len(down) >= layout.columns:
            message = (
                f"column {name} has {len(down)} cards face down, "
                f"and {position.rules.variant} deals at most {layout.columns - 1}"
            )
            raise InvalidPositionError(message, "too-deep", name)
        if down and not up and not position.rules.turn_by_hand:
            message = f"{down[-1]} is uncovered in column {name}, so it must be face up"
            raise InvalidPositionError(message, "uncovered", name, down[-1])
        if UNKNOWN in up:
            message = f"?? lies on a face-up card in column {name}, so it needs a name"
            raise InvalidPositionError(message, "down-on-up", name, UNKNOWN)
        for size, card in enumerate(up, 1):
            if not is_run(up[:size], layout):
                message = (
                    f"{card} cannot lie on {up[size - 2]} in column {name}: face-up cards "
                    f"build down {layout.building.words}"
                )
                raise InvalidPositionError(message, "no-run", name, card)


def _check_foundations(position: Position) -> None:
    layout = position.rules.layout
    for name, suit, pile in zip(
        FOUNDATION_NAMES, layout.foundations, position.foundations, strict=False
    ):
        for place, card in enumerate(pile):
            if card == UNKNOWN or foundation_place(layout, suit, pile[:place], card) != place:
                message = (
                    f"{card} cannot be card {place + 1} of foundation {name}, "
                    f"which builds up from A{suit}"
                )
                raise InvalidPositionError(message, "not-home", name, card)


def _check_counts(position: Position) -> None:
    rules, layout = position.rules, position.rules.layout
    talon = len(position.stock) + len(position.waste)
    if talon > (most := layout.talon_size):
        message = f"the stock and the waste hold {talon} cards, and {rules.variant} deals {most}"
        raise InvalidPositionError(message, "long-talon", STOCK)
    if position.unseen >> len(position.stock):
        raise InvalidPositionError("more cards are marked unseen than the stock holds", "", STOCK)
    face_down = sum(map(len, position.hidden))
    if face_down > (most := sum(range(layout.columns))):
        message = f"the columns have {face_down} cards face down, and {rules.variant} deals {most}"
        raise InvalidPositionError(message, "too-deep")
    if not 1 <= position.pass_number <= (rules.pass_limit or _MOST_POINTS):
        allowed = f"1 to {rules.pass_limit} under these rules" if rules.pass_limit else "1 or more"
        message = f"the pass must be {allowed}, not {quoted(position.pass_number)}"
        raise InvalidPositionError(message, "pass", "pass")
    if not bool(position.waste) <= position.fan <= min(len(position.waste), rules.draw):
        message = f"a fan of {quoted(position.fan)} does not fit {pile_in_words(WASTE)} or the draw"
        raise InvalidPositionError(message, "fan", "fan")
    if not (-_MOST_POINTS if rules.scoring == "vegas" else 0) <= position.points <= _MOST_POINTS:
        message = f"the score cannot be {quoted(position.points)} in {rules.scoring} scoring"
        raise InvalidPositionError(message, "score", "score")

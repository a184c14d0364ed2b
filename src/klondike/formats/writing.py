"""Writing a position so that it reads back equal."""

from itertools import groupby

from klondike.engine.cards import JOKERS, KING, UNKNOWN, Pile
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES
from klondike.engine.position import Position
from klondike.engine.unknown import has_unknown
from klondike.formats.foundations import NO_CARD
from klondike.formats.piles import usual_fan, usual_points


def write_position(position: Position) -> str:
    """One pile a line. A line that would say only what a reader assumes is left out."""
    rules = position.rules
    lines = {"stock": _stock(position)}
    if position.waste:
        lines["waste"] = position.waste
    lines |= _home(position)
    for name, number, usual in (
        ("pass", position.pass_number, 1),
        ("fan", position.fan, usual_fan(position.waste, rules)),
        ("score", position.points, usual_points(position.home, rules)),
    ):
        if number != usual:
            lines[name] = (str(number),)
    for name, down, up in zip(COLUMN_NAMES, position.hidden, position.columns, strict=False):
        lines[name] = (*(card if card == UNKNOWN else f"({card})" for card in down), *up)
    return "\n".join(" ".join((f"{name}:", *words)) for name, words in lines.items())


def _stock(position: Position) -> Pile:
    """Each stretch of cards that have not been seen is in brackets."""
    cards = zip(position.stock, position.seen_stock, strict=True)
    stretches = groupby(cards, key=lambda pair: pair[0] != pair[1])
    return tuple(
        ("({})" if unseen else "{}").format(" ".join(card for card, _ in stretch))
        for unseen, stretch in stretches
    )


def _home(position: Position) -> dict[str, Pile]:
    """Top cards, but for a foundation whose top does not tell what lies beneath it."""
    suits, piles = position.rules.layout.foundations, position.foundations
    written_out = {
        name: pile
        for name, pile in zip(FOUNDATION_NAMES, piles, strict=False)
        if set(pile) & set(JOKERS) or (len(pile) > KING and has_unknown(position))
    }
    tops = tuple(
        pile[-1] if pile and name not in written_out else NO_CARD
        for name, pile in zip(FOUNDATION_NAMES, piles, strict=False)
    )
    # With two packs, a suit's second foundation may have been started before its first.
    if all(piles[suits.index(suit)] for suit, pile in zip(suits, piles, strict=True) if pile):
        tops = tuple(card for card in tops if card != NO_CARD)
    return ({"home": tops} if tops else {}) | written_out

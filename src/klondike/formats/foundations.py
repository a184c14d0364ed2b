"""Whole foundations from the little that people write of them."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product

from klondike.engine.building import foundations_taking
from klondike.engine.cards import JOKERS, KING, RANK, RANKS, UNKNOWN, Card, Pile
from klondike.engine.errors import InvalidPositionError
from klondike.engine.layout import Layout
from klondike.engine.notation import ANY_FOUNDATION, FOUNDATION_NAMES, pile_index
from klondike.engine.rules import Rules

NO_CARD = "-"


@dataclass
class Home:
    """The three ways to give the cards at home."""

    tops: list[Card] = field(default_factory=list)
    """The top card of each foundation. `NO_CARD` keeps the place of an empty one."""
    sent_home: list[Card] = field(default_factory=list)
    """Every card, each going to the first foundation that takes it."""
    foundations: dict[int, Pile] = field(default_factory=dict)
    """Foundations written out, by index."""


def foundations_of(home: Home, rules: Rules, elsewhere: Pile) -> tuple[Pile, ...]:
    """`elsewhere` is all the other cards, which tell the lap that a foundation is in."""
    layout = rules.layout
    piles = [home.foundations.get(index, ()) for index in range(len(layout.foundations))]
    named = [card for card in home.tops if card != NO_CARD]
    for card in (*named, *home.sent_home):
        _check_plain(card, rules)
    suits = Counter(card[1] for card in named)
    too_many = any(count > layout.foundations.count(suit) for suit, count in suits.items())
    if too_many and all(f"A{suit}" in named for suit in suits):
        return _sent_home(sorted(named, key=RANK.__getitem__), piles, layout)
    if home.sent_home:
        return _sent_home(home.sent_home, piles, layout)

    # One card for a foundation is its top, unless it is all that the foundation can hold.
    tops = {
        index: pile[0]
        for index, pile in home.foundations.items()
        if len(pile) == 1 and RANK.get(pile[0], 0) > 1 and pile[0][1] == layout.foundations[index]
    }
    tops |= _placed(home, layout)
    choices = [
        [_run(tops[index], lap) for lap in range(layout.laps)] if index in tops else [pile]
        for index, pile in enumerate(piles)
    ]
    return _fitting(list(product(*choices)), Counter(elsewhere), layout)


def _check_plain(card: Card, rules: Rules) -> None:
    if card == UNKNOWN:
        message = "a card at home is face up, so it needs a name, not ??"
        raise InvalidPositionError(message, "unnamed-top", ANY_FOUNDATION)
    if card not in rules.layout.pack:
        message = f"{card} is not in the {rules.variant} pack"
        raise InvalidPositionError(message, "foreign", ANY_FOUNDATION, card)
    if card in JOKERS:
        message = (
            f"it is ambiguous what {card} stands for: write its foundation out (f1: AC {card})"
        )
        raise InvalidPositionError(message, "ambiguous-joker", ANY_FOUNDATION, card)


def _run(top: Card, laps_beneath: int) -> Pile:
    height = laps_beneath * KING + RANK[top]
    return tuple(RANKS[place % KING] + top[1] for place in range(height))


def _placed(home: Home, layout: Layout) -> dict[int, Card]:
    """Each top's foundation: the one in its own place, or else the first of its suit."""
    suits = layout.foundations
    in_place = len(home.tops) == len(suits) and all(
        card == NO_CARD or (card[1] == suit and index not in home.foundations)
        for index, (card, suit) in enumerate(zip(home.tops, suits, strict=True))
    )
    tops: dict[int, Card] = {}
    for place, card in enumerate(home.tops):
        if card == NO_CARD:
            continue
        taken = {*tops, *home.foundations}
        free = [index for index, suit in enumerate(suits) if suit == card[1] and index not in taken]
        if not free:
            message = f"{card} has no foundation left: those of its suit are given already"
            raise InvalidPositionError(message, "not-home", ANY_FOUNDATION, card)
        tops[place if in_place else free[0]] = card
    return tops


def _sent_home(cards: list[Card], piles: list[Pile], layout: Layout) -> tuple[Pile, ...]:
    for card in cards:
        if (name := next(foundations_taking(layout, piles, card), None)) is None:
            message = f"no foundation takes {card}: they build up in suit from the ace"
            raise InvalidPositionError(message, "not-home", ANY_FOUNDATION, card)
        piles[pile_index(name)] += (card,)
    return tuple(piles)


def _fitting(
    choices: list[tuple[Pile, ...]], elsewhere: Counter[Card], layout: Layout
) -> tuple[Pile, ...]:
    """The one choice of laps that makes up the pack, or else the nearest, to be refused."""
    pack, unknown = Counter(layout.pack), elsewhere.pop(UNKNOWN, 0)

    def faults(piles: tuple[Pile, ...]) -> int:
        named = elsewhere + Counter(sum(piles, ()))
        return (named - pack).total() + abs((pack - named).total() - unknown)

    best, *others = sorted(choices, key=faults)
    if others and not faults(others[0]):
        index = next(index for index, pile in enumerate(best) if pile != others[0][index])
        name, top = FOUNDATION_NAMES[index], best[index][-1]
        raise InvalidPositionError(
            f"it is ambiguous which lap {top} is in: write out each foundation that is in its "
            f"second lap ({name}: A{top[1]} 2{top[1]} …)",
            "ambiguous-lap",
            name,
            top,
        )
    return best

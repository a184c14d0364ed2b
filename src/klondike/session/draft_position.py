"""A position being set up, which need not be possible yet. The page holds it between edits."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from klondike.engine import codec
from klondike.engine.building import foundations_taking
from klondike.engine.cards import UNKNOWN, Card
from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES, STOCK, WASTE
from klondike.engine.position import Position, dealt
from klondike.engine.rules import Rules
from klondike.engine.unknown import piles_of, unnamed_cards
from klondike.formats.piles import usual_fan, usual_points

VERSION = 2
"""Version 1 had no `fan`, `points` or `unseen`."""


class Slot(NamedTuple):
    pile: str
    place: int
    """From the bottom, or in the stock from the next card. One past the end adds a card."""


def blank(rules: Rules) -> Position:
    """A fresh deal of which no card is known."""
    return dealt((UNKNOWN,) * len(rules.layout.pack), rules)


@dataclass
class DraftPosition:
    rules: Rules
    piles: dict[str, list[Card]]
    down: dict[str, int]
    """How many of each column's cards are face down."""
    pass_number: int
    fan: int | None = None
    points: int | None = None
    """These two are None while they follow from the cards."""
    unseen: list[Card] = field(default_factory=list)
    """The stock's cards that are named, though the player has not seen them."""

    @classmethod
    def of(cls, position: Position) -> Self:
        piles = {name: list(cards) for name, cards in piles_of(position).items()}
        down = dict(zip(COLUMN_NAMES, map(len, position.hidden), strict=False))
        draft = cls(position.rules, piles, down, position.pass_number)
        usual = draft.position
        draft.fan = None if position.fan == usual.fan else position.fan
        draft.points = None if position.points == usual.points else position.points
        stock = zip(position.stock, position.seen_stock, strict=True)
        draft.unseen = [card for card, seen in stock if card != seen]
        return draft

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        try:
            draft = cls.of(blank(codec.from_fields(data["rules"])))
            draft.piles = {name: list(data["piles"][name]) for name in draft.piles}
            draft.down = {name: data["down"][name] for name in draft.down}
            draft.pass_number = data["pass"]
            draft.fan, draft.points = data.get("fan"), data.get("points")
            draft.unseen = list(data.get("unseen", ()))
            if data["version"] in (1, VERSION) and draft._is_well_formed():
                return draft
        except (KeyError, TypeError):
            pass
        raise KlondikeError("this is not a draft of a position")

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "rules": codec.to_fields(self.rules),
            "piles": self.piles,
            "down": self.down,
            "pass": self.pass_number,
            "fan": self.fan,
            "points": self.points,
            "unseen": self.unseen,
        }

    @property
    def position(self) -> Position:
        """Unchecked."""
        piles, waste = self.piles, tuple(self.piles[WASTE])
        foundations = tuple(tuple(piles[name]) for name in FOUNDATION_NAMES if name in piles)
        points = usual_points(sum(map(len, foundations)), self.rules)
        widest = usual_fan(waste, self.rules)
        return Position(
            self.rules,
            hidden=tuple(tuple(piles[name][:count]) for name, count in self.down.items()),
            columns=tuple(tuple(piles[name][count:]) for name, count in self.down.items()),
            foundations=foundations,
            stock=tuple(piles[STOCK]),
            waste=waste,
            fan=min(self.fan or widest, widest),
            pass_number=self.pass_number,
            points=points if self.points is None else self.points,
        ).with_unseen(card in self.unseen for card in piles[STOCK])

    def under(self, rules: Rules) -> Self:
        """Another pack clears the cards, and another scoring the score."""
        if rules.layout.pack != self.rules.layout.pack:
            return self.of(blank(rules))
        points = self.points if rules.scoring == self.rules.scoring else None
        return replace(self, rules=rules, points=points)

    def rename(self, slot: Slot, card: Card) -> None:
        """Every card stays put. If `card` is used up elsewhere, the two exchange their names."""
        cards = self.cards_at(slot)
        self.check_card(card)
        if card not in (UNKNOWN, cards[slot.place], *unnamed_cards(self.position)):
            other = next(pile for pile in reversed(self.piles.values()) if card in pile)
            other[other.index(card)] = cards[slot.place]
        cards[slot.place] = card
        # An ace that went home under a wrong name lies on another foundation.
        if slot.pile in FOUNDATION_NAMES and cards == [card] and card != UNKNOWN:
            cards.clear()
            homes = foundations_taking(self.rules.layout, self.position.foundations, card)
            self.piles[next(homes, slot.pile)].append(card)

    def cards_at(self, slot: Slot, may_add: bool = False) -> list[Card]:
        cards = self.piles.get(slot.pile)
        if cards is None or not 0 <= slot.place < len(cards) + may_add:
            raise KlondikeError(f"pile {quoted(slot.pile)} has no place {slot.place}")
        return cards

    def check_card(self, card: Card) -> None:
        if card != UNKNOWN and card not in self.rules.layout.pack:
            raise KlondikeError(f"{quoted(card)} is not in the {self.rules.variant} pack")

    def _is_well_formed(self) -> bool:
        pack = self.rules.layout.pack
        cards = [card for pile in self.piles.values() for card in pile]
        home = [card for name in FOUNDATION_NAMES for card in self.piles.get(name, ())]
        numbers = (*self.down.values(), self.pass_number, self.fan or 0, self.points or 0)
        return (
            len(cards) <= 4 * len(pack)
            and {*cards, *self.unseen} <= {*pack, UNKNOWN}
            and UNKNOWN not in home
            and all(type(number) is int for number in numbers)
            and all(0 <= count <= len(self.piles[name]) for name, count in self.down.items())
        )

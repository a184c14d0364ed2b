"""A position being set up, which need not be possible yet. The page holds it between edits."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from klondike.engine import codec
from klondike.engine.building import foundation_place
from klondike.engine.cards import JOKERS, RANKS, UNKNOWN, Card
from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES, STOCK, WASTE, pile_index
from klondike.engine.position import Position, dealt
from klondike.engine.rules import Rules
from klondike.engine.unknown import piles_of
from klondike.formats.piles import usual_fan, usual_points

VERSION = 1


class Slot(NamedTuple):
    pile: str
    place: int
    """From the bottom, or in the stock from the next card. One past the end adds a card."""


def blank(rules: Rules) -> Position:
    """A fresh deal of which no card is known."""
    return dealt((UNKNOWN,) * len(rules.layout.pack), rules)


@dataclass
class Draft:
    rules: Rules
    piles: dict[str, list[Card]]
    down: dict[str, int]
    """How many of each column's cards are face down."""
    pass_number: int

    @classmethod
    def of(cls, position: Position) -> "Draft":
        piles = {name: list(cards) for name, cards in piles_of(position).items()}
        down = dict(zip(COLUMN_NAMES, map(len, position.hidden), strict=False))
        return cls(position.rules, piles, down, position.pass_number)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Draft":
        try:
            draft = cls.of(blank(codec.from_fields(data["rules"])))
            draft.piles = {name: list(data["piles"][name]) for name in draft.piles}
            draft.down = {name: data["down"][name] for name in draft.down}
            draft.pass_number = data["pass"]
            if data["version"] == VERSION and draft._is_well_formed():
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
        }

    @property
    def position(self) -> Position:
        """Unchecked."""
        piles, waste = self.piles, tuple(self.piles[WASTE])
        foundations = tuple(tuple(piles[name]) for name in FOUNDATION_NAMES if name in piles)
        return Position(
            self.rules,
            hidden=tuple(tuple(piles[name][:count]) for name, count in self.down.items()),
            columns=tuple(tuple(piles[name][count:]) for name, count in self.down.items()),
            foundations=foundations,
            stock=tuple(piles[STOCK]),
            waste=waste,
            fan=usual_fan(waste, self.rules),
            pass_number=self.pass_number,
            points=usual_points(sum(map(len, foundations)), self.rules),
        )

    def put(self, slot: Slot, card: Card) -> Slot:
        """Name a card, or add one. Like the other edits, it returns the slot to go on from."""
        cards = self._cards_at(slot, may_add=True)
        if card != UNKNOWN and card not in self.rules.layout.pack:
            raise KlondikeError(f"{quoted(card)} is not in the {self.rules.variant} pack")
        if slot.pile in FOUNDATION_NAMES:
            self._build_up(slot.pile, card)
        elif slot.place < len(cards):
            was, cards[slot.place] = cards[slot.place], card
            return self.next_unknown(slot) if was == UNKNOWN else slot
        elif card == UNKNOWN and slot.pile in self.down:
            cards.insert(self.down[slot.pile], card)
            self.down[slot.pile] += 1
        else:
            cards.append(card)
        self._balance()
        return Slot(slot.pile, len(cards))

    def remove(self, slot: Slot) -> Slot:
        """A foundation loses the cards on it too. An uncovered card turns up."""
        cards = self._cards_at(slot)
        del cards[slot.place : None if slot.pile in FOUNDATION_NAMES else slot.place + 1]
        if (down := self.down.get(slot.pile)) is not None:
            self.down[slot.pile] = max(min(down - (slot.place < down), len(cards) - 1), 0)
        self._balance()
        return Slot(slot.pile, max(min(slot.place, len(cards) - 1), 0))

    def turn(self, slot: Slot) -> Slot:
        """Face up with the cards on it, or face down with the cards beneath it."""
        self._cards_at(slot)
        if slot.pile not in self.down:
            raise KlondikeError("only a column's cards can be turned over")
        self.down[slot.pile] = slot.place + (slot.place >= self.down[slot.pile])
        return slot

    def next_unknown(self, after: Slot | None = None) -> Slot:
        """The face-up cards come first, then those beneath them, the waste and the stock."""
        slots = [
            Slot(name, place)
            for name in (*self.down, WASTE, STOCK)
            for place in range(len(self.piles[name]))
        ]
        slots.sort(key=lambda slot: slot.pile not in self.down or slot.place < self.down[slot.pile])
        start = slots.index(after) + 1 if after else 0
        unknown = (
            s for s in slots[start:] + slots[:start] if self.piles[s.pile][s.place] == UNKNOWN
        )
        return next(unknown, after or Slot(COLUMN_NAMES[0], 0))

    def _cards_at(self, slot: Slot, may_add: bool = False) -> list[Card]:
        cards = self.piles.get(slot.pile)
        if cards is None or not 0 <= slot.place < len(cards) + may_add:
            raise KlondikeError(f"pile {quoted(slot.pile)} has no place {slot.place}")
        return cards

    def _build_up(self, name: str, top: Card) -> None:
        """The cards up to `top` go home with it. If it is there already, those on it leave."""
        layout, cards = self.rules.layout, self.piles[name]
        suit = layout.foundations[pile_index(name)]
        built = list(cards)
        while top != UNKNOWN:
            offered = (top, *([] if top in JOKERS else (rank + suit for rank in RANKS)))
            places = {card: foundation_place(layout, suit, tuple(built), card) for card in offered}
            if (place := places[top]) is not None:
                cards[:] = [*built[:place], top, *built[place:]]
                return
            # The highest card that it takes is the next one. Any other has a joker standing in.
            following = [card for card, at in places.items() if at is not None]
            if not following or places[following[-1]] != len(built):
                break
            built.append(following[-1])
        if top not in cards:
            raise KlondikeError(f"foundation {name} does not take {top}")
        del cards[len(cards) - cards[::-1].index(top) :]

    def _balance(self) -> None:
        """The cards that are nowhere else lie unknown at the end of the stock."""
        stock = self.piles[STOCK]
        spare = len(self.rules.layout.pack) - sum(map(len, self.piles.values()))
        stock += [UNKNOWN] * spare
        for _ in range(min(-spare, stock.count(UNKNOWN))):
            del stock[len(stock) - 1 - stock[::-1].index(UNKNOWN)]

    def _is_well_formed(self) -> bool:
        pack = self.rules.layout.pack
        cards = [card for pile in self.piles.values() for card in pile]
        home = [card for name in FOUNDATION_NAMES for card in self.piles.get(name, ())]
        return (
            len(cards) <= 4 * len(pack)
            and set(cards) <= {*pack, UNKNOWN}
            and UNKNOWN not in home
            and all(type(number) is int for number in (*self.down.values(), self.pass_number))
            and all(0 <= count <= len(self.piles[name]) for name, count in self.down.items())
        )

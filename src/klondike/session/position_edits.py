"""The editor's changes to a position: each asks for as few taps as it can."""

from collections import Counter

from klondike.engine.building import column_takes, foundation_place
from klondike.engine.cards import JOKERS, RANK, RANKS, UNKNOWN, Card
from klondike.engine.errors import KlondikeError
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES, STOCK, WASTE, pile_index
from klondike.engine.unknown import unnamed_cards
from klondike.session.draft_position import DraftPosition, Slot


class EditedPosition(DraftPosition):
    def put(self, slot: Slot, card: Card) -> Slot:
        """Name a card, or add one. Like the other edits, it returns the slot to go on from."""
        cards = self.cards_at(slot, may_add=True)
        self.check_card(card)
        is_naming = cards[slot.place : slot.place + 1] == [UNKNOWN]
        if slot.pile in FOUNDATION_NAMES:
            self._build_up(slot.pile, card)
        elif slot.place < len(cards):
            cards[slot.place] = card
        elif slot.pile in self.down:
            self._extend_run(slot.pile, card)
        else:
            cards.append(card)
        self._balance(slot.pile)
        self._complete_runs()
        if is_naming or UNKNOWN in self._face_up(slot.pile):
            return self.next_unknown(slot)
        return Slot(slot.pile, len(cards)) if slot.place >= len(cards) - 1 else slot

    def remove(self, slot: Slot) -> Slot:
        """A foundation loses the cards on it too. An uncovered card turns up."""
        cards = self.cards_at(slot)
        if slot.pile in FOUNDATION_NAMES:
            del cards[slot.place :]
        else:
            self._delete(slot)
        self._balance(slot.pile)
        return Slot(slot.pile, max(min(slot.place, len(cards) - 1), 0))

    def count(self, slot: Slot, more: bool) -> Slot:
        """One face-down card more or fewer in a column, or one card at the bottom of the waste."""
        cards = self.cards_at(slot, may_add=True)
        if slot.pile not in (WASTE, *self.down):
            raise KlondikeError("only a column or the waste has a counter")
        if not (more or self.down.get(slot.pile, len(cards))):
            return slot
        cards[: 0 if more else 1] = [UNKNOWN] if more else []
        if slot.pile in self.down:
            self.down[slot.pile] += 1 if more else -1
            cards += [] if self._face_up(slot.pile) else [UNKNOWN]
        self._balance(slot.pile)
        return Slot(slot.pile, max(len(cards) - (cards[-1:] == [UNKNOWN]), 0))

    def next_unknown(self, after: Slot | None = None) -> Slot:
        """The face-up cards come first. Then the rest of `after`'s kind of pile, if it has any."""
        unknown = [
            Slot(name, place)
            for name in (*self.down, WASTE, STOCK)
            for place, card in enumerate(self.piles[name])
            if card == UNKNOWN
        ]
        if after is None:
            in_stock = [slot for slot in unknown if slot.pile == STOCK]
            return (*filter(self.shows, unknown), *in_stock, *unknown, Slot(COLUMN_NAMES[0], 0))[0]
        wanted = [slot for slot in unknown if self.shows(slot) == self.shows(after)]
        later = (slot for slot in wanted if slot.pile == after.pile or slot > after)
        return next(later, wanted[0] if wanted else Slot(after.pile, len(self.piles[after.pile])))

    def shows(self, slot: Slot) -> bool:
        """Whether the player can see this card, so that it must have a name."""
        if slot.pile == WASTE:
            return slot.place >= len(self.piles[WASTE]) - 1
        return slot.pile in self.down and slot.place >= self.down[slot.pile]

    def fitting(self, slot: Slot) -> list[Card]:
        """The cards left that may lie on the face-up one beneath this unknown one."""
        cards = self.piles[slot.pile]
        if slot.place <= self.down.get(slot.pile, len(cards)):
            return []
        if cards[slot.place : slot.place + 1] != [UNKNOWN] or cards[slot.place - 1] == UNKNOWN:
            return []
        left = dict.fromkeys(unnamed_cards(self.position))
        return [card for card in left if self._lies_on(card, cards[slot.place - 1])]

    def _face_up(self, name: str) -> list[Card]:
        return self.piles[name][self.down[name] :] if name in self.down else []

    def _lies_on(self, card: Card, beneath: Card) -> bool:
        return column_takes(self.rules.layout, (beneath,), (card,))

    def _extend_run(self, name: str, end: Card) -> None:
        """A run is given by its two ends, in either order. The cards between are unknown."""
        cards, up = self.piles[name], self._face_up(name)
        ends = (up[0], up[-1], end) if up else (end,) * 3
        first, last, new = (RANK.get(card, 0) for card in ends)
        if first and new > first:
            cards[self.down[name] : self.down[name]] = [end, *[UNKNOWN] * (new - first - 1)]
        else:
            cards += [*[UNKNOWN] * (last - new - 1 if new else 0), end]

    def _complete_runs(self) -> None:
        """Name each card within a run that can be only one card."""
        for name in self.down:
            for place in range(len(self.piles[name]) - 1):
                if len(fitting := self.fitting(Slot(name, place))) == 1:
                    self.piles[name][place] = fitting[0]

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

    def _balance(self, edited: str) -> None:
        """A card that is placed comes from where it was, or else uses up an unknown one.

        The cards that are nowhere else lie unknown at the end of the stock.
        """
        pack = self.rules.layout.pack
        others = [name for name in (STOCK, WASTE, *reversed(self.down)) if name != edited]
        named = Counter(card for pile in self.piles.values() for card in pile if card != UNKNOWN)
        for card in (named - Counter(pack)).elements():
            self._take(card, others)
        spare = len(pack) - sum(map(len, self.piles.values()))
        self.piles[STOCK] += [UNKNOWN] * spare
        # Columns that have not been entered yet give theirs before those that have.
        others.sort(key=lambda name: bool(set(self._face_up(name)) - {UNKNOWN}))
        for _ in range(-spare):
            self._take(UNKNOWN, [STOCK, *others])

    def _take(self, card: Card, names: list[str]) -> None:
        """From the first of these piles that has it: the stock's last, or else the lowest."""
        for name in names:
            if card in (cards := self.piles[name]):
                last = len(cards) - 1 - cards[::-1].index(card)
                self._delete(Slot(name, last if name == STOCK else cards.index(card)))
                return

    def _delete(self, slot: Slot) -> None:
        cards = self.piles[slot.pile]
        del cards[slot.place]
        if (down := self.down.get(slot.pile)) is not None:
            self.down[slot.pile] = max(min(down - (slot.place < down), len(cards) - 1), 0)

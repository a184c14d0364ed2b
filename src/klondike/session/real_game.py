"""A game with real cards or in another app, whose cards are named as they turn up."""

import json
import re
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from klondike.engine.cards import UNKNOWN, Card, Pile
from klondike.engine.errors import IllegalMoveError, KlondikeError, quoted
from klondike.engine.moves import apply
from klondike.engine.notation import WASTE, parse_move, pile_index, split_moves
from klondike.engine.position import Position
from klondike.engine.possible import check_position
from klondike.engine.unknown import unnamed_cards, unnamed_tops
from klondike.engine.view import View
from klondike.session.draft_position import DraftPosition, Slot

VERSION = 2
"""In version 1 each entry was one move or one card, and there was no `undone`."""
_RENAMED = re.compile(r"(\w+):([0-9]{1,3})=(..)")
_MOST_ENTRIES = 3000


class RealGame:
    """A start, and what has been entered since. One Undo takes back one entry, which is:

    - moves: `d d w-3`;
    - the card that was awaited: `=KH`, or `=??` for one that cannot be seen;
    - another name for the card in a place: `w:4=KH`.
    """

    def __init__(self, start: Position, entries: Iterable[str] = ()) -> None:
        _check(start)
        self.start = self.position = start
        self.entries: list[str] = []
        self.undone: list[str] = []
        """What Redo would enter, the next one last."""
        self.has_moved = False
        self._earlier: list[Position] = []
        self._covered: list[int] = []
        """The places in the waste of unnamed cards just drawn that lie under its top one."""
        for entry in entries:
            self.enter(entry)

    @property
    def awaited(self) -> Slot | None:
        """The next card to be named."""
        if self._covered:
            return Slot(WASTE, self._covered[0])
        position = self.position
        for pile in unnamed_tops(position):
            if pile == WASTE:
                return Slot(pile, len(position.waste) - 1)
            return Slot(pile, len(position.hidden[pile_index(pile)]))
        return None

    @property
    def may_skip(self) -> bool:
        """Some tables show only the top card of the three that are drawn."""
        return bool(self._covered)

    @property
    def views(self) -> list[View]:
        return [position.view for position in (*self._earlier, self.position)]

    @property
    def stamp(self) -> int:
        """It changes with the game, so that an entry meant for another position is refused."""
        return zlib.crc32(json.dumps(self.to_json()).encode())

    def to_json(self) -> dict[str, Any]:
        start = DraftPosition.of(self.start).to_json()
        return {"version": VERSION, "start": start, "entries": self.entries, "undone": self.undone}

    def enter(self, entry: str) -> None:
        """All of it, or none of it."""
        if len(self.entries) >= _MOST_ENTRIES:
            raise KlondikeError(f"too long: a game has at most {_MOST_ENTRIES:,} entries")
        if entry.startswith("="):
            self._name(entry[1:])
        elif renamed := _RENAMED.fullmatch(entry):
            self._rename(Slot(renamed[1], int(renamed[2])), renamed[3])
        else:
            self._play(split_moves(entry))
        self.entries.append(entry)
        self.undone = self.undone[:-1] if self.undone[-1:] == [entry] else []

    def without_last_entry(self) -> "RealGame":
        if not self.entries:
            raise IllegalMoveError("nothing to undo")
        game = RealGame(self.start, self.entries[:-1])
        game.undone = [*self.undone, self.entries[-1]]
        return game

    def _play(self, moves: Sequence[str]) -> None:
        """The player has made them all, so only the cards that show at the end are asked for."""
        if self.awaited:
            raise IllegalMoveError("a card has turned up, and must be named first")
        if not moves:
            raise IllegalMoveError("there is no move to play")
        positions = [self.position]
        for move in map(parse_move, moves):
            positions.append(apply(positions[-1], move))
        *earlier, after = positions
        self._earlier += earlier
        self.position, self.has_moved = after, True
        if move.kind in ("draw", "draw-one"):
            fanned = range(len(after.waste) - after.fan, len(after.waste) - 1)
            self._covered = [place for place in fanned if after.waste[place] == UNKNOWN]

    def _name(self, card: Card) -> None:
        if (slot := self.awaited) is None:
            raise IllegalMoveError("no card is waiting to be named")
        if card not in unnamed_cards(self.position) and not (card == UNKNOWN and self.may_skip):
            raise IllegalMoveError(f"{quoted(card)} is not among the cards that are left")
        draft = DraftPosition.of(self.position)
        draft.rename(slot, card)
        self.position = draft.position
        del self._covered[:1]

    def _rename(self, slot: Slot, card: Card) -> None:
        """The cards stay where they are, so nothing that was entered since is lost."""
        draft = DraftPosition.of(self.position)
        draft.rename(slot, card)
        self.position = position = _check(draft.position)
        self._covered = [place for place in self._covered if position.waste[place] == UNKNOWN]
        # The coach must not remember the wrong card.
        self._earlier = []


def _check(position: Position) -> Position:
    """It must be possible, whatever the face-up cards that are still to be named turn out to be."""
    spare = iter(unnamed_cards(position))

    def named(cards: Pile) -> Pile:
        return (next(spare, UNKNOWN),) if cards == (UNKNOWN,) else cards

    waste = position.waste[:-1] + named(position.waste[-1:])
    check_position(position._replace(columns=tuple(map(named, position.columns)), waste=waste))
    return position

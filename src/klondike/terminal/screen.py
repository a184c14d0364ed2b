"""The main screen: it turns keys and clicks into actions, and shows the result."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from klondike.engine.notation import (
    ANY_FOUNDATION,
    COLUMN_NAMES,
    DRAW,
    DRAW_ONE,
    FOUNDATION_NAMES,
    WASTE,
    is_foundation,
    parse_move,
)
from klondike.engine.view import View
from klondike.terminal import status
from klondike.terminal.board import Board, Clicked, Dropped
from klondike.terminal.client import Client, RefusedError
from klondike.terminal.dialogs import KeyBar
from klondike.terminal.hand import Hand, move_for, size_to_send
from klondike.terminal.keys import Run, bar_keys, bind, key_name
from klondike.terminal.layout import STOCK, Spot, face_up, view_from
from klondike.terminal.painting import Marks, marks_of, notes_from
from klondike.terminal.words import t


class Table(Screen[None]):
    def __init__(self, client: Client, commands: dict[str, Run]) -> None:
        """`commands` are those about the game as a whole, by name."""
        super().__init__()
        self.client = client
        self.board = Board(self._view)
        self._hand = Hand()
        self._status = Static(markup=False, id="status")
        self._message = Static(markup=False, id="message")
        self._keys = KeyBar()
        self._revision = client.state["revision"]
        self._notices_told = 0
        self._advised: list[str] = []
        self._uses_keys = False
        for name in ("undo", "redo", "home", "finish"):
            commands[name] = partial(self._change, f"game/{name}")
        self._commands = bind(commands, self._card_keys())

    @property
    def _view(self) -> View:
        return view_from(self.client.state["view"], self.client.state["rules"])

    @property
    def _legal(self) -> tuple[str, ...]:
        return tuple(self.client.state["legal"])

    def compose(self) -> ComposeResult:
        yield from (self._status, self.board, self._message, self._keys)

    def on_mount(self) -> None:
        self.say(status.prospects(self.client.state) or t("terminal.welcome"))

    def on_resize(self) -> None:
        self._show()

    def on_key(self, event: events.Key) -> None:
        if self.is_current:
            self.press(key_name(event))

    def on_clicked(self, event: Clicked) -> None:
        self._uses_keys = False
        self._hand.cursor = event.spot
        if self._hand.held and event.spot.pile not in (STOCK, self._hand.held.pile):
            self._put_down(event.spot.pile)
        else:
            self._send(event.spot)

    def on_dropped(self, event: Dropped) -> None:
        self._uses_keys = False
        if event.target not in (STOCK, WASTE):
            self._play(move_for(event.spot, event.target, self._legal, exactly=True))

    def on_right_clicked(self) -> None:
        self._change("game/home")

    def press(self, key: str) -> None:
        advised = self._advised
        if advised and key == "enter":
            self._play(" ".join(advised))
        elif command := self._commands.get(key):
            if advised:
                self.start_afresh()
            command()
        self._show()

    def advise(self, moves: Sequence[str], text: str) -> None:
        """Mark the first move of a line and name its keys. Enter plays the whole line."""
        self._advised, self._hand.held = list(moves), None
        move = parse_move(self._advised[0])
        keys = f"{move.source} {move.target[:1] or move.source}" if move.source else DRAW
        self.say(f"{keys.upper()}: {text} {t('terminal.enter-plays')}")

    def carry_out(self, action: str, **arguments: Any) -> None:
        """Make a change, and say what came of it. A refusal is raised."""
        before = self.client.state
        self.start_afresh(status.news(self.client.call(action, **arguments), before))

    def start_afresh(self, message: str = "") -> None:
        self._revision, self._advised = self.client.state["revision"], []
        self._hand.let_go(self._view)
        self.say(message or status.prospects(self.client.state))

    def catch_up(self) -> None:
        state = self.client.state
        if state["revision"] != self._revision:
            self.start_afresh(status.prospects(state) or t("terminal.elsewhere") * self.is_current)
        if len(state["notices"]) > self._notices_told:
            self._notices_told = len(state["notices"])
            self.say(status.notice_text(state["notices"][-1]))
        self._show()

    def say(self, text: str) -> None:
        self._message.update(text)
        self._show()

    def take_back(self, text: str) -> None:
        if text and self._message.content == text:
            self._message.update(status.prospects(self.client.state))

    def _change(self, action: str, **arguments: Any) -> None:
        """It applies only to the position that the player sees."""
        try:
            self.carry_out(action, revision=self._revision, **arguments)
        except RefusedError as refusal:
            with suppress(RefusedError):
                self.client.call("state")
            self.start_afresh(str(refusal))

    def _card_keys(self) -> dict[str, Run]:
        hand = self._hand
        keys: dict[str, Run] = {
            "left": partial(self._steer, hand.step_across, -1),
            "right": partial(self._steer, hand.step_across, 1),
            "up": partial(self._steer, hand.step_along, 1),
            "down": partial(self._steer, hand.step_along, -1),
            "enter": self._enter,
            "space": self._space,
            "escape": self.start_afresh,
            "d": partial(self._play, DRAW),
            "ctrl+t": partial(self._play, DRAW_ONE),
            "f": self._foundations,
        }
        return keys | {pile: partial(self._name_pile, pile) for pile in (WASTE, *COLUMN_NAMES)}

    def _steer(self, step: Callable[..., None], direction: int) -> None:
        self._uses_keys = True
        step(self._view, direction)

    def _name_pile(self, pile: str) -> None:
        hand = self._hand
        if pile in COLUMN_NAMES[len(self._view.columns) :]:
            return
        self._uses_keys = True
        if hand.held and hand.held.pile == pile:
            self._send(Spot(pile, size_to_send(hand.held, self._legal)))
        elif hand.held and pile != WASTE:
            self._put_down(pile)
        else:
            hand.go_to(self._view, pile)
            self._pick_up()

    def _foundations(self) -> None:
        """With nothing in hand, each press goes on to the next foundation."""
        self._uses_keys = True
        hand, names = self._hand, FOUNDATION_NAMES[: len(self._view.foundations)]
        at = hand.cursor.pile
        if hand.held:
            self._put_down(ANY_FOUNDATION)
        else:
            hand.cursor = Spot(
                names[(names.index(at) + 1) % len(names) if is_foundation(at) else 0]
            )

    def _enter(self) -> None:
        self._uses_keys = True
        held, cursor = self._hand.held, self._hand.cursor
        if held and cursor.pile not in (held.pile, STOCK, WASTE):
            self._put_down(cursor.pile)
        else:
            self._send(cursor)

    def _space(self) -> None:
        self._uses_keys = True
        held, cursor = self._hand.held, self._hand.cursor
        if held and cursor.pile == held.pile:
            self.start_afresh()
        elif held and cursor.pile not in (STOCK, WASTE):
            self._put_down(cursor.pile)
        else:
            self._pick_up()

    def _pick_up(self) -> None:
        """The stock and a card that waits to be turned cannot be held, so they are played."""
        hand = self._hand
        hand.pick_up(self._view)
        if hand.held:
            self.say(t("terminal.holding"))
        elif hand.cursor.pile == STOCK or f"t{hand.cursor.pile}" in self._legal:
            self._send(hand.cursor)

    def _put_down(self, target: str) -> None:
        if held := self._hand.held:
            self._hand.cursor = Spot(held.pile if target == ANY_FOUNDATION else target)
            self._play(move_for(held, target, self._legal))

    def _send(self, spot: Spot) -> None:
        if spot.pile == STOCK:
            self._play(DRAW)
        elif face_up(self._view, spot.pile) or f"t{spot.pile}" in self._legal:
            self._change("game/click", source=spot.pile, size=spot.size)

    def _play(self, moves: str) -> None:
        self._change("game/play", moves=moves)

    def _show(self) -> None:
        marks = Marks(self._hand.cursor if self._uses_keys else None, self._hand.held)
        marks = marks_of(self._advised[0]) if self._advised else marks
        self.board.show(self._view, marks, notes_from(self.client.state["view"]))
        self._status.update(status.status_line(self.client.state, self.size.width), layout=False)
        self._keys.show(bar_keys())

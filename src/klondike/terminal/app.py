"""The application: the clock, and which key starts what."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter

from klondike.engine import codec
from klondike.engine.rules import Rules
from klondike.session import Session
from klondike.terminal import coaching, games
from klondike.terminal.canvas import AsciiOnly, shows_symbols
from klondike.terminal.client import Client, RefusedError
from klondike.terminal.dialogs import Dialog, Help
from klondike.terminal.review import Review
from klondike.terminal.screen import Table
from klondike.terminal.statistics import Statistics

_LONGEST_TICK, _JUST_AFTER = 0.5, 0.01

Command = Callable[[Table], Awaitable[object]]


class Klondike(App[None]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]  # noqa: RUF012

    def __init__(self, session: Session, waiting_rules: Rules | None = None) -> None:
        super().__init__()
        self.client = Client(session)
        self._waiting_rules = waiting_rules
        self._extra_filters = [] if shows_symbols() else [AsciiOnly()]
        commands: dict[str, Command] = {
            "new": games.new_game,
            "restart": games.restart,
            "number": games.deal_by_number,
            "options": games.options,
            "hint": coaching.hint,
            "verdict": coaching.verdict,
            "review": coaching.review,
            "statistics": lambda _: self.push_screen_wait(Statistics(self.client)),
            "keys": lambda _: self.push_screen_wait(Help()),
        }
        runs = {name: partial(self._start, command) for name, command in commands.items()}
        self.table = Table(self.client, {**runs, "quit": self.exit})

    def get_default_screen(self) -> Table:
        return self.table

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._extra_filters]

    def on_mount(self) -> None:
        self.call_after_refresh(self._keep_time)
        if rules := self._waiting_rules:
            self._start(partial(games.open_game, query=codec.to_query(rules)))

    def tick(self) -> None:
        """Run the clock while the table is in view, and follow the page's moves."""
        # Otherwise it only looks, so as not to stop the clock of a page that is being played.
        with suppress(RefusedError):
            if self.app_focus and not any(isinstance(each, Review) for each in self.screen_stack):
                self.client.call("tick", watching=True)
            else:
                self.client.call("state")
        self.table.catch_up()

    def on_app_blur(self) -> None:
        self.client.call("tick", watching=False)

    def action_press(self, key: str) -> None:
        if isinstance(self.screen, Dialog | Table | Review):
            self.screen.press(key)

    def _keep_time(self) -> None:
        """One tick falls just after each whole second, so that the clock rises evenly."""
        self.tick()
        state = self.client.state
        to_the_second = 1 - state["seconds"] % 1 + _JUST_AFTER if state["clock_runs"] else 1
        self.set_timer(min(to_the_second, _LONGEST_TICK), self._keep_time)

    def _start(self, command: Command) -> None:
        """A command may wait for the player or the coach. A later one takes its place."""

        async def run() -> None:
            try:
                await command(self.table)
            except RefusedError as refusal:
                self.table.start_afresh(str(refusal))

        self.run_worker(run, exclusive=True)  # type: ignore[arg-type]

"""The small windows over the table: a question, the keys, a deal number and the wait for a deal."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from klondike.terminal.client import Body, Client, RefusedError
from klondike.terminal.keys import key_name, key_sheet
from klondike.terminal.words import t

Answer = TypeVar("Answer")
Keys = Sequence[tuple[str, str]]


class KeyBar(Static):
    """Keys with their labels. A click on one presses it. The last ones yield to a narrow window."""

    def __init__(self, keys: Keys = ()) -> None:
        super().__init__()
        self._keys = keys

    def show(self, keys: Keys) -> None:
        if keys != self._keys:
            self._keys = keys
            self.refresh()

    def render(self) -> str:
        links, room = [], self.size.width + 2
        for key, label in self._keys:
            if (room := room - cell_len(f"{key} {label}".strip()) - 2) >= 0:
                text = f"[reverse]{key}[/reverse] {label}".strip()
                links.append(f"[@click=app.press('{key.lower()}')]{text}[/]")
        return "  ".join(links)


class Dialog(ModalScreen[Answer | None]):
    """Escape closes it with no answer."""

    def __init__(self, heading: str, keys: Keys = ()) -> None:
        super().__init__()
        self.key_bar = KeyBar(keys or [("Esc", t("close"))])
        self.frame = VerticalScroll(can_focus=False)
        self.frame.border_title = heading

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()
            yield self.key_bar

    def on_key(self, event: events.Key) -> None:
        if (self.is_current and self.focused is None) or event.key == "escape":
            event.stop()
            self.press(key_name(event))

    def press(self, key: str) -> None:
        if key in ("escape", "esc", "q"):
            self.dismiss(None)
        elif key in ("up", "down"):
            self.frame.scroll_relative(y=1 if key == "down" else -1, animate=False)


class Question(Dialog[bool]):
    def __init__(self, heading: str, text: str, yes: str) -> None:
        super().__init__(heading, [("Y", yes), ("Esc", t("cancel"))])
        self._text = text

    async def asked(self, over: Widget) -> bool:
        return bool(await over.app.push_screen_wait(self))

    def body(self) -> Iterable[Widget]:
        yield Static(self._text, markup=False)

    def press(self, key: str) -> None:
        if key in ("y", "enter", "n"):
            self.dismiss(key != "n")
        else:
            super().press(key)


class Help(Dialog[None]):
    def __init__(self) -> None:
        super().__init__(t("command.keys"))

    def body(self) -> Iterable[Widget]:
        yield Static(key_sheet())

    def press(self, key: str) -> None:
        super().press("escape" if key in ("?", "f1", "enter") else key)


class _OneLine(Input):
    def _on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line of a pasted position or message."""
        event.text = " ".join(event.text.splitlines())


class DealNumber(Dialog[str]):
    AUTO_FOCUS = "Input"

    def __init__(self, rules: str, text: str, problem: str) -> None:
        super().__init__(t("command.number"), [("Enter", t("deal.go")), ("Esc", t("cancel"))])
        self._note = f"{t('deal.note', rules=rules)}\n{t('deal.forms')}"
        self._input, self._problem = _OneLine(text, compact=True), problem

    def body(self) -> Iterable[Widget]:
        yield Static(self._note, markup=False)
        yield self._input
        yield Static(self._problem, markup=False, classes="problem")

    def on_input_submitted(self) -> None:
        self.press("enter")

    def press(self, key: str) -> None:
        if key == "enter":
            self.dismiss(self._input.value.strip())
        else:
            super().press(key)


class Dealing(Dialog[Literal["found", "any"]]):
    """The wait for a winnable deal."""

    def __init__(self, client: Client) -> None:
        keys = [("A", t("coach.deals.take-any")), ("Esc", t("cancel"))]
        super().__init__(t("coach.label.winnable"), keys)
        self._client = client
        self._words = Static(t("coach.deals.searching"), markup=False)

    def body(self) -> Iterable[Widget]:
        yield self._words

    def on_mount(self) -> None:
        self.run_worker(self._wait())

    def press(self, key: str) -> None:
        if key == "a":
            self.dismiss("any")
        else:
            super().press(key)

    async def _wait(self) -> None:
        def on_wait(answer: Body) -> None:
            preparing = answer["status"] == "preparing"
            self._words.update(t("terminal.preparing" if preparing else "coach.deals.searching"))

        try:
            search = await self._client.ask("coach/deal", on_wait)
        except RefusedError as refusal:
            self._words.update(str(refusal))
            return
        if search and not search["found"]:
            self._words.update(t("coach.deals.none"))
        elif self.is_current:
            self.dismiss("found" if search else None)

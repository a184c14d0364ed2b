"""The options, which are the page's too. Each change is saved at once."""

from collections.abc import Iterable
from typing import Any

from rich.cells import cell_len, set_cell_size
from textual.widget import Widget
from textual.widgets import Static

from klondike.engine.rules import RULES
from klondike.store.settings import CHOICES
from klondike.terminal import words
from klondike.terminal.client import Client, RefusedError
from klondike.terminal.dialogs import Dialog, Question
from klondike.terminal.words import t

OPTIONS: dict[str, tuple[Any, ...]] = {
    "deals": CHOICES["deals"],
    **{name: rule.values for name, rule in RULES.items() if rule.group == "windows"},
    **{name: rule.values for name, rule in RULES.items() if rule.group != "windows"},
    **{name: CHOICES[name] for name in ("autoplay", "click_prefers", "language")},
}
_LINE_WIDTH = 74


class Options(Dialog[bool]):
    """Answers True if the player wants a new game under these rules."""

    def __init__(self, client: Client) -> None:
        super().__init__("")
        self._client, self._row = client, 0
        self._rows, self._note = Static(), Static(markup=False)
        self._problem = Static(markup=False, classes="problem")

    def body(self) -> Iterable[Widget]:
        yield from (self._rows, self._note, self._problem)

    def on_mount(self) -> None:
        self._show()

    def press(self, key: str) -> None:
        if key in ("up", "down", "tab"):
            self._row = (self._row + (-1 if key == "up" else 1)) % len(OPTIONS)
            self._show()
        elif key in ("left", "right", "space"):
            name = list(OPTIONS)[self._row]
            values = self._values(name)
            index = values.index(self._setting(name)) + (-1 if key == "left" else 1)
            self.action_choose(self._row, index % len(values))
        elif key == "b" and (balance := self._client.state["balance"]):
            text = t("balance.text", balance=words.money(balance))
            question = Question(t("balance.title"), text, t("balance.reset"))
            self.app.push_screen(question, self._reset_balance)
        elif key == "n":
            self.dismiss(True)
        else:
            super().press("escape" if key in ("o", "enter") else key)

    def action_choose(self, row: int, index: int) -> None:
        self._row, name = row, list(OPTIONS)[row]
        self._save("settings", changes={name: self._values(name)[index]})

    def _reset_balance(self, agreed: bool | None) -> None:
        if agreed:
            self._save("game/reset-balance")

    def _save(self, action: str, **arguments: Any) -> None:
        problem = ""
        try:
            self._client.call(action, **arguments)
        except RefusedError as refusal:
            problem = str(refusal)
        self._show(problem)

    def _setting(self, name: str) -> Any:
        return self._client.state["settings"][name]

    def _values(self, name: str) -> list[Any]:
        """A flag may have set a value that is not offered here."""
        return list(dict.fromkeys([*OPTIONS[name], self._setting(name)]))

    def _show(self, problem: str = "") -> None:
        """All of it is written anew, since the language is one of the options."""
        balance = self._client.state["balance"]
        keys = [("N", t("options.deal-now")), ("Esc", t("done"))]
        reset = f"{t('balance.reset')} ({words.money(balance)})"
        self.key_bar.show([*keys, ("B", reset)] if balance else keys)
        self.frame.border_title = t("command.options")
        self._rows.update("\n".join(map(self._line, range(len(OPTIONS)), OPTIONS)))
        self._note.update(f"\n{t('terminal.options-note')} {t('options.next-note')}")
        self._problem.update(problem)
        self._problem.display = bool(problem)

    def _line(self, row: int, name: str) -> str:
        indent = max(cell_len(_label(each)) for each in OPTIONS) + 3
        line = set_cell_size(f"{'>' if row == self._row else ' '} {_label(name)}", indent)
        used = indent
        for index, value in enumerate(self._values(name)):
            # Only the row that is being changed has room for all its values.
            if row != self._row and value != self._setting(name):
                continue
            text = _value_name(name, value)
            if (used := used + cell_len(text) + 2) > _LINE_WIDTH:
                line, used = f"{line}\n{' ' * indent}", indent + cell_len(text) + 2
            shown = f"[reverse]({text})[/reverse]" if value == self._setting(name) else f" {text} "
            line += f"[@click=screen.choose({row}, {index})]{shown}[/]"
        return line


def _label(name: str) -> str:
    return t("coach.deals" if name == "deals" else f"options.{name}")


def _value_name(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return t("terminal.on" if value else "terminal.off")
    if name in RULES:
        return str(getattr(RULES[name].choice(value).label, words.language()))
    if (name, value) == ("language", "auto"):
        return t("theme.auto")
    return t(f"coach.deals.{value}" if name == "deals" else f"{name}.{value}")

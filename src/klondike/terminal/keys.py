"""The keys: what they are called under any input method, and the sheet that lists them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rich.console import Group
from rich.table import Table
from textual import events

from klondike.terminal.words import t

# What each key types on a Korean (two-set) keyboard.
_LATIN = str.maketrans(
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", "qwertyuiopasdfghjklzxcvbnm"
)

Run = Callable[[], object]


class Command(NamedTuple):
    text: str
    keys: str

    @property
    def shown(self) -> tuple[str, str]:
        """Its first key, and its label."""
        return self.keys[0].upper(), t(self.text)


_CARD_KEYS = {
    "1-9, W": "terminal.keys.piles",
    "D": "keys.draw",
    "← → ↑ ↓": "terminal.keys.arrows",
    "Enter": "keys.enter",
    "Space": "keys.space",
    "F": "keys.foundation",
    "Esc": "keys.escape",
    "Ctrl+T": "keys.trick",
}
_COMMANDS = {
    "undo": Command("command.undo", "u z ctrl+z"),
    "new": Command("command.new", "n f2"),
    "hint": Command("coach.hint", "h"),
    "redo": Command("command.redo", "y ctrl+y"),
    "restart": Command("command.restart", "r"),
    "verdict": Command("coach.verdict", "c"),
    "home": Command("command.home", "a"),
    "number": Command("command.number", "g"),
    "review": Command("review.title", "l"),
    "finish": Command("command.finish", "e"),
    "options": Command("command.options", "o"),
    "statistics": Command("stats.title", "s"),
    "quit": Command("terminal.quit", "q"),
    "keys": Command("command.keys", "? f1"),
}
_COMMANDS_IN_A_ROW = 3
_IN_THE_BAR = ("keys", "new", "undo", "hint", "verdict", "options", "quit", "review", "statistics")


def bind(commands: Mapping[str, Run], card_keys: Mapping[str, Run]) -> dict[str, Run]:
    """What each key does, given what each command does by its name."""
    bound = dict(card_keys)
    for name, command in _COMMANDS.items():
        for key in command.keys.split():
            if key in bound:
                raise ValueError(f"{key} is bound twice")
            bound[key] = commands[name]
    return bound


def bar_keys() -> list[tuple[str, str]]:
    return [_COMMANDS[name].shown for name in _IN_THE_BAR]


def key_sheet() -> Group:
    cards, commands = Table.grid(padding=(0, 2)), Table.grid(padding=(0, 3))
    for keys, text in _CARD_KEYS.items():
        cards.add_row(f"[b]{keys}[/b]", t(text))
    cards.add_row(f"[b]{t('terminal.mouse')}[/b]", t("terminal.keys.mouse"))
    cells = ["[b]{}[/b]  {}".format(*command.shown) for command in _COMMANDS.values()]
    for start in range(0, len(cells), _COMMANDS_IN_A_ROW):
        commands.add_row(*cells[start : start + _COMMANDS_IN_A_ROW])
    return Group(cards, "", commands, "", t("terminal.keys.note"))


def key_name(event: events.Key) -> str:
    """Textual's name for a key, or the character in lower case, whatever Caps Lock says."""
    if event.is_printable and event.character and event.key != "space":
        return event.character.translate(_LATIN).lower()
    return event.key

"""A position in the terminal, in colour."""

from klondike.cli.output import console, say
from klondike.engine.cards import pretty
from klondike.engine.position import Position
from klondike.engine.wording import rules_in_words
from klondike.formats.drawing import Ink, draw_table, printable

_STYLES: dict[Ink, str] = {"black": "", "red": "red", "back": "blue", "faint": "dim"}


def show_table(label: str, position: Position, reveal: bool = False) -> None:
    """A heading and the table. `reveal` names the face-down cards and lists the stock."""
    from rich.text import Text

    say(" · ".join([label, *rules_in_words(position.rules)]), "bold")
    say()
    for line in draw_table(position.view, position.hidden if reveal else None):
        pieces = ((printable(text), _STYLES[ink]) for text, ink in line)
        console().print(Text.assemble(*pieces))
    if reveal and position.stock:
        say(f"Stock, next card first: {', '.join(map(pretty, position.stock))}")

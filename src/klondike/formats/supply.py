"""Giving positions and views their reader, their text and their picture."""

from klondike.engine import formatting
from klondike.formats.deals import read_position
from klondike.formats.drawing import printable, table_text
from klondike.formats.picture import table_svg


def supply_the_engine() -> None:
    """Called once, as `klondike` is imported."""
    formatting.read = read_position
    formatting.as_text = lambda view: printable(table_text(view))
    formatting.as_svg = table_svg

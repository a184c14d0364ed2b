"""Giving positions and views their reader, their text and their picture."""

from klondike.engine import formatting
from klondike.formats.deals import start_of
from klondike.formats.drawing import printable, table_text
from klondike.formats.picture import table_svg


def supply_the_engine() -> None:
    """Called once, as `klondike` is imported."""
    formatting.read = start_of
    formatting.as_text = lambda view: printable(table_text(view))
    formatting.as_svg = table_svg

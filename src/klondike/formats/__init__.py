"""Deals and positions as people and other programs write them. See docs/research/formats.md."""

from klondike.engine.position import Deal
from klondike.formats.deals import read_deal, read_position
from klondike.formats.writing import write_position

__all__ = ["Deal", "read_deal", "read_position", "write_position"]

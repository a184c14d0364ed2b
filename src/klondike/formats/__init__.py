"""Deals and positions as people and other programs write them. See docs/research/formats.md."""

from klondike.engine.position import Deal
from klondike.formats.deals import deal_cards, read_deal, read_position
from klondike.formats.tokens import MAX_DEAL_LENGTH
from klondike.formats.writing import write_position

__all__ = ["MAX_DEAL_LENGTH", "Deal", "deal_cards", "read_deal", "read_position", "write_position"]

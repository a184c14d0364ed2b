"""What goes wrong with the coach itself, wherever it thinks."""

from klondike.engine.errors import KlondikeError


class ThinkingError(KlondikeError):
    """The thinker could not answer."""

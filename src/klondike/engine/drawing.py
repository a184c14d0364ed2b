from klondike.formats.drawing import printable

__all__ = ["printable"]

"""What the engine's classes need of the layer above, which `formats/supply.py` hands in.

`Position.deal` reads every format, and tables print as text and show as pictures. The engine
knows no format, so it holds only the places for those functions.
"""

from collections.abc import Callable
from typing import Any

read: Callable[[Any, Any], Any]
"""From a deal and rules to the position that starts the game."""
as_text: Callable[[Any], str]
as_svg: Callable[[Any], str]

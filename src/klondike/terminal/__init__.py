"""The game in a terminal, on Textual. See docs/playing/terminal.md."""

import os
import sys

from klondike.engine.errors import KlondikeError
from klondike.engine.rules import Rules
from klondike.session import Session


def run(session: Session, waiting_rules: Rules | None = None) -> None:
    """Play until the player quits. They are asked first whether to deal under `waiting_rules`."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise KlondikeError("--terminal needs a terminal: do not redirect it, and give ssh -t")
    if os.environ.get("TERM") == "dumb":
        raise KlondikeError(
            "--terminal needs a terminal that can move its cursor, but TERM is dumb"
        )

    from klondike.terminal.app import Klondike

    app = Klondike(session, waiting_rules)
    try:
        app.run()
    finally:
        app.client.call("tick", watching=False)
    if app.return_code:
        raise SystemExit(app.return_code)

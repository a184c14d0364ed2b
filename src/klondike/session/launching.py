"""Starting a front end with rule flags."""

from typing import Any

from klondike.engine import codec
from klondike.engine.rules import Rules
from klondike.session.core import Session


def adopt(session: Session, flags: dict[str, Any]) -> Rules | None:
    """Deal under the flags' rules, or return them if the table must ask first or prove a deal."""
    if not flags:
        return None
    session.change_settings(flags)
    if codec.from_fields(flags, session.game.rules) == session.game.rules:
        return None
    if session.in_progress or session.stake or session.settings["deals"] != "any":
        return session.next_rules
    session.new_game()
    return None

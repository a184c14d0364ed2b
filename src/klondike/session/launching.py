"""Starting a front end with rule flags."""

from typing import Any

from klondike.engine import codec
from klondike.engine.rules import Rules
from klondike.session.core import Session
from klondike.store.settings import EARLIER_DEFAULTS


def adopt(session: Session, flags: dict[str, Any]) -> Rules | None:
    """Deal under the flags' rules, or return them if the table must ask first or prove a deal."""
    if not flags:
        return None
    # A flag that is left out means what it does to every command, unless the player has chosen.
    session.change_settings(flags if session.level_chosen else EARLIER_DEFAULTS | flags)
    if codec.from_fields(flags, session.game.rules) == session.game.rules:
        return None
    if session.in_progress or session.stake or session.settings["deals"] != "any":
        return session.next_rules
    session.new_game()
    return None

"""All that a player can do or ask, with no transport. Every front end is an adapter over this.

An adapter makes a `Session` from a store and a thinker, and passes each request to `respond`.
"""

from klondike.session.actions import PATIENCE, Download, Reply, respond, respond_again
from klondike.session.core import Session

__all__ = ["PATIENCE", "Download", "Reply", "Session", "respond", "respond_again"]

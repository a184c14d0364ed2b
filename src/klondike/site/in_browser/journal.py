"""Playing again what the page did before Python was up. See web/site/early/journal.js."""

from typing import Any

from klondike.engine import codec
from klondike.engine.errors import KlondikeError
from klondike.session import Session, respond

VERSION = 1


def replay(session: Session, journal: dict[str, Any], *, is_first_visit: bool) -> dict[str, int]:
    """The engine checks every move. What follows a refusal is left out, and the page says so."""
    session.refresh()
    left = list(journal["entries"])
    base = None if is_first_visit else session.revision
    if (journal["version"], journal["base"]) == (VERSION, base):
        while left and _carry_out(session, **left[0]):
            del left[0]
        if not left:
            shown = journal["snapshot"]["state"]
            session.count_seconds(shown["seconds"])
            return {"movesLost": False, "revisionsAhead": session.revision - shown["revision"]}
    return {"movesLost": any(entry["name"] == "game/play" for entry in left)}


def _carry_out(
    session: Session, name: str, values: dict[str, Any], seconds: float, uid: str | None = None
) -> bool:
    try:
        session.count_seconds(seconds)
        session.next_uid = uid
        if name == "game/new":
            rules = codec.from_fields(values["rules"])
            session.new_game(values["deal"], rules, label=values["label"])
            return True
        revision = {} if name == "settings" else {"revision": session.revision}
        return respond(session, name, values | revision).status == 200
    except KlondikeError:
        return False
    finally:
        session.next_uid = None

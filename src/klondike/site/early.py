"""What the page needs to play before Python is up: see web/site/early/board.js.

The session, the engine and the compiled board supply all of it, so the page has no rule of its own.
"""

import itertools
import tempfile
from base64 import b64encode
from contextlib import closing
from pathlib import Path
from typing import Any

from klondike.coach.deals import GRADES, SHORT_NUMBERS
from klondike.coach.graded import graded_deals, list_name
from klondike.coach.worker import Worker
from klondike.engine import codec
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES, WASTE
from klondike.engine.rules import DEFAULT_RULES, RULES, Rules
from klondike.kernels.board import FIRST_FOUNDATION, PILES
from klondike.kernels.codes import FACE_OF
from klondike.kernels.game import GAME, setup_of
from klondike.session import Session
from klondike.session.state import state_json
from klondike.site.kernels import compiled_board
from klondike.store.database import Database

_LEVELS = ("winnable", *GRADES)
# Each visit downloads them, and they serve only its first seconds.
_DEALS_OF_A_LIST = 200


def early_play() -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        # It is asked nothing, so its process never starts.
        session = Session(database, Worker())
        first = _dealt(session, session.next_rules)
        games = [_game(session, rules) for rules in _usual_rules()]
    lists = {
        list_name(rules, level): deals[:_DEALS_OF_A_LIST]
        for rules, level in itertools.product(_usual_rules(), _LEVELS)
        if (deals := graded_deals(rules, level))
    }
    homes = FOUNDATION_NAMES[: PILES - FIRST_FOUNDATION]
    return {
        "code": b64encode(compiled_board()).decode(),
        "gameBytes": GAME.itemsize,
        "cards": {face: card for card, face in FACE_OF.items()},
        "piles": [*COLUMN_NAMES[:FIRST_FOUNDATION], *homes, WASTE],
        "first": first,
        "games": games,
        "deals": lists,
        "randomDeals": SHORT_NUMBERS,
        "linkDefaults": _as_in_a_link(DEFAULT_RULES),
        "taste": codec.PERSONAL,
    }


def _usual_rules() -> list[Rules]:
    """What Windows offered, with each variant whose view is its piles and no more."""
    ways = itertools.product(RULES["variant"].values, (1, 3), RULES["scoring"].values, (0, 1))
    every = (Rules(one, draw, scoring=way, timed=bool(timed)) for one, draw, way, timed in ways)
    return [rules for rules in every if rules.facts.no_jokers and rules.facts.one_lap]


def _game(session: Session, rules: Rules) -> dict[str, Any]:
    return {
        "state": _dealt(session, rules) | {"settings": None, "legal": None},
        "link": _as_in_a_link(rules),
        "lists": {each: list_name(rules, each) for each in _LEVELS if graded_deals(rules, each)},
        "setup": b64encode(setup_of(rules).tobytes()).decode(),
    }


def _dealt(session: Session, rules: Rules) -> dict[str, Any]:
    """Without what differs from one build to the next."""
    session.new_game(0, rules)
    return state_json(session) | {"uid": "", "revision": 0}


def _as_in_a_link(rules: Rules) -> dict[str, str]:
    fields = codec.to_fields(rules).items()
    return {name: codec.to_text(value) for name, value in fields if name not in codec.PERSONAL}

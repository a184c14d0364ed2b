"""The guide: habits with their measured worth, each on a position."""

import json
from functools import cache
from importlib import resources
from typing import Any

from klondike.game import Game
from klondike.player.memory import remember
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.teaching import scene_json, steps_json


@action("coach/guide", reads=True)
def guide(_session: Session) -> Body:
    return _guide()


@cache
def _guide() -> Body:
    path = resources.files("klondike.player").joinpath("habits.json")
    measured: Body = json.loads(path.read_text(encoding="utf-8"))
    return measured | {"habits": [_habit_json(habit) for habit in measured["habits"]]}


def _habit_json(habit: dict[str, Any]) -> Body:
    game = Game(habit["deal"])
    game.play(habit["moves"])
    table = remember(game.views)[-1].table
    lines = {name: steps_json(table, habit[name].split()) for name in ("good", "bad")}
    return habit | lines | scene_json(table)

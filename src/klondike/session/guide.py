"""The guide: habits with their measured worth, each on a position."""

import json
from functools import cache
from importlib import resources
from typing import Any

from klondike.coach.sentences import Tone, moves_words, paragraph
from klondike.game import Game
from klondike.player.memory import remember
from klondike.player.wording import percent, words
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.state import view_json


@action("coach/guide", reads=True)
def guide(_session: Session) -> Body:
    return _guide()


def measured_habits() -> Body:
    path = resources.files("klondike.player").joinpath("habits.json")
    return dict(json.loads(path.read_text(encoding="utf-8")))


@cache
def _guide() -> Body:
    measured = measured_habits()
    note = words("guide.note", deals=measured["deals"], rate=percent(measured["win_rate"]))
    return {"habits": [_habit_json(habit) for habit in measured["habits"]], "note": note}


def _habit_json(habit: dict[str, Any]) -> Body:
    game = Game(habit["deal"])
    game.play(habit["moves"])
    table = remember(game.views)[-1].table
    lines: dict[Tone, list[str]] = {"good": habit["good"].split(), "bad": habit["bad"].split()}
    story = [paragraph(words(f"guide.{habit['id']}.why"))]
    for tone, moves in lines.items():
        line, chance = moves_words(table, moves), percent(habit[f"{tone}_chance"])
        story.append(paragraph(words(f"guide.{tone}", line=line, chance=chance), tone))
    worth = words("coach.points", count=habit["worth"])
    view = view_json(table.view)
    return {"id": habit["id"], "worth": worth, "story": story, "lines": lines, "view": view}

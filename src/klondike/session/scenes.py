"""Positions for the coach's own boards, as JSON."""

from collections.abc import Sequence
from typing import Any

from klondike.engine.notation import DRAW
from klondike.engine.position import Position, trace
from klondike.player import stock_memory
from klondike.player.memory import Seen, shows_blank
from klondike.player.wording import Words
from klondike.session.state import view_json


def replay_json(start: Position, moves: Sequence[str], title: Words) -> dict[str, Any]:
    """A line to watch. It shows hidden cards as they turn up."""
    positions = [start, *(after for _, after in trace(start, moves))]
    return {"title": title, "moves": moves, "views": [view_json(each.view) for each in positions]}


def talon_json(seen: Seen) -> list[dict[str, Any]]:
    return [card._asdict() for card in stock_memory(seen)]


def tour_json(table: Position) -> list[dict[str, Any]]:
    """The table after each number of draws among known cards, for a board to try an idea on."""
    tour: list[dict[str, Any]] = []
    places: dict[tuple[int, int | None], int] = {}

    def place(each: Position) -> tuple[int, int | None]:
        # One turning over is enough: a further pass brings up the same cards.
        return len(each.waste), min(each.pass_number - first_pass, 1) if limited else None

    first_pass, limited = table.pass_number, table.rules.pass_limit is not None
    while True:
        places[place(table)] = len(tour)
        scene = {"view": view_json(table.view), "talon": talon_json(table)}
        tour.append(scene | {"legal": table.legal_moves, "next": None})
        if DRAW not in table.legal_moves or shows_blank((table := table.play(DRAW)).view):
            return tour
        tour[-1]["next"] = places.get(place(table), len(tour))
        if tour[-1]["next"] < len(tour):
            return tour

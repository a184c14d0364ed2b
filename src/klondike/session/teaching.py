"""The coach's findings as JSON. What is built from views alone shows no hidden card."""

from collections.abc import Iterable
from typing import Any

from klondike.coach.steps import steps
from klondike.engine.notation import DRAW
from klondike.engine.position import Position
from klondike.player import Option, stock_memory
from klondike.player.memory import Seen, shows_blank
from klondike.session.state import view_json


def steps_json(table: Position, moves: Iterable[str]) -> list[dict[str, Any]]:
    return [step._asdict() for step in steps(table, moves)]


def plan_json(table: Position, plan: Option) -> dict[str, Any]:
    return plan._asdict() | {"steps": steps_json(table, plan.moves)}


def talon_json(seen: Seen) -> list[dict[str, Any]]:
    return [card._asdict() for card in stock_memory(seen)]


def scene_json(table: Position) -> dict[str, Any]:
    """`table` has a blank for each card that has not been seen."""
    return {"view": view_json(table.view), "talon": talon_json(table)}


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
        tour.append(scene_json(table) | {"legal": table.legal_moves, "next": None})
        if DRAW not in table.legal_moves or shows_blank((table := table.play(DRAW)).view):
            return tour
        tour[-1]["next"] = places.get(place(table), len(tour))
        if tour[-1]["next"] < len(tour):
            return tour

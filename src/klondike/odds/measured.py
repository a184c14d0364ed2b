"""The published surveys, which benchmarks/ makes and docs/research/odds.md describes."""

import json
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

from klondike.engine import codec
from klondike.engine.rules import Rules
from klondike.odds.players import Player
from klondike.odds.tally import Odds

VERSION = 1
PATH = Path(__file__).with_name("measured.json")


class Measured(NamedTuple):
    """A survey of the deal numbers from `start`, with the default seed and node limit."""

    rules: Rules
    player: Player
    odds: Odds
    start: int = 0


def load() -> list[Measured]:
    surveys = json.loads(PATH.read_text(encoding="utf-8"))["surveys"]
    return [
        Measured(
            codec.from_fields(row["rules"]), row["player"], Odds(**row["odds"]), row.get("start", 0)
        )
        for row in surveys
    ]


def _named(rules: Rules) -> dict[str, object]:
    query = dict(parse_qsl(codec.to_query(rules)))
    return {name: getattr(rules, name) for name in query}


def save(fresh: list[Measured]) -> None:
    """Each takes the place of the survey with its rules and player."""
    surveys = {(each.rules, each.player): each for each in (*load(), *fresh)}.values()
    rows = (
        survey._asdict() | {"rules": _named(survey.rules)} | {"odds": survey.odds._asdict()}
        for survey in surveys
    )
    lines = ",\n".join(map(json.dumps, rows))
    PATH.write_text(f'{{"version": {VERSION}, "surveys": [\n{lines}\n]}}\n', encoding="utf-8")

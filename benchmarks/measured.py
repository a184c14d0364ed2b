"""The published surveys, which docs/research/odds.md describes."""

import json
from pathlib import Path
from typing import NamedTuple

from klondike.engine import codec
from klondike.engine.rules import Rules
from klondike.odds import blind
from klondike.odds import staged as stages
from klondike.odds.tally import Odds

VERSION = 1
PATH = Path(__file__).with_name("measured.json")


class Measured(NamedTuple):
    """A survey of the deal numbers from `start`, with the default seed and node limit."""

    rules: Rules
    player: str
    odds: Odds
    start: int = 0


def summaries(folder, form):
    for path in sorted(PATH.with_name(folder).glob("*.json"), reverse=True):
        heading, found = form.read(path)
        yield codec.from_key(heading["rules"]), heading["start"], found


def summed_up():
    """The surveys in stages and the ceilings, which keep files of their own."""
    kinds = ("solver", "staged", stages.FORMAT), ("ceiling", "ceilings", blind.FORMAT)
    for player, folder, form in kinds:
        for rules, start, found in summaries(folder, form):
            yield Measured(rules, player, found.odds, start)


def load() -> list[Measured]:
    return [*summed_up(), *_plain()]


def _plain() -> list[Measured]:
    surveys = json.loads(PATH.read_text(encoding="utf-8"))["surveys"]
    return [
        Measured(
            codec.from_fields(row["rules"]), row["player"], Odds(**row["odds"]), row.get("start", 0)
        )
        for row in surveys
    ]


def save(fresh: list[Measured]) -> None:
    """Each takes the place of the survey with its rules and player."""
    surveys = {(each.rules, each.player): each for each in (*_plain(), *fresh)}.values()
    rows = (
        survey._asdict()
        | {"rules": codec.named_fields(survey.rules)}
        | {"odds": survey.odds._asdict()}
        for survey in surveys
    )
    lines = ",\n".join(map(json.dumps, rows))
    PATH.write_text(f'{{"version": {VERSION}, "surveys": [\n{lines}\n]}}\n', encoding="utf-8")

"""The statistics, one set of rules at a time."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text
from textual.widget import Widget
from textual.widgets import Static

from klondike.terminal import words
from klondike.terminal.client import Body, Client, RefusedError
from klondike.terminal.dialogs import Dialog
from klondike.terminal.words import NOTHING, t

_SECONDS_BETWEEN_CHECKS = 0.5


class Statistics(Dialog[None]):
    def __init__(self, client: Client) -> None:
        keys = [("<", ""), (">", t("stats.rules")), ("Esc", t("close"))]
        super().__init__(t("stats.title"), keys)
        self._client, self._summary = client, client.call("stats/summary")
        self._sheet = Static(_sheet(self._summary))

    def body(self) -> Iterable[Widget]:
        yield self._sheet

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_CHECKS, self._check_lost_games)

    def press(self, key: str) -> None:
        if step := {"left": -1, "<": -1, "right": 1, ">": 1}.get(key):
            keys = _keys(self._summary)
            self._show(keys[(keys.index(self._summary["key"]) + step) % len(keys)])
        else:
            super().press("escape" if key in ("s", "enter") else key)

    def _check_lost_games(self) -> None:
        if self._summary["losses"]["unchecked"]:
            with suppress(RefusedError):
                self._client.call("coach/verdicts")
            self._show(self._summary["key"])

    def _show(self, key: str) -> None:
        try:
            self._summary = self._client.call("stats/summary", rules=key)
            self._sheet.update(_sheet(self._summary))
        except RefusedError as refusal:
            self._sheet.update(Text(str(refusal)))


def _keys(summary: Body) -> list[str]:
    return ["", *(each["key"] for each in summary["sets"])]


def _sheet(summary: Body) -> RenderableType:
    if not summary["total"]["played"]:
        return Text(t("stats.empty"))
    keys, key = _keys(summary), summary["key"]
    rules = next((each["rules"] for each in summary["sets"] if each["key"] == key), None)
    name = words.rules_name(rules) if rules else t("stats.all-rules")
    title = Text(f"{name} ({keys.index(key) + 1}/{len(keys)})")
    return Group(title, _table(summary, rules), *map(Text, _notes(summary)))


def _table(summary: Body, rules: Body | None) -> Table:
    total, alone = summary["total"], summary["unassisted"]

    def best(name: str, write: Callable[[Any], str] = words.number) -> str:
        return NOTHING if alone[name] is None else write(alone[name])

    rows = {"played": words.number(total["won"] + total["lost"])}
    rows |= {name: words.number(total[name]) for name in ("won", "lost")}
    # Only a win can be helped, so losing streaks come from all games.
    streak = alone["streak"] if alone["streak"] > 0 else min(total["streak"], 0)
    rows |= {"rate": _rate(total), "streak": _streak(streak), "longest-wins": best("longest_wins")}
    rows["longest-losses"] = words.number(total["longest_losses"])
    if rules:
        rows |= {"best-time": best("best_time", words.clock), "fewest-moves": best("fewest_moves")}
    if rules and rules["scoring"] != "none":
        rows["best-score"] = best("best_score", lambda points: words.score(points, rules))
    table = Table.grid(Column(), Column(justify="right", min_width=12))
    for name, figure in rows.items():
        table.add_row(t(f"stats.{name}"), figure)
    return table


def _rate(tally: Body) -> str:
    ended = tally["won"] + tally["lost"]
    return f"{round(100 * tally['won'] / ended, 1):g}%" if ended else NOTHING


def _streak(streak: int) -> str:
    return (
        t("stats.wins" if streak > 0 else "stats.losses", count=abs(streak)) if streak else NOTHING
    )


def _notes(summary: Body) -> list[str]:
    alone, helped, practice = (summary[name] for name in ("unassisted", "assisted", "practice"))
    losses = [f"{t(f'stats.{name}')} {n:,}" for name, n in summary["losses"].items() if n]
    notes = [
        helped["won"] and t("stats.wins-by-help", alone=alone["won"], helped=helped["won"]),
        helped["played"] and t("stats.assisted-note"),
        losses and f"{t('stats.could')} {' · '.join(losses)}",
        practice["played"] and t("stats.practice-note", **practice),
    ]
    return ["", *(str(note) for note in notes if note)] if any(notes) else []

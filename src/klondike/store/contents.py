"""All that a player has stored, as an export or a repair hands it over: checked, and replayed."""

from typing import Any, NamedTuple

from klondike.engine.errors import KlondikeError
from klondike.game import Game
from klondike.store import games, valid
from klondike.store.games import Record
from klondike.store.ledger import Entry
from klondike.store.notes import Note


class CheckedGame(NamedTuple):
    record: Record
    save: str
    table: str | None = None
    """For the game that was on the table, how it stood there."""


class Contents(NamedTuple):
    games: list[CheckedGame]
    settings: dict[str, Any]
    ledger: list[Entry]
    notes: list[Note]
    unreadable: int
    """How many games had to be left out."""


KEPT = (
    *("uid", "label", "started", "updated", "mode", "began_alone", "restarted"),
    *("hints", "undos", "score", "balance"),
)
"""What an export keeps of a record beside its save. Replaying gives the rest."""


def checked_game(entry: dict[str, Any], *, on_table: bool) -> CheckedGame:
    """Check an entry of an export, and play its game through. Raises `KlondikeError`."""
    game = replayed(valid.field(entry, "save", dict))
    values = Record._field_defaults | {"label": None}
    if "began_alone" not in entry:
        # Version 1 kept the balance in the save, and did not say when help was first taken.
        balance = game.balance if game.rules.carries_balance else None
        values |= {"began_alone": not game.assisted, "balance": balance}
    values |= {name: entry[name] for name in KEPT if name in entry} | games.figures(game)
    if values["restarted"] and game.rules.scoring == "vegas" and not game.won:
        values["score"] = entry.get("score", game.score)
    values["outcome"] = "won" if game.won else "playing" if on_table else "abandoned"
    save = table = games.encode(game)
    if entry.get("table"):
        if (restarted := replayed(entry["table"])).start != game.start:
            raise KlondikeError("it is another deal on the table")
        table = games.encode(restarted)
    return CheckedGame(games.TABLE.checked(values), save, table if on_table else None)


def replayed(save: Any) -> Game:
    valid.field(save, "seconds", valid.Seconds)
    valid.field(save, "carried", valid.Amount)
    return Game.from_dict(save)

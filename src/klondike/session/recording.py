"""What the record of the game on the table says, from its deal to its end."""

import time

from klondike.game import Game
from klondike.store import games
from klondike.store.games import Mode, Record


def opened(game: Game, label: str | None, *, practice: bool = False) -> Record:
    mode: Mode = "position" if game.is_set_up else "practice" if practice else "counted"
    now = time.time()
    return Record(
        uid=games.new_uid(),
        label=label,
        started=now,
        updated=now,
        outcome="untouched",
        mode=mode,
        # Any number marks it as staked. Saving it puts the real balance here.
        balance=0 if mode == "counted" and game.rules.carries_balance else None,
        **games.figures(game),
    )


def advanced(record: Record, game: Game) -> Record:
    """The record brought up to date. An earlier attempt stands until the game gets further."""
    record = record._replace(updated=time.time(), assisted=game.assisted)
    if record.restarted and not game.won and len(game.moves) <= record.moves:
        return record._replace(score=game.score) if game.rules.scoring == "vegas" else record
    won = game.won and record.outcome == "playing"
    return record._replace(
        **games.figures(game), restarted=False, outcome="won" if won else record.outcome
    )

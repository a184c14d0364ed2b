"""How a won game compares with the player's others."""

from klondike.engine.errors import KlondikeError, quoted
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.store import games, statistics


def _beaten(game: games.Record, bests: statistics.Bests) -> list[str]:
    """A first result beats nothing, and neither does a tie."""
    better = {
        "seconds": bests.seconds is not None and int(game.seconds) < bests.seconds,
        "moves": bests.moves is not None and game.moves < bests.moves,
        "score": bests.score is not None and game.score > bests.score,
    }
    return [name for name, is_better in better.items() if is_better]


@action("game/records", reads=True)
def compare(session: Session, uid: str) -> Body:
    """Only a counted win without help can set a record."""
    with session.database.reading() as db:
        game = games.read(db, uid)
        if game is None or game.outcome != "won":
            raise KlondikeError(f"there is no won game {quoted(uid, 32)}")
        bests = statistics.bests_besides(db, game)
        tally = statistics.summarise(db, game.rules).unassisted
    counts = game.mode == "counted" and not game.assisted
    return {
        "beaten": _beaten(game, bests) if counts else [],
        "streak": max(tally.streak, 0),
        "hints": game.hints,
        "undos": game.undos,
    }

"""How a won game compares with the player's others, and with the shortest win."""

from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.notation import DRAW_ONE
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.thinking import CANCELLED, Question, Waiting
from klondike.store import games, records, statistics


def _beaten(game: games.Record, bests: records.Bests) -> list[str]:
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
        bests = records.bests_besides(db, game)
        tally = statistics.summarise(db, game.rules).unassisted
    counts = game.mode == "counted" and not game.assisted
    return {
        "bests": bests._asdict(),
        "beaten": _beaten(game, bests) if counts else [],
        "wins": tally.won,
        "streak": max(tally.streak, 0),
        "hints": game.hints,
        "undos": game.undos,
    }


def _shortest_question(_session: Session) -> Question:
    return Question()


@action("coach/shortest")
def shortest(session: Session, uid: str) -> Body | Waiting:
    """For the won game on the table. The search never uses the one-card trick, so nor may that."""
    game = session.game
    if uid != session.uid or not game.won or DRAW_ONE in game.moves:
        return CANCELLED
    job = session.part(_shortest_question).about(
        uid, lambda: session.thinker.submit("shortest", game.start, game.moves)
    )
    return {"status": "done", "shortest": job.answer} if job.status == "done" else Waiting(job)

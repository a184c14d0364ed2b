"""Help with the position on the table that sees every card, and so marks the game as assisted."""

from typing import Any

from klondike.coach.payout import Payout, payout_of
from klondike.coach.sentences import knot_words, payout_words
from klondike.engine.notation import DRAW_ONE
from klondike.engine.position import Position, trace
from klondike.game import Game
from klondike.player.wording import joined, money, words
from klondike.session.actions import Body, action
from klondike.session.advice import ask
from klondike.session.core import Session
from klondike.session.scenes import replay_json
from klondike.session.thinking import CANCELLED, Job, Waiting
from klondike.solver import Solution, length_of


class _Proofs:
    """What earlier answers prove about this game, so that a yes or no never turns into a doubt."""

    def __init__(self) -> None:
        self._lost: set[Position] = set()
        self._line: tuple[str, ...] = ()
        self._moves_into_line: dict[Position, int] = {}

    def add(self, position: Position, found: Solution) -> None:
        if found.verdict == "loss":
            self._lost.add(position)
        elif found.verdict == "win":
            along = [position, *(after for _, after in trace(position, " ".join(found.moves)))]
            self._line = found.moves
            self._moves_into_line = {each: count for count, each in enumerate(along)}

    def answer(self, game: Game) -> dict[str, Any] | None:
        if (count := self._moves_into_line.get(game.position)) is not None:
            return {"verdict": "win", "moves": self._line[count:]}
        # The one-card trick may revive a lost game.
        for position, arrived_by in zip(game.positions[::-1], (*game.moves[::-1], ""), strict=True):
            if position in self._lost:
                return {"verdict": "loss"}
            if arrived_by == DRAW_ONE:
                break
        return None


def _proofs_by_uid(_session: Session) -> dict[str, _Proofs]:
    return {}


def _proofs(session: Session) -> _Proofs:
    kept = session.part(_proofs_by_uid)
    if session.uid not in kept:
        kept.clear()
    return kept.setdefault(session.uid, _Proofs())


@action("coach/verdict")
def verdict(
    session: Session, revision: int, explain: bool = False, watch: bool = False
) -> Body | Waiting:
    """With `explain`, it comes in `words`. With `watch`, it has the best line as a `replay`."""
    if revision != session.revision:
        return CANCELLED
    proofs, game = _proofs(session), session.game
    if (answer := proofs.answer(game)) is None:
        if (job := ask(session, "solve", game.position)).status != "done":
            return Waiting(job)
        proofs.add(game.position, job.answer)
        answer = proofs.answer(game) or {"verdict": "unknown"}
    if watch and answer["verdict"] == "win" and not game.won:
        if (job := ask(session, "shorten", game.position)).status != "done":
            return Waiting(job)
        if job.answer.moves and job.answer.length < length_of(game.position, answer["moves"]):
            proofs.add(game.position, job.answer)
            answer["moves"] = job.answer.moves
    if (explain or watch) and (unfinished := _explain(session, answer, watch)):
        return Waiting(unfinished)
    # The mark is saved before the answer leaves. A won game has nothing left to hide.
    if not game.won:
        session.mark_shown()
    return {"status": "done", **answer} if revision == session.revision else CANCELLED


def _explain(session: Session, answer: Body, watch: bool) -> Job | None:
    """Add to a verdict, or return the job that is still to be waited for."""
    position, moves = session.game.position, answer.get("moves", ())
    payout: Payout | None = None
    if position.rules.scoring == "vegas" and answer["verdict"] == "win":
        payout = payout_of(position, moves, proved=True)
    elif position.rules.scoring == "vegas":
        if (job := ask(session, "payout", position)).status != "done":
            return job
        payout, moves = job.answer, job.answer.moves if job.answer.dollars else ()
    if answer["verdict"] == "loss":
        if (job := ask(session, "knot", position)).status != "done":
            return job
        answer["knot"], answer["note"] = job.answer, job.answer and knot_words(job.answer)
    said = words(f"coach.verdict.{answer['verdict']}")
    answer["words"], answer["moves"] = joined([said, payout and payout_words(payout)]), moves
    if watch and moves:
        title = words("coach.show-me")
        if payout:
            title = words("coach.payout.line", score=money(payout.score))
        answer["replay"] = replay_json(position, moves, title)
    return None

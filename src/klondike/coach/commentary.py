"""What a review says: of the whole game, and of each moment, which is a count of moves made."""

from collections.abc import Iterator
from typing import Any

from klondike.coach.assessment import Mistake
from klondike.coach.review import Review
from klondike.coach.sentences import knot_words, moves_words, paragraph
from klondike.game import Game
from klondike.player.instructions import instructions
from klondike.player.memory import remember
from klondike.player.wording import Words, joined, line_words, money, percent, prospect, words


class Commentary:
    """The review may be whole, or as far as it has come."""

    def __init__(self, game: Game, review: Review) -> None:
        self._review = review
        self._moves, self._views, self._positions = game.moves, game.views, game.positions
        self._memory = remember(self._views)
        self._mistakes = {mistake.move - 1: mistake for mistake in review.mistakes}

    @property
    def headline(self) -> Words:
        review, last = self._review, self._review.last_winnable
        said = [words(f"review.{review.finding}", number=(last or 0) + 1)]
        if review.blame == "luck":
            said.append(words("review.bad-luck"))
        if review.finding == "undecided" and last is not None:
            known = "review.winnable-until" if last else "review.deal-winnable"
            said.append(words(known, number=last))
        if review.finding == "undecided" and review.verdicts[-1] == "loss":
            said.append(words("review.lost-by", number=review.verdicts.index("loss")))
        return joined(said)

    @property
    def opening(self) -> int:
        """The move that the headline names, or else the costliest mistake."""
        review = self._review
        if review.turning_point is not None:
            return review.turning_point
        if review.finding == "undecided" and review.last_winnable:
            return review.last_winnable
        if review.mistakes and (review.finding != "never-winnable" or review.dollars):
            return max(review.mistakes, key=lambda each: each.dollars or each.cost).move - 1
        return len(self._moves) if review.finding == "winnable" else 0

    @property
    def marked(self) -> list[int]:
        """The moments that have something to say."""
        review = self._review
        moments = {review.turning_point, review.lost_from if review.knot else None, *self._mistakes}
        return sorted(moment for moment in moments if moment is not None)

    @property
    def summary(self) -> Words | None:
        """None until the moves have been judged."""
        review = self._review
        if review.accuracy is None or review.luck is None:
            return None
        amount = round(review.luck * (1 if review.dollars else 100))
        luck = money(abs(amount)) if review.dollars else words("coach.points", count=abs(amount))
        said = [
            words("review.summary", accuracy=f"{review.accuracy:.0%}", count=len(review.mistakes)),
            words(f"review.luck.{'good' if amount > 0 else 'bad'}", luck=luck) if amount else None,
        ]
        if review.coach_wins is not None:
            said.append(words(f"review.coach.{'wins' if review.coach_wins else 'loses'}"))
        return joined(said)

    @property
    def payouts(self) -> Words | None:
        best, left = self._review.best_payout, self._review.payout_left
        if not (best and left):
            return None
        deal = words(f"review.payout{'' if best.proved else '-found'}", score=money(best.score))
        at_the_end = words("review.payout-left", score=money(left.score))
        return joined([deal, at_the_end if left.dollars else None])

    def moment_json(self, moment: int) -> dict[str, Any]:
        mistake = self._mistakes.get(moment)
        mark = "proof" if moment in self.marked else None
        return {
            "name": self.name(moment),
            "story": list(self.story(moment)),
            "played": self._moves[moment : moment + 1],
            "faulty": bool(mistake) or moment == self._review.turning_point,
            "better": self.better(moment),
            "advice": self._advice(moment),
            "habit": mistake and mistake.habit,
            "mark": "mistake" if mistake else mark,
            "resume": self._resumed_at(moment),
        }

    def name(self, moment: int) -> Words:
        review, at_end = self._review, moment == len(self._moves)
        said = [words("review.end") if at_end else words("review.before", number=moment + 1)]
        if moment < len(review.chances):
            dollars = review.dollars[moment] if review.dollars else None
            said.append(prospect(review.chances[moment], dollars))
        if review.verdicts[moment] == "loss":
            said.append(words("review.no-win"))
        return joined(said, " · ")

    def better(self, moment: int) -> tuple[str, ...]:
        """The line to play instead of the next move, if the review has one."""
        review, mistake = self._review, self._mistakes.get(moment)
        if moment == review.last_winnable and (not mistake or review.blame == "luck"):
            return review.better
        return mistake.better if mistake else ()

    def story(self, moment: int) -> Iterator[dict[str, Any]]:
        review, mistake = self._review, self._mistakes.get(moment)
        is_fatal = moment == review.turning_point
        if review.knot and moment == review.lost_from:
            yield paragraph(knot_words(review.knot))
        if moment < len(self._moves):
            step = instructions(self._moves[moment : moment + 1], self._views[moment : moment + 2])
            played = words("review.played", line=line_words(step))
            cost = self._cost(mistake) if mistake else None
            yield paragraph(joined([played, cost]), "bad" if mistake or is_fatal else None)
        if mistake:
            yield paragraph(mistake.reason.words)
        elif is_fatal and review.obstacle:
            yield paragraph(words("review.obstacle", reason=review.obstacle.words))
        if mistake and mistake.better == self.better(moment):
            line = moves_words(self._memory[moment].table, mistake.better)
            yield paragraph(words("review.better", line=line), "good")
        elif better := self.better(moment):
            line = moves_words(self._positions[moment], better)
            yield paragraph(words("review.kept", line=line), "good")

    def _advice(self, moment: int) -> Words | None:
        """For whoever plays on from here, if it is not just the hint."""
        better, mistake = self.better(moment), self._mistakes.get(moment)
        if not better or (mistake and mistake.better == better):
            return None
        return words("review.try-winning", line=moves_words(self._positions[moment], better))

    def _cost(self, mistake: Mistake) -> Words:
        """From the same figures as the graph, which also has the luck of a card turned up."""
        review, moment = self._review, mistake.move - 1
        if review.dollars and mistake.dollars is not None:
            before = review.dollars[moment]
            key, fall = "review.cost-vegas", map(money, (before, before - mistake.dollars))
        else:
            before = review.chances[moment]
            key, fall = "review.cost", map(percent, (before, before - mistake.cost))
        cost = words(key, **dict(zip(("before", "after"), fall, strict=True)))
        shows = self._memory[moment + 1].unseen_count < self._memory[moment].unseen_count
        return words("review.luck-aside", cost=cost) if shows else cost

    def _resumed_at(self, moment: int) -> int | None:
        """Where to play on from: never a lost position, unless there are dollars to play for."""
        review = self._review
        if review.verdicts[moment] == "loss" and self._views[0].rules.scoring != "vegas":
            return review.last_winnable
        return None if review.finding == "won" and moment == len(self._moves) else moment

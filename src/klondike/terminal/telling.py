"""The coach's plans and findings, put together from the page's texts as the page does it."""

from datetime import datetime

import klondike.coach.words as coach
from klondike.coach.reasons import Reason
from klondike.coach.steps import Step
from klondike.terminal import words
from klondike.terminal.client import Body
from klondike.terminal.words import language, t


def line_text(steps: list[Body]) -> str:
    return coach.line_text([Step(**step) for step in steps], language())


def plan_text(plan: Body) -> str:
    steps = [Step(**step) for step in plan["steps"]]
    return coach.plan_text(steps, plan["purpose"], plan["cards"], language())


def knot_text(answer: Body) -> str:
    return coach.knot_text(answer.get("knot"), language())


def payout_text(payout: Body) -> str:
    key = f"coach.payout.{'more' if payout['dollars'] else 'none'}{_unless_proved(payout)}"
    return t(key, dollars=words.money(payout["dollars"]), score=words.money(payout["score"]))


def _unless_proved(payout: Body) -> str:
    return "" if payout["proved"] else "-found"


def game_name(game: Body) -> str:
    deal, updated = game["deal"], game["updated"]
    parts = (
        t("review.own-deal") if deal is None else t("review.deal", deal=deal),
        words.rules_name(game["rules"]),
        t(f"review.game.{game['outcome']}", count=game["moves"]),
        f"{datetime.fromtimestamp(updated):%Y-%m-%d %H:%M}" if updated else t("review.on-table"),
    )
    return " · ".join(parts)


class Findings:
    """A review, whole or as far as it has come. A moment is how many moves have been made."""

    def __init__(self, review: Body) -> None:
        self._review = review
        self.end = len(review["steps"])
        self.mistakes = {mistake["move"] - 1: mistake for mistake in review["mistakes"]}
        finding, verdicts = review["finding"], review["verdicts"]
        self._lost_by = max((at for at, v in enumerate(verdicts, 1) if v != "loss"), default=0)
        self._turning_point = review["last_winnable"] if finding == "turning-point" else None
        self._knot_at = self._lost_by if finding in ("turning-point", "never-winnable") else None
        marked = {self._turning_point, self._knot_at, *self.mistakes}
        self.marked: list[int] = sorted(at for at in marked if at is not None)

    @property
    def telling_moment(self) -> int:
        """The costliest mistake, or else where the game was decided."""
        decided = self._knot_at if self._turning_point is None else self._turning_point
        if decided is not None and (not self.mistakes or self._review["blame"] == "mistake"):
            return int(decided)
        if self.mistakes:
            costs = {at: each["dollars"] or each["cost"] for at, each in self.mistakes.items()}
            return int(max(costs, key=costs.__getitem__))
        return 0 if self._review["finding"] == "won" else self.end

    def better(self, moment: int) -> list[Body]:
        if moment in self.mistakes:
            return list(self.mistakes[moment]["better"])
        return self._review["better"] if moment == self._review["last_winnable"] else []

    def headline(self) -> str:
        review, last = self._review, self._review["last_winnable"]
        said = [t(f"review.{review['finding']}", number=(last or 0) + 1)]
        if review["blame"]:
            said.append(t(f"review.blame.{review['blame']}"))
        if review["finding"] == "undecided":
            known = (
                "deal-undecided" if last is None else "winnable-until" if last else "deal-winnable"
            )
            said.append(t(f"review.{known}", number=last))
            if self._lost_by <= self.end:
                said.append(t("review.lost-by", number=self._lost_by))
        return " ".join(said)

    def figures(self) -> str:
        review = self._review
        accuracy, luck, coach_wins = review["accuracy"], review["luck"] or 0, review["coach_wins"]
        in_dollars = review["dollars"] is not None
        sign = "+" * (round(luck * (1 if in_dollars else 100)) > 0)
        figures = {
            "accuracy": words.NOTHING if accuracy is None else f"{accuracy:.0%}",
            "mistakes": len(self.mistakes),
            "luck": sign + _amount(luck, luck if in_dollars else None),
        }
        if coach_wins is not None:
            figures["coach"] = t(f"review.coach.{'wins' if coach_wins else 'loses'}")
        return " · ".join(f"{t(f'review.{name}')} {value}" for name, value in figures.items())

    def payouts(self) -> str:
        best, left = self._review["best_payout"], self._review["payout_left"]
        if not (best and left):
            return ""
        deal = t(f"review.payout{_unless_proved(best)}", score=words.money(best["score"]))
        return f"{deal} {t('review.end')}: {payout_text(left)}"

    def moment_name(self, moment: int) -> str:
        review = self._review
        said = [t("review.end") if moment == self.end else t("review.before", number=moment + 1)]
        if moment < len(review["chances"]):
            chance = _percent(review["chances"][moment])
            if review["dollars"]:
                chance += f" · {words.money(round(review['dollars'][moment]))}"
            said.append(t("review.chance", chance=chance))
        return " · ".join([*said, t(f"review.is.{review['verdicts'][moment]}")])

    def story(self, moment: int, finished: bool) -> list[str]:
        said = [knot_text(self._review)] if finished and moment == self._knot_at else []
        steps, better = self._review["steps"][moment : moment + 1], self.better(moment)
        played, instead = steps and line_text(steps), better and line_text(better)
        if better and (mistake := self.mistakes.get(moment)):
            return [
                *said,
                t("review.mistake", line=played, loss=_amount(mistake["cost"], mistake["dollars"])),
                coach.reason_text(Reason(**mistake["reason"]), language()),
                t("review.better", line=instead),
                *self._obstacle(moment),
            ]
        if better and moment == self._turning_point:
            said += [t("review.fatal", line=played), t("review.kept", line=instead)]
            return said + self._obstacle(moment)
        lines = {"review.played": played, "review.way-on": instead}
        return said + [t(key, line=line) for key, line in lines.items() if line]

    def _obstacle(self, moment: int) -> list[str]:
        obstacle = moment == self._turning_point and self._review["obstacle"]
        if not obstacle or obstacle == self.mistakes.get(moment, {}).get("reason"):
            return []
        return [t("review.obstacle", reason=coach.reason_text(Reason(**obstacle), language()))]


def _amount(chance: float, dollars: float | None) -> str:
    if dollars is not None:
        return words.money(round(dollars))
    return t("coach.points", count=round(100 * chance))


def _percent(chance: float) -> str:
    """An estimate must not pass for a proof."""
    rounded = round(100 * chance)
    return "<1%" if rounded < 1 else ">99%" if rounded > 99 and chance < 1 else f"{rounded}%"

"""Choosing the next deal: any, one from a graded list, or one that the thinker has found."""

import secrets
from typing import NamedTuple

from klondike.coach.deals import GRADES, random_number
from klondike.coach.graded import graded_deals
from klondike.engine.errors import KlondikeError
from klondike.engine.rules import Rules
from klondike.session.thinking import Job, NotYetError, Thinker

_DEALS_AHEAD = 3


class ChosenDeal(NamedTuple):
    number: int
    label: str | None = None


def random_deal() -> ChosenDeal:
    return ChosenDeal(random_number())


def listed_deal(rules: Rules, kind: str, played: set[int]) -> ChosenDeal:
    """None comes again until its list is used up. Without a list it is any deal."""
    if not (listed := graded_deals(rules, kind)):
        return random_deal()
    return ChosenDeal(secrets.choice(list(set(listed) - played) or listed), kind)


class Dealer:
    """`kind` is the value of the `deals` option."""

    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self._order: tuple[Rules, str] | None = None
        self._ahead: list[Job] = []

    def choose(self, rules: Rules, kind: str, played: set[int]) -> ChosenDeal:
        """New Game may not hold up the moves, so this raises `NotYetError` rather than wait."""
        if (job := self.next_job(rules, kind)) is None:
            return listed_deal(rules, kind, played)
        if job.status != "done" or not job.answer:
            raise NotYetError("no winnable deal has been found yet", job)
        self._ahead.remove(job)
        return ChosenDeal(job.answer.number, job.answer.grade or "winnable")

    def next_job(self, rules: Rules, kind: str) -> Job | None:
        """The search for the next deal, with those for a few more queued behind it."""
        if self._order != (rules, kind):
            self._stop()
            self._order = rules, kind
        if kind == "any" or graded_deals(rules, kind):
            return None
        self._ahead = [job for job in self._ahead if job.status != "cancelled"]
        while len(self._ahead) < _DEALS_AHEAD:
            grade = kind if kind in GRADES else None
            self._ahead.append(self._thinker.submit("deal", rules, grade))
        return self._ahead[0]

    def pass_over(self, job: Job) -> None:
        """Go on from a search that found nothing, or raise why it failed."""
        self._ahead.remove(job)
        if job.status == "failed":
            self._stop()
            raise KlondikeError(job.answer)

    def _stop(self) -> None:
        for job in self._ahead:
            job.cancel()
        self._ahead = []

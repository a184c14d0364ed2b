"""Chances as they are shown for a deal of a known level, which tells more than its cards do."""

from dataclasses import replace
from typing import NamedTuple

from klondike.coach.graded import chance_at_level
from klondike.coach.review import Review
from klondike.coach.trial import Loss, rated_loss
from klondike.engine.scoring import points_after
from klondike.engine.view import View
from klondike.game import Game
from klondike.player import Chance, Option


class Level(NamedTuple):
    label: str | None
    """Of the game, as its record has it."""
    view: View

    def chance(self, blind: Chance) -> Chance:
        """Under Vegas scoring, what falls short of a win shrinks with the chance of losing."""
        win = chance_at_level(blind.win, self.label, self.view)
        if blind.dollars is None or blind.win in (win, 1):
            return Chance(win, blind.dollars)
        rules = self.view.rules
        left = len(rules.layout.pack) - sum(map(len, self.view.foundations))
        most = self.view.points + left * points_after(rules, 0, "home")
        return Chance(win, most - (most - blind.dollars) * (1 - win) / (1 - blind.win))

    def loss(self, before: Chance, blind: Loss) -> Loss:
        dollars = None if before.dollars is None else before.dollars - (blind.dollars or 0)
        after = Chance(max(before.win - blind.cost, 0), dollars)
        return rated_loss(self.chance(before), self.chance(after))

    def plan(self, blind: Option) -> Option:
        win, dollars = self.chance(Chance(blind.chance, blind.dollars))
        return blind._replace(chance=win, dollars=dollars)


def review_at_level(review: Review, game: Game, label: str | None) -> Review:
    if not label or not review.chances:
        return review
    levels = [Level(label, view) for view in game.views]
    blind = list(map(Chance, review.chances, review.dollars or [None] * len(review.chances)))
    shown = list(map(Level.chance, levels, blind))
    mistakes = []
    for mistake in review.mistakes:
        moment = mistake.move - 1
        cost, dollars = levels[moment].loss(blind[moment], Loss(mistake.cost, mistake.dollars))
        mistakes.append(mistake._replace(cost=cost, dollars=dollars))
    # The luck was reckoned from the blind chances, and would not add up with these.
    return replace(
        review,
        chances=tuple(each.win for each in shown),
        dollars=review.dollars and tuple(each.dollars or 0 for each in shown),
        mistakes=tuple(mistakes),
        luck=review.luck and 0.0,
    )

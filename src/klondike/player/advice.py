"""A plan as a person is told it: what to do, what for, and its chance."""

from dataclasses import dataclass, field
from typing import NamedTuple

from klondike.engine.cards import Pile
from klondike.player.instructions import Instruction, instructions
from klondike.player.memory import Plan
from klondike.player.purposes import Purpose, purpose_of
from klondike.player.wording import next_words, plan_words


class Chance(NamedTuple):
    win: float
    """How often the coach wins from here, from 0 to 1."""
    dollars: float | None
    """Under Vegas scoring, the game's expected result at its end."""


class Option(NamedTuple):
    """A plan. Its moves end with the next new card, so they are legal whatever is unseen."""

    moves: tuple[str, ...]
    steps: tuple[Instruction, ...]
    purpose: str
    """Of the first step. With `cards` it makes a `Purpose`."""
    cards: Pile
    chance: float
    dollars: float | None

    @property
    def words(self) -> str:
        """An English sentence."""
        return plan_words(self.steps, Purpose(self.purpose, self.cards))["en"]


@dataclass(frozen=True)
class Hint:
    """One move and why. `reason_key` and `cards` let a caller word the reason itself."""

    move: str
    plan: Option = field(repr=False)
    """The plan that the move begins."""

    @property
    def reason_key(self) -> str:
        return self.plan.purpose

    @property
    def cards(self) -> Pile:
        return self.plan.cards

    @property
    def reason(self) -> str:
        """An English sentence: the next thing to do, and what for."""
        return next_words(self.plan.steps[0], Purpose(self.reason_key, self.cards))["en"]


def as_option(plan: Plan, chance: Chance) -> Option:
    steps = instructions(plan.moves, plan.views)
    return Option(plan.moves, steps, *purpose_of(steps, plan.views), *chance)


def as_hint(plan: Plan, chance: Chance) -> Hint:
    return Hint(plan.moves[0], as_option(plan, chance))

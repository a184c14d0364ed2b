"""The coach's answers about one position, in words."""

from collections.abc import Sequence
from typing import Any, Literal

from klondike.coach.comparison import Comparison
from klondike.coach.payout import Payout
from klondike.coach.trial import Loss
from klondike.engine.cards import Pile
from klondike.engine.position import Position
from klondike.player.instructions import instructions_on
from klondike.player.wording import Words, joined, line_words, money, prospect, sign, words

Tone = Literal["good", "bad"]


def paragraph(said: Words, tone: Tone | None = None) -> dict[str, Any]:
    """With a tone it speaks of the green or the red arrow on the cards."""
    return {"words": said, "tone": tone}


def moves_words(table: Position, moves: Sequence[str]) -> Words:
    return line_words(instructions_on(table, moves))


def loss_words(loss: Loss) -> Words:
    if loss.dollars is not None:
        return words("coach.loss-vegas", dollars=money(loss.dollars))
    return words("coach.loss", count=round(100 * loss.cost))


def knot_words(knot: Pile) -> Words:
    return words("coach.knot", cards=joined(map(sign, knot)))


def payout_words(payout: Payout) -> Words:
    key = f"coach.payout.{'more' if payout.dollars else 'none'}{'' if payout.proved else '-found'}"
    return words(key, dollars=money(payout.dollars), score=money(payout.score))


def comparison_story(
    table: Position, idea: Sequence[str], found: Comparison
) -> list[dict[str, Any]]:
    line, chance = moves_words(table, idea), prospect(*found.chance)
    tone: Tone = "bad" if found.grade == "worse" else "good"
    grade = words(f"coach.why-not.{found.grade}", loss=loss_words(found.loss))
    return [
        paragraph(words("coach.why-not.idea", line=line, chance=chance), tone),
        paragraph(joined([grade, found.reason and found.reason.words])),
    ]

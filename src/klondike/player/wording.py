"""Moves, plans and figures in words. Each sentence is made in every language at once."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import TypeAlias

from klondike.engine.cards import JOKERS, UNKNOWN, Card, pretty
from klondike.engine.notation import DRAW_ONE, is_foundation
from klondike.player.instructions import HOME, SPACE, Instruction
from klondike.player.purposes import Purpose
from klondike.texts import text

Words: TypeAlias = dict[str, str]
"""One sentence, or a part of one, by language."""

_LANGUAGES = ("en", "ko")
_MOST_TOLD = 3


def words(key: str, **values: Words | str | float) -> Words:
    def said(language: str) -> str:
        own = {name: v[language] if isinstance(v, dict) else v for name, v in values.items()}
        return text(key, language, **own)

    return {language: said(language) for language in _LANGUAGES}


def sentence(key: str, cards: Sequence[Card] = (), **values: Words | str | float) -> Words:
    """With a capital. The text calls the cards `{first}`, `{second}` and `{third}`."""
    named = dict(zip(("first", "second", "third"), map(sign, cards), strict=False))
    told = words(key, **named, **values)
    return {language: said[0].upper() + said[1:] for language, said in told.items()}


def joined(parts: Iterable[Words | None], separator: str = " ") -> Words:
    given = [part for part in parts if part]
    return {language: separator.join(part[language] for part in given) for language in _LANGUAGES}


def sign(card: Card) -> Words:
    return words(f"joker.{card[1]}") if card in JOKERS else dict.fromkeys(_LANGUAGES, pretty(card))


def percent(chance: float) -> str:
    """An estimate must not pass for a proof."""
    rounded = round(100 * chance)
    return "<1%" if rounded < 1 else ">99%" if rounded > 99 and chance < 1 else f"{rounded}%"


def money(dollars: float) -> str:
    whole = round(dollars)
    return f"{'−' if whole < 0 else ''}${abs(whole):,}"


def prospect(chance: float, dollars: float | None) -> Words:
    if dollars is None:
        return words("coach.prospect", chance=percent(chance))
    return words("coach.prospect-vegas", chance=percent(chance), score=money(dollars))


def next_words(step: Instruction, purpose: Purpose, *, real_cards: bool = False) -> Words:
    """The next thing to do and what it is for. On a screen that is one short line."""
    if real_cards:
        move = step_words(step, real_cards=True)
    elif step.draws and step.card:
        place = _place(step) if step.until else "twin"
        if step.turns_over_after == 0:
            place = "turn-over"
        return sentence(f"coach.next.{place}", (), count=step.draws, **_card_and_place(step))
    elif step.draws:
        return sentence(f"coach.next.{'turn-over-new' if step.turns_over_after == 0 else 'new'}")
    else:
        move = step_words(step)
    return sentence(f"coach.purpose.{purpose.key}", purpose.cards, move=move)


def plan_words(steps: Sequence[Instruction], purpose: Purpose) -> Words:
    """A whole plan, with what it ends in."""
    last, key = steps[-1], "win" if purpose.key == "win" else "plain"
    if last.uncovers and len(steps) <= _MOST_TOLD and key != "win":
        key = "uncover"
    return sentence(f"coach.purpose.{key}", move=line_words(steps))


def line_words(steps: Sequence[Instruction]) -> Words:
    """Such as `draw until 6♥ shows, then 6♥ on 7♣`."""
    parts = [step_words(step) for step in steps[:_MOST_TOLD]]
    line = reduce(lambda first, rest: words("coach.do.then", first=first, rest=rest), parts)
    return words("coach.do.and-so-on", line=line) if steps[_MOST_TOLD:] else line


def step_words(step: Instruction, *, real_cards: bool = False) -> Words:
    """A screen's stock turns over by itself. With real cards that is a job of its own."""
    turn = step.turns_over_after
    if real_cards and turn is not None and step.draws > turn + 1:
        rest = step._replace(moves=step.moves[turn + 1 :], turns_over_after=None)
        told = step_words(rest, real_cards=True)
        return words(f"coach.do.{'round' if turn else 'turn-over-then'}", rest=told)
    if step.card:
        move = words(f"coach.do.{_place(step)}", **_card_and_place(step))
        if step.until:
            return words("coach.do.until", card=sign(step.until), move=move)
        return words("coach.do.count-then", count=step.draws, move=move) if step.draws else move
    if not step.draws:
        return words("coach.do.trick" if step.moves[0] == DRAW_ONE else "coach.do.turn")
    # Nobody remembers which of their real cards they have named.
    if step.until == UNKNOWN and not real_cards:
        return words("coach.do.until-new")
    if step.draws == 1:
        return words("coach.do.turn-over" if turn == 0 else "coach.do.draw")
    return words("coach.do.count", count=step.draws)


def _place(step: Instruction) -> str:
    if step.onto in (HOME, SPACE):
        return step.onto
    return "back" if is_foundation(step.source) else "build"


def _card_and_place(step: Instruction) -> dict[str, Words]:
    cards = {"card": step.card, "onto": step.onto if step.onto not in (HOME, SPACE) else None}
    return {name: sign(card) for name, card in cards.items() if card}

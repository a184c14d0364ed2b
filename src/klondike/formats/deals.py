"""The one reader: from a deal or a position as it is given to something checked."""

import json
import operator
import re
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import TypeAlias

from klondike.engine.cards import UNKNOWN, Pile
from klondike.engine.errors import InvalidDealError, InvalidPositionError, on_line, quoted
from klondike.engine.position import Deal, Position, dealt
from klondike.engine.possible import check_position
from klondike.engine.rules import DEFAULT_RULES, Rules, checked_rules
from klondike.engine.shuffle import checked_number, numbered_deal
from klondike.engine.unknown import require_named
from klondike.engine.view import View
from klondike.formats.entries import Entry, entries
from klondike.formats.labels import is_remark, opens_position
from klondike.formats.packs import read_pack
from klondike.formats.positions import position_from
from klondike.formats.pysol import from_pysol, pysol_alone, pysol_number
from klondike.formats.shootme import GAME, from_shootme, shootme_game
from klondike.formats.solvitaire import from_solvitaire
from klondike.formats.tokens import CARDS, MAX_DEAL_LENGTH, check_length, plain, tidy, words_of
from klondike.formats.typed import number_in

Checked: TypeAlias = int | Pile | Position
"""A deal's number, a whole pack in dealing order, or a position. A `Position` is a tuple too."""

_SIGNED = re.compile(r"[-+−][0-9]{1,40}")
_NUMBERS = re.compile(r"[0-9]+(?:(?:[-–~ ,]|\.\.|to)+[0-9]+)+")
_LINE_END = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
_LONGEST_NUMBER = 40
"""Any more digits than this are meant as one of ShootMe's lines."""


def read_deal(deal: Deal, rules: Rules = DEFAULT_RULES) -> Checked:
    """A `Position` keeps its own rules, unless others are given."""
    checked_rules(rules)
    if isinstance(deal, str):
        return _read_text(deal, rules)
    if isinstance(deal, Position):
        position = deal if rules is DEFAULT_RULES else deal._replace(rules=rules)
        check_position(position)
        return position
    if isinstance(deal, Iterable) and not isinstance(deal, bytes | Mapping | Set | View):
        return _read_cards(list(islice(deal, MAX_DEAL_LENGTH)), rules)
    if hasattr(type(deal), "__index__") and not isinstance(deal, bool):
        return checked_number(operator.index(deal))  # type: ignore[arg-type]
    raise InvalidDealError(f"{quoted(deal)} is not a deal number, text, cards or a Position")


def read_position(deal: Deal, rules: Rules = DEFAULT_RULES) -> Position:
    """The position that is given, or the start of the deal that is."""
    return position_of(read_deal(deal, rules), rules)


def position_of(checked: Checked, rules: Rules) -> Position:
    if isinstance(checked, Position):
        return checked
    cards = numbered_deal(checked, rules.layout) if isinstance(checked, int) else checked
    return dealt(cards, rules)


def read_entry(entry: Entry, rules: Rules) -> Checked:
    """One of a file's deals or positions. A refusal names its line."""
    with on_line(entry.line):
        if isinstance(entry.content, str):
            return _read_line(entry.content, rules)
        return position_from(entry.content, rules)


def looks_like_deal(text: str) -> bool:
    """Whether the text is meant as a deal, rightly or not, rather than as the name of a file."""
    if len(text) > MAX_DEAL_LENGTH or pysol_alone(text) is not None:
        return True
    if number_in(plain(text)):
        return True
    text = tidy(text).strip()
    if text.startswith("{") or any(form.fullmatch(text) for form in (_SIGNED, _NUMBERS, GAME)):
        return True
    words = words_of(text)
    is_mostly_cards = sum(len(word) <= len("10H") for word in words) > len(words) / 2 > 0.5
    return is_mostly_cards or _is_laid_out(_LINE_END.split(text))


def _read_text(text: str, rules: Rules) -> Checked:
    check_length(len(text))
    if (number := pysol_alone(text)) is not None:
        return read_pack(from_pysol(number), rules)
    # A shell leaves `\n` as it was typed.
    lines = _LINE_END.split(text if "{" in text else text.replace("\\n", "\n"))
    tidied = "\n".join(map(tidy, lines)).strip()
    # Only here may the cards of one deal run over several lines.
    if tidied.startswith("{") or (tidied and not _is_laid_out(tidied.splitlines())):
        return _read_line(number_in(plain(text)) or tidied, rules)
    found = list(islice(entries(lines, rules), 2))
    if not found:
        raise InvalidDealError("the deal is empty")
    read = read_entry(found[0], rules)
    for other in found[1:]:
        with on_line(other.line):
            raise InvalidDealError("another deal or position starts here: give one at a time")
    return read


def _is_laid_out(lines: list[str]) -> bool:
    """It has names of piles or a title, or its first lines grow by a card each, as columns do."""
    sizes = [size for line in lines if (size := len(words_of(line)))]
    has_title = len(sizes) > 1 and any(map(is_remark, lines))
    return sizes[:5] == [1, 2, 3, 4, 5] or has_title or any(map(opens_position, lines))


def _read_line(text: str, rules: Rules) -> Checked:
    if text.startswith("{"):
        return _read_json(text, rules)
    words = words_of(text)
    if words and CARDS.issuperset(words):
        return _read_cards(words, rules)
    text = text.strip(" \t,;\"'")
    if (number := pysol_number(text)) is not None:
        words = from_pysol(number)
    elif game := GAME.fullmatch(text):
        words = shootme_game(game[1], game[2])
    elif digits := text if _SIGNED.fullmatch(text) else number_in(text):
        if len(digits) <= _LONGEST_NUMBER:
            return checked_number(int(digits.replace("−", "-")))
        words = from_shootme(digits)
    elif _NUMBERS.fullmatch(text):
        raise InvalidDealError(f"{quoted(text)} is more than one number: write one deal a line")
    elif not words:
        raise InvalidDealError("the deal is empty")
    elif is_remark(text):
        message = f"{quoted(text)} is no deal (cards look like AS or 10h, and # starts a comment)"
        raise InvalidPositionError(message, "unreadable", card=quoted(words[0])[1:-1])
    return _read_cards(words, rules)


def _read_cards(words: list[str], rules: Rules) -> Pile | Position:
    """With unknown cards, a deal is a position, whose named stock cards have been seen."""
    cards = read_pack(words, rules)
    if UNKNOWN not in cards:
        return cards
    position = dealt(cards, rules).with_unseen(())
    require_named(position)
    return position


def _read_json(text: str, rules: Rules) -> Checked:
    """One of Solvitaire's, or a line that `klondike deal` or `replay` printed with `--json`."""
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno} of the deal"
        raise InvalidDealError(f"not valid JSON at {place}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InvalidDealError("this JSON is not a deal") from None
    if isinstance(document.get("position"), str):
        return _read_text(document["position"].replace("\n", " ").lstrip("{ "), rules)
    if isinstance(document.get("cards"), str):
        return _read_cards(words_of(document["cards"]), rules)
    read = from_solvitaire(document, rules)
    return read if isinstance(read, Position) else _read_cards(read, rules)

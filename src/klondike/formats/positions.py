"""Reading a position that is written one pile a line."""

import re
from collections.abc import Iterator

from klondike.engine.cards import SUITS, UNKNOWN, Card
from klondike.engine.errors import InvalidPositionError, on_line, quoted
from klondike.engine.notation import (
    COLUMN_NAMES,
    FOUNDATION_NAMES,
    STOCK,
    WASTE,
    pile_in_words,
    pile_index,
)
from klondike.engine.position import Position
from klondike.engine.rules import VARIANTS, Rules
from klondike.formats.diagrams import in_our_form
from klondike.formats.foundations import NO_CARD
from klondike.formats.labels import NOTHING, REMARK, Line
from klondike.formats.piles import HOME, Piles, Placed, assemble
from klondike.formats.tokens import BAR, MARKS, OPENING, read_card, tokens, words_of

_NUMBERS = ("pass", "fan", "score")
_LIST = re.compile(r"\[([^\[\]]*)\]\.?")
_REPEATED = re.compile(r"\?{1,3} ?[x×*] ?([0-9]{1,3})", re.IGNORECASE)
_COUNT = re.compile(r"([0-9]{1,3}) ?(?:cards?|장)?\.?", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,12}")
_MOST_CARDS = max(len(variant.pack) for variant in VARIANTS.values())


def position_from(lines: list[Line], rules: Rules) -> Position:
    lines = in_our_form(lines, rules.layout.columns) or lines
    lines = _unwrapped(lines, rules.layout.columns)
    columns = [line for line in lines if line.is_column]
    piles = Piles(numbered=all(line.label for line in columns))
    place = 0
    for line in lines:
        if line.is_column:
            place = int(line.label or place + 1)
        with on_line(line.number):
            name = _column(place, rules) if line.is_column else _other(line.label, piles, rules)
            if name in piles.lines:
                message = f"{_in_words(name)} is given twice, first on line {piles.lines[name]}"
                raise InvalidPositionError(message, "twice", name)
            piles.lines[name] = line.number
            _read_pile(name, line.text, piles)
    if not piles.numbered and place < rules.layout.columns:
        with on_line(lines[-1].number):
            raise InvalidPositionError(
                f"{rules.variant} has {rules.layout.columns} columns, and it is ambiguous which "
                f"{len(columns)} these are: number them, or write - for an empty one",
                "ambiguous-columns",
            )
    return assemble(piles, rules)


def _unwrapped(lines: list[Line], width: int) -> list[Line]:
    """A long pile may run on to the next line, where that cannot be the first column."""
    is_numbered = any(line.label == COLUMN_NAMES[0] for line in lines)
    spare = sum(line.is_column for line in lines) - width
    joined: list[Line] = []
    for line in lines:
        runs_on = not line.label and joined and joined[-1].label in (STOCK, WASTE, HOME)
        if runs_on and (is_numbered or spare > 0):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {line.text}".strip())
            spare -= 1
        else:
            joined.append(line)
    return joined


def _column(place: int, rules: Rules) -> str:
    if not 1 <= place <= rules.layout.columns:
        raise InvalidPositionError(
            f"{rules.variant} has columns 1 to {rules.layout.columns}, and no column {place}: "
            "is the variant right, and does the stock's line begin with stock:?",
            "no-such-pile",
        )
    return COLUMN_NAMES[place - 1]


def _other(label: str, piles: Piles, rules: Rules) -> str:
    foundations = dict(zip(FOUNDATION_NAMES, rules.layout.foundations, strict=False))
    if label in (STOCK, WASTE, HOME, REMARK, *_NUMBERS, *foundations):
        return label
    if names := [name for name, suit in foundations.items() if suit == label]:
        return next((name for name in names if name not in piles.lines), names[0])
    kind = "of that suit" if label in SUITS else label
    raise InvalidPositionError(f"{rules.variant} has no foundation {kind}", "no-such-pile")


def _in_words(name: str) -> str:
    return f"{name}:" if name in (HOME, REMARK, *_NUMBERS) else pile_in_words(name)


def _read_pile(name: str, text: str, piles: Piles) -> None:
    if name in _NUMBERS:
        number = "".join(words_of(text.replace("−", "-").replace("$", ""))).rstrip(".")
        if not _WHOLE_NUMBER.fullmatch(number):
            message = f"{name}: takes a whole number, not {quoted(text)}"
            raise InvalidPositionError(message, name)
        piles.numbers[name] = int(number)
    elif name == HOME:
        piles.tops = [NO_CARD if NOTHING.fullmatch(w) else read_card(w) for w in words_of(text)]
    elif name == STOCK:
        count = _COUNT.fullmatch(text)
        piles.stock = list(_placed(f"??x{count[1]}" if count else text))
    elif name == WASTE:
        piles.waste = _cards(text)
    elif name in COLUMN_NAMES:
        piles.columns[pile_index(name)] = list(_placed(text))
    elif name in FOUNDATION_NAMES and (cards := _cards(text)):
        piles.foundations[pile_index(name)] = tuple(cards)


def _cards(text: str) -> list[Card]:
    return [card for card, _ in _placed(text)]


def _placed(text: str) -> Iterator[Placed]:
    """Face-down cards are in brackets, singly or together, or before a bar."""
    if whole := _LIST.fullmatch(text):
        text = whole[1]
    if sum(map(int, _REPEATED.findall(text))) > _MOST_CARDS:
        raise InvalidPositionError("these are more cards than any pack has", "too-many")
    found = tokens(_REPEATED.sub(lambda times: f" {UNKNOWN} " * int(times[1]), text))
    face_down = BAR in found
    for token in found:
        if token in MARKS:
            face_down = token in OPENING
        elif not NOTHING.fullmatch(token):
            yield Placed(read_card(token), face_down)
    if face_down:
        raise InvalidPositionError("a bracket is not closed", "bracket")

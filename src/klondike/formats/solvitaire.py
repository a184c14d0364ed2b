"""Solvitaire's JSON. Face-down cards are in lower case, and the stock is drawn from its end."""

from typing import Any

from klondike.engine.building import is_run
from klondike.engine.cards import JOKERS, UNKNOWN, Card, Pile
from klondike.engine.errors import InvalidDealError, quoted
from klondike.engine.position import Position, row_by_row
from klondike.engine.rules import Rules
from klondike.formats.piles import Piles, Placed, assemble
from klondike.formats.tokens import read_card

_FIELDS = ("tableau piles", "stock", "waste", "foundations")
_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}
_MASKED = "##"


def from_solvitaire(document: dict[str, Any], rules: Rules) -> list[str] | Position:
    """A fresh deal as its unchecked words in dealing order, or a game in progress."""
    if "tableau piles" not in document or "stock" not in document:
        raise InvalidDealError('a Solvitaire deal needs "tableau piles" and "stock"')
    for name, content in document.items():
        if name not in _FIELDS and not _holds_nothing(content):
            raise InvalidDealError(f"{quoted(name)} is not empty, and Klondike has no such pile")
    if not isinstance(document["tableau piles"], list):
        raise InvalidDealError('"tableau piles" must be a list of piles')
    columns = [_words(pile) for pile in document["tableau piles"]]
    if len(columns) != rules.layout.columns:
        raise InvalidDealError(
            f'"tableau piles" must be {rules.layout.columns} piles in {rules.variant}, '
            f"not {len(columns)}"
        )
    stock = [_respelt(word) for word in _words(document["stock"])[::-1]]
    waste, home = document.get("waste"), document.get("foundations")
    if _holds_nothing(waste) and _holds_nothing(home) and _are_fresh(columns, rules):
        # Solvitaire prints its piles longest first, though its samples have them shortest first.
        return [*map(_respelt, row_by_row(sorted(columns, key=len))), *stock]
    piles = Piles(
        stock=[Placed(read_card(word), face_down=True) for word in stock],
        waste=[] if _holds_nothing(waste) else _cards(waste),
        sent_home=[] if _holds_nothing(home) else _sent_home(home),
        columns={index: list(map(_placed, words)) for index, words in enumerate(columns)},
    )
    return assemble(piles, rules)


def to_solvitaire(position: Position) -> dict[str, Any]:
    def spelt(cards: Pile) -> list[str]:
        if any(card in JOKERS for card in cards):
            raise InvalidDealError("Solvitaire has no jokers")
        return [card.replace("T", "10").replace(UNKNOWN, _MASKED) for card in cards]

    piles = [
        [card.lower() for card in spelt(down)] + spelt(up)
        for down, up in zip(position.hidden, position.columns, strict=True)
    ]
    later = {"waste": spelt(position.waste), "foundations": spelt(sum(position.foundations, ()))}
    document = {"tableau piles": piles, "stock": spelt(position.stock[::-1])}
    return document | {name: cards for name, cards in later.items() if cards}


def _are_fresh(columns: list[list[str]], rules: Rules) -> bool:
    """Moves can leave the piles with the sizes of a deal, but then one of them shows a run."""
    if sorted(map(len, columns)) != list(range(1, len(columns) + 1)):
        return False
    face_up = [tuple(_cards([word for word in words if word.isupper()])) for words in columns]
    has_run = any(len(cards) > 1 for cards in face_up)
    return not (has_run and all(is_run(up, rules.layout) for up in face_up))


def _sent_home(foundations: object) -> list[Card]:
    """It reads one list of cards, and prints a list for each foundation."""
    if not isinstance(foundations, list):
        raise InvalidDealError('"foundations" must be a list')
    piles = ([each] if each and isinstance(each, str) else each for each in foundations)
    return [card for pile in piles for card in _cards(pile)]


def _holds_nothing(content: object) -> bool:
    return not (any(content) if isinstance(content, list) else content)


def _words(pile: object) -> list[str]:
    if pile == "":
        return []
    if not isinstance(pile, list) or not all(isinstance(card, str) for card in pile):
        raise InvalidDealError(f"{quoted(pile)} is not a list of cards")
    return pile


def _cards(pile: object) -> list[Card]:
    return [read_card(_respelt(word)) for word in _words(pile)]


def _placed(word: str) -> Placed:
    return Placed(read_card(_respelt(word)), face_down=word[-1:].islower())


def _respelt(word: str) -> str:
    return _NUMBERED_RANKS.get(word[:-1], word[:-1]) + word[-1:]

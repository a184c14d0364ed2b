"""The one tokeniser: from text as people type it to cards, marks and other words."""

import re
import unicodedata

from klondike.engine.cards import RANK, UNKNOWN, Card
from klondike.engine.errors import InvalidDealError, InvalidPositionError, quoted

MAX_DEAL_LENGTH = 10_000
"""The most characters in a deal, a position or a line of a file. Two packs take about 400."""

CARDS = frozenset({*RANK, UNKNOWN})
OPENING, CLOSING, BAR = ("(", "<", "["), (")", ">", "]"), "|"
MARKS = (*OPENING, *CLOSING, BAR)

_SUITS = {
    "C": "♣ ♧ clubs club 클로버 클로바 클럽",
    "D": "♦ ♢ ◆ ◇ diamonds diamond 다이아몬드 다이아",
    "H": "♥ ♡ ❤ hearts heart 하트",
    "S": "♠ ♤ spades spade 스페이드",
}
_RANKS = {digit: unicodedata.name(digit).removeprefix("DIGIT ").lower() for digit in "23456789"}
_RANKS |= {"A": "ace 에이스", "T": "10 ten", "J": "jack 잭", "Q": "queen 퀸", "K": "king 킹"}
_LETTERS = {
    spelling: letter
    for letter, spellings in (_SUITS | _RANKS).items()
    for spelling in (letter.lower(), *spellings.split())
}
_SUIT, _RANK = (
    "|".join(sorted((each for each in _LETTERS if _LETTERS[each] in kind), key=len, reverse=True))
    for kind in (_SUITS, _RANKS)
)
_PIECE = re.compile("|".join(sorted(_LETTERS, key=len, reverse=True)))
_CARD = re.compile(
    rf"(?:{_RANK})(?: of)? ?(?:{_SUIT})|(?:{_SUIT}) ?(?:{_RANK})|x[rb]|\?\?\?(?!\?)|\?\??"
)
_IN_WORD = r"""[^\s,;:"'“”‘’()<>\[\]|]"""
_TOKEN = re.compile(
    rf"(?P<cards>(?:{_CARD.pattern})++)(?!\w)[.。/·]*|[()<>\[\]|]|{_IN_WORD}+", re.IGNORECASE
)
# Emoji selectors, zero-width marks, Markdown and a stray BOM or DOS end-of-file come with a paste.
_NOISE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u2060\ufeff\x1a]|\\*\\*|^```\\w*|`", re.MULTILINE)
_BULLETS = re.compile(r"^[ \t]*(?:> ?|[-–+*•·] (?=.*\S))+", re.MULTILINE)
_SOLVITAIRES_UNKNOWN = re.compile(r'(?<=[\t"])##(?=[\t"]|$)|##(?=\t)')
BEFORE_A_NUMBER = r"""[\s,;"']*(?P<named>(?:(?:deal|game|no\.?|number|딜|게임|번호) ?)*#?) ?"""
# `#42` is a deal, as the page writes it. A rule across the page, or a `sep=`, is a comment too.
_COMMENT = re.compile(
    rf"^({BEFORE_A_NUMBER}(?:(?<=#)[0-9]++(?!-)(?:[ ,;]+#(?=[0-9]))?)+)"
    r"|#.*|^sep=.|^\s*(?:[=*~─━]{3,}|[-_]{4,})\s*$",
    re.MULTILINE | re.IGNORECASE,
)


def check_length(length: int) -> None:
    if length > MAX_DEAL_LENGTH:
        raise InvalidDealError(f"too long: the limit is {MAX_DEAL_LENGTH:,} characters")


def plain(text: str) -> str:
    """The text without invisible marks, full-width forms, or `-` and `>` before its lines."""
    return _BULLETS.sub("", unicodedata.normalize("NFKC", _NOISE.sub("", text)))


def tidy(text: str) -> str:
    """Plain text without comments. It keeps its indent, which tells rows from columns."""
    return _COMMENT.sub(r"\1", _SOLVITAIRES_UNKNOWN.sub(UNKNOWN, plain(text))).rstrip()


def placed_tokens(text: str) -> list[tuple[int, str]]:
    """Each token of tidy text, after where it starts. A card has its own name, however spelt."""
    found: list[tuple[int, str]] = []
    for token in _TOKEN.finditer(text):
        cards = map(_card, _CARD.findall((token["cards"] or "").casefold()))
        found += [(token.start(), each) for each in list(cards) or [token[0]]]
    return found


def tokens(text: str) -> list[str]:
    if CARDS.issuperset(clean := text.split()):
        return clean
    return [token for _, token in placed_tokens(text)]


def words_of(text: str) -> list[str]:
    """The tokens but for brackets and bars."""
    return [token for token in tokens(text) if token not in MARKS]


def read_card(word: object, place: str = "") -> Card:
    if isinstance(word, str) and len(found := tokens(word)) == 1 and found[0] in CARDS:
        return found[0]
    shown = quoted(word)
    is_undecoded = "\N{REPLACEMENT CHARACTER}" in shown
    advice = "save the file as UTF-8" if is_undecoded else "cards look like AS, 10h or Q♦"
    message = f"{f'{place}, {shown},' if place else shown} is unreadable ({advice})"
    raise InvalidPositionError(message, "unreadable", card=shown[1:-1])


def _card(spelt: str) -> Card:
    letters = "".join(_LETTERS[piece] for piece in _PIECE.findall(spelt))
    spellings = (letters, letters[::-1], spelt.upper())
    return next((card for card in spellings if card in CARDS), UNKNOWN)

"""The lines of a position, and the names that people give its piles."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from klondike.engine.notation import STOCK, WASTE
from klondike.formats.piles import HOME
from klondike.formats.tokens import CARDS, words_of

TOP_FIRST = "nolat"
"""KSolve's name for the stock when each column is written from its top card."""
REMARK = "remark"
DRAW_COUNT = "drawcount"
"""The last line of sigoden's layout."""
SOLVITAIRE, MINIMAL, TALON_ROWS = "solvitaire", "minimal", "talon rows"
BOARDS = (SOLVITAIRE, MINIMAL)
"""The first lines of the boards that Solvitaire and MinimalKlondike print."""
_HEADINGS = {
    "--- Foundations": SOLVITAIRE,
    "--- Tableau Piles": REMARK,
    "--- Stock | Waste": TALON_ROWS,
    "A B C D E": MINIMAL,
    "F G H I J K L": REMARK,
}

# The Korean names are the page's own, which follow Windows, and those in common use.
_NAMES = {
    STOCK: "stock(?: pile)?|talon|deck|draw pile|덱|스톡|스탁|(?:카드 ?)?더미|뽑을 ?카드",
    TOP_FIRST: "nolat|nalot",
    WASTE: "(?:waste|discards?)(?: pile)?|w|웨이스트|(?:뽑은|버린) ?(?:카드)? ?(?:더미)?",
    HOME: "home|foundations?|홈|파운데이션|짝패(?: ?스택)?|(?:완성|기초|기반)(?: ?더미)?",
    "pass": "pass|패스|회차|바퀴",
    "fan": "fan",
    DRAW_COUNT: DRAW_COUNT,
    "score": "score|점수",
    "C": "clubs|클로버|클럽",
    "D": "diamonds|다이아몬드|다이아",
    "H": "hearts|하트",
    "S": "spades|스페이드",
    REMARK: "tableau|columns|piles|minimum moves(?: needed)?",
}
_COLUMN_WORD = r"(?:column|col\.?|tableau|pile|줄 ?스택|줄|열|칼럼|컬럼)"
_FOUNDATION_WORD = r"(?:foundation ?f?|f|짝패(?: ?스택)?)"
_LABEL = "|".join(
    [
        rf"{_FOUNDATION_WORD} ?(?P<foundation>[0-9])",
        rf"(?:{_COLUMN_WORD} ?)?(?P<column>[0-9]{{1,2}})(?: ?(?:번째|번))?(?: ?(?:열|줄))?",
        *(f"(?P<{label}>{names})" for label, names in _NAMES.items()),
    ]
)
_SIZE = r"\([0-9]+ ?(?:cards?|장)?\) ?"
_WITH_COLON = re.compile(rf"(?<![^ ,;/|\"'])(?:{_LABEL}) ?(?:{_SIZE})?(?::|=(?!=))", re.IGNORECASE)
# A spreadsheet's first cell, or a list's `1.`. Only at the start of a line.
_WITHOUT_COLON = re.compile(rf"[ ,;\"']*(?:{_LABEL})(?:[.)]|(?![^ ,;\"']))", re.IGNORECASE)
NOTHING = re.compile(r"[-–—_.]+|empty|none|없음|비어|있음|비었음|빈칸", re.IGNORECASE)
"""What people write for an empty pile."""
_WORD = re.compile(r"[^\W\d_]{3}|[^\W\x00-\x7f]|[0-9][-/.] ?[0-9]+[-/.] ?[0-9]")
"""Three letters, any letter that is not English, or a date."""
_EDGES = " ,;/\"'"


class Line(NamedTuple):
    number: int
    text: str
    label: str = ""
    """A pile's name in a move, a suit, or one of the names above. Empty if it has none."""

    @property
    def is_column(self) -> bool:
        return self.label.isdigit() or not self.label


def labelled(number: int, text: str) -> Iterator[Line]:
    """The piles on one line of tidy text: several, where a position has lost its line ends."""
    raw, text = text, " ".join(text.split())
    if heading := _HEADINGS.get(text.rstrip("- ")):
        yield Line(number, "", heading)
        return
    labels = list(_WITH_COLON.finditer(text))
    # Neither `2 ♣ 5 ♦` nor `Home at last` begins with the name of a pile.
    found = None if labels or CARDS.issuperset(words_of(text)) else _WITHOUT_COLON.match(text)
    if found and not _is_words(re.sub("cards?", "", text[found.end() :])):
        labels = [found]
    starts = [*(found.start() for found in labels), len(text)]
    if before := text[: starts[0]].strip(_EDGES):
        yield Line(number, before if labels else raw)
    for found, end in zip(labels, starts[1:], strict=True):
        yield Line(number, text[found.end() : end].strip(_EDGES), _label(found))


def opens_position(text: str) -> bool:
    """Whether this line of tidy text can only be part of a position. `7` is a deal number."""
    return not (text.lstrip().startswith("{") or is_remark(text)) and any(
        line.label and (":" in text or not line.is_column) for line in labelled(0, text)
    )


def is_remark(text: str) -> bool:
    """A title or a note, which may speak of a card or two."""
    if not _is_words(text) or next(labelled(0, text)).label:
        return False
    is_misnamed_pile = ":" in text and set(words_of(text.rpartition(":")[2]) or [""]) <= CARDS
    return not is_misnamed_pile


def _is_words(text: str) -> bool:
    if not _WORD.search(text) or "\N{REPLACEMENT CHARACTER}" in text:
        return False
    words = [word for word in words_of(text) if not NOTHING.fullmatch(word)]
    cards = sum(word in CARDS for word in words)
    return any(map(_WORD.search, words)) and (cards < 3 or 2 * cards <= len(words))


def _label(found: re.Match[str]) -> str:
    if found["foundation"]:
        return f"f{found['foundation']}"
    return str(int(found["column"])) if found["column"] else str(found.lastgroup)

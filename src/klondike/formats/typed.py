"""Whatever is typed or pasted into Deal by number: a deal, a position, or words around a link."""

import re
from urllib.parse import parse_qsl

from klondike.formats.pysol import pysol_alone
from klondike.formats.tokens import BEFORE_A_NUMBER, check_length, plain

# A query ends at a space, a quote, or a letter that would have been escaped, such as a particle.
_QUERY = re.compile(r"(?:^(?=\w+=\w)|\?(?=\w+[=&]))([!$-;=?-~]+)", re.ASCII)
_ESCAPED_AMPERSAND = re.compile(r"&(?:amp;|#38;|#x26;)+", re.IGNORECASE)
_SENTENCE_MARKS = ".,;!?)]}'*_~"
# It does not begin a date.
NUMBER = re.compile(
    BEFORE_A_NUMBER + r"(?P<digits>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]++)(?![-/년]|\.[0-9]+\.)(?: ?번)?",
    re.IGNORECASE,
)


def fields_of(query: str) -> dict[str, str]:
    """A link's fields, also after a mail program has escaped its `&` or taken in a full stop."""
    query = _ESCAPED_AMPERSAND.sub("&", query).rstrip(".,")
    return dict(parse_qsl(query, keep_blank_values=True))


def link_in(text: str) -> str | None:
    """The query of the first link in the text that names a deal, or else of the first link."""
    check_length(len(text))
    text = _ESCAPED_AMPERSAND.sub("&", plain(text)).strip()
    queries = [found[1].rstrip(_SENTENCE_MARKS) for found in _QUERY.finditer(text)]
    with_deal = [query for query in queries if re.search("(?:^|&)deal=", query)]
    return next(iter(with_deal or queries), None)


def number_in(text: str) -> str | None:
    """The digits, if plain text is one number, perhaps as the page shows it: `Deal #1,234`."""
    found = NUMBER.match(text)
    if not found or not re.fullmatch(r"""(?:\.0?)?[\s,;"']*""", text[found.end() :]):
        return None
    may_be_two = "," in found["digits"] and not found["named"]
    return None if may_be_two else found["digits"].replace(",", "")


def deal_in(text: str) -> str:
    """The text as `read_deal` takes it. The box holds one deal, so `1,234` is one number."""
    check_length(len(text))
    number = number_in(f"deal {' '.join(plain(text).split())}")
    return number if number and pysol_alone(text) is None else text

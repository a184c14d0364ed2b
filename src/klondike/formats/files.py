"""Files of deals and positions, as an editor or a spreadsheet saved them."""

import io
import json
import re
from collections.abc import Iterator

from klondike.engine.errors import InvalidDealError
from klondike.formats.tokens import MAX_DEAL_LENGTH

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|BM....\0\0|RIFF....WEBP|....ftyp|<svg", re.S)


def lines_of(file: io.BufferedReader) -> Iterator[str]:
    """Each line as soon as it has arrived. One that is too long comes in pieces, to be refused."""
    if _PICTURE.match(file.peek(12)):
        raise InvalidDealError("this is a picture, not text: type in the cards that it shows")
    reader = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
    try:
        for line in iter(lambda: reader.readline(MAX_DEAL_LENGTH + 1), ""):
            yield line.removesuffix("\n")
    finally:
        if not reader.closed:
            reader.detach()

"""The page's texts, for the front ends that are written in Python."""

import re
from functools import cache

from klondike.page import text_table

_FIELD = re.compile(r"\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}")
_table = cache(text_table)


def text(key: str, language: str = "en", /, **values: object) -> str:
    """`{name}` stands for a value, and `{name|card|cards}` for the word that suits its number."""

    def filled(field: re.Match[str]) -> str:
        name, one, many = field.groups()
        value = values[name]
        if one is not None:
            return one if value == 1 else many
        return f"{value:,}".replace("-", "−") if isinstance(value, int) else str(value)

    return _FIELD.sub(filled, _table()[key][language])

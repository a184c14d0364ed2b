"""The page's texts, and rules, scores and times written as the page writes them."""

import locale
import os
import re
from collections.abc import Mapping
from typing import Any

from klondike.engine import codec
from klondike.engine.rules import RULES
from klondike.engine.wording import rules_in_words
from klondike.terminal.canvas import shows_symbols
from klondike.texts import text

NOTHING = "–"

_KOREAN = re.compile(r"ko(?:rean)?(?![a-z])", re.IGNORECASE)
_PLACE_IN_A_LIST = re.compile(r"^move \d+ \(.*?\) is illegal: ")
_LONGEST_QUOTE = 40
_language = "en"


def speak(setting: str) -> None:
    """Follow the `language` option. Only UTF-8 is trusted to show Korean."""
    global _language
    if setting == "auto":
        named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
        system = next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)
        setting = "ko" if _KOREAN.match(system) else "en"
    _language = setting if shows_symbols() else "en"


def language() -> str:
    return _language


def t(key: str, **values: object) -> str:
    return text(key, _language, **values)


def number(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def money(dollars: int) -> str:
    return f"{'−' if dollars < 0 else ''}${abs(dollars):,}"


def score(points: int, rules: Mapping[str, Any]) -> str:
    return money(points) if rules["scoring"] == "vegas" else number(points)


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def rules_name(fields: Mapping[str, Any]) -> str:
    """`fields` may be the settings, which hold more than the rules."""
    rules = codec.from_fields({name: fields[name] for name in RULES})
    return " · ".join(rules_in_words(rules, _language))


def refusal(body: Mapping[str, Any]) -> str:
    """The engine's reasons say more than the page's texts, but only in English."""
    if (code := body["error"]) == "stale":
        return t("terminal.stale")
    if code == "storage":
        return t("error.storage")
    if code == "link":
        return t("error.link", field=body["field"], value=body["value"][:_LONGEST_QUOTE])
    if _language == "en":
        reason = _PLACE_IN_A_LIST.sub("", body["message"])
        return f"{reason[:1].upper()}{reason[1:]}."
    if code == "deal" and body.get("reason"):
        fault = t(f"editor.fault.{body['reason']}", card=body.get("card") or "")
        return t("editor.on-line", line=body["line"], text=fault) if body.get("line") else fault
    return t(f"error.{code if code in ('illegal', 'deal') else 'invalid'}")

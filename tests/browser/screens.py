"""What every screen must be: accessible, translated, and within the window."""

import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.browser.driver import SIDEWAYS, UPRIGHT

MISFITS = Path(__file__).with_name("misfits.js").read_text("utf-8")
WORDS = """() => [...document.querySelectorAll("body *:not(script, noscript, kbd, kbd *)")]
    .filter(e => !e.closest("#loading"))
    .flatMap(e => [e.ariaLabel, ...[...e.childNodes].map(n => n.nodeType === 3 && n.data)])
    .filter(Boolean).join(" ")"""
LOANWORDS = {"English", "Ctrl", "Shift", "JSON", "klondike", "PySolFC"}
OVERFLOW = """() => [document.body, ...document.querySelectorAll("dialog, .dialog-body, #status")]
    .filter(e => e.scrollWidth > e.clientWidth || e.getBoundingClientRect().bottom > innerHeight)
    .map(e => e.className || e.tagName)"""


def check(table, screen, *, axe=True):
    """`axe` takes about a second, so a screen that is seen in both languages has it once."""
    if axe:
        found = Axe().run(table.page, options={"resultTypes": ["violations"]}).response
        serious = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
        assert [(screen, v["id"], v["nodes"][0]["html"][:200]) for v in serious] == []
    assert table.page.evaluate(OVERFLOW) == [], screen
    if table.page.get_attribute("html", "lang") == "ko":
        assert set(re.findall("[A-Za-z]{4,}", table.page.evaluate(WORDS))) <= LOANWORDS, screen


def misfits(table, screen):
    """What does not fit a small phone, held either way. It is left upright."""
    found = []
    for way, size in (("sideways", SIDEWAYS), ("upright", UPRIGHT)):
        table.resize(size)
        found += [f"{screen}, {way}, {fault}" for fault in table.page.evaluate(MISFITS)]
    return found

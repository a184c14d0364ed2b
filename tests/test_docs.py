"""The examples run, the API page is complete, and links lead somewhere."""

import re
from importlib import import_module
from pathlib import Path

import pytest

import klondike

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")]}
EXAMPLES = [
    pytest.param(code, id=f"{path.name}-{number}")
    for path, text in sorted(PAGES.items())
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs(code):
    exec(code, {})


def test_every_public_name_exists_and_is_on_the_api_page():
    for name in klondike.__all__:
        assert callable(getattr(klondike, name))
        assert re.search(rf"`{name}\b", PAGES[ROOT / "docs/research/api.md"]), name


def test_every_name_that_a_page_teaches_is_on_the_api_page_and_exists():
    api = PAGES[ROOT / "docs/research/api.md"]
    listed = {
        (module, name)
        for module, names in re.findall(r"^\| `(klondike[.\w]+)` \|([^|]*)", api, re.MULTILINE)
        for name in re.findall(r"`(\w+)`", names)
    }
    assert all(hasattr(import_module(module), name) for module, name in listed)
    text = "\n".join([*PAGES.values(), *(p.read_text("utf-8") for p in ROOT.glob("examples/*.*"))])
    taught = set(re.findall(r"`(klondike\.(?:odds|env|player|solver))\.(\w+)", text))
    for module, names in re.findall(r"from (klondike\.[.\w]+) import ([\w, ]+)", text):
        taught |= {(module, name) for name in names.split(", ")}
    assert taught - {("klondike.odds", "tally")} <= listed


def test_every_link_has_its_file_and_heading():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            page = (path.parent / target).resolve() if target else path
            assert page.exists(), (path.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
                slugs = [
                    re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
                ]
                assert anchor in slugs, (path.name, target, anchor)

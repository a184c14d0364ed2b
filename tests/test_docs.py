"""The examples run, the API page is complete, and links lead somewhere."""

import re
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

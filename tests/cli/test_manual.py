"""The manual of the commands keeps up with them."""

import re
from pathlib import Path

import pytest

from klondike.cli import COMMANDS

MANUAL = Path(__file__).parents[2] / "docs/research/commands.md"


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "site"])
def test_every_flag_is_in_the_manual(klondike, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "200")
    flags = set(re.findall(r"--[a-z][a-z-]+", klondike(command, "--help")[1]))
    assert "--variant" in flags
    assert flags <= set(re.findall(r"--[a-z][a-z-]+", MANUAL.read_text(encoding="utf-8")))

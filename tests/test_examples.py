import os
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from klondike import Rules
from klondike.odds import survey

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.slow
def test_the_notebook_runs_and_draws_cards_and_a_plot(tmp_path):
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    private = {name: str(tmp_path) for name in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR")}
    NotebookClient(notebook, timeout=600).execute(env=os.environ | private)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    kinds = [kind for output in outputs for kind in output.get("data", ())]
    assert kinds.count("image/svg+xml") + kinds.count("text/html") == 3
    assert kinds.count("image/png") == 1
    text = "".join(output.get("text", "") for output in outputs)
    assert all(part in text for part in ("╭", "win in", "of 300 won", "<lambda>, deal 0, move"))


def test_the_strategy_wins_some_games_and_gives_the_others_up():
    odds = survey(20, Rules(draw=1), player=f"{EXAMPLES / 'strategy.py'}:dig_first")
    assert odds.wins and odds.losses

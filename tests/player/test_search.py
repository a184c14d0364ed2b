"""The search's own copy of the rules, checked against the engine."""

import numpy as np
import pytest

from klondike.player.goals import network_name
from klondike.player.memory import Knowledge, shows_blank
from klondike.player.planner import plan
from klondike.player.search.encoding import encode
from klondike.player.search.features import ROWS
from klondike.player.search.lookahead import Budget, choose
from klondike.player.search.plans import Effort
from klondike.player.search.spelling import spell_out
from klondike.player.search.vectors import WIDTH
from klondike.player.search.weights import load_weights
from klondike.player.search.workspace import allocate, allocate_nodes
from tests.engine.tables import MANY_RULES, wander
from tests.player.histories import HOUSE_RULES

EVERYTHING = Effort(nodes=40, last_resort=40, optimism=30.0, stock_samples=1)


@pytest.mark.parametrize("rules", MANY_RULES + HOUSE_RULES, ids=repr)
def test_every_move_searched_is_legal_and_has_the_engines_result(rules):
    weights = load_weights(network_name(rules))
    assert weights["exact"][0].shape == (ROWS, WIDTH)
    checked = 0
    for position in [at for seed in range(3) for at in list(wander(rules, seed, 200))[::20]]:
        if any(move[0] == "t" for move in position.legal_moves):
            continue
        nodes, spaces = allocate(0)
        nodes[0] = encode(Knowledge(position.view))
        choose(nodes, allocate_nodes(), spaces, weights, Budget(EVERYTHING, EVERYTHING, 1, 0.0, 0))
        positions = [Knowledge(position.view).table]
        for node in nodes[1 : spaces["node_count"][0]]:
            before = positions[node["parent"]]
            positions.append(before.play(" ".join(spell_out(before, *node["move"].tolist()))))
            expected = encode(Knowledge(positions[-1].view))
            fields = ["home", "heights", "stood_in", "talon_size", "passes_left"]
            for field in fields + (["lengths"] if node["uncovered"] < 0 else []):
                assert np.array_equal(node[field], expected[field]), field
            checked += 1
    assert checked


def test_a_plan_ends_with_the_first_new_card():
    for position in list(wander(MANY_RULES[0], 1, 120))[::10]:
        *known_views, _ = plan(Knowledge(position.view), 0).views
        assert not any(map(shows_blank, known_views))

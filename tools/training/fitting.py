"""Fitting the logistic model of `klondike.player.calibration` by Newton's method."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from klondike.player.calibration import Coefficients, Signs, groups_of, shipped, terms_of
from klondike.player.goals import plays_for_cards
from tools.training.games import Played

Target = Callable[[Played, Signs], float]

_RIDGE, _NEW_GROUPS_RIDGE = 1000.0, 50.0
"""Hold a group's coefficients near the shipped ones, or near zero, until its games say otherwise.
They are high because the positions of one game share one result."""
_STEPS = 8


def fit_all(quick: Sequence[Played], coach: Sequence[Played]) -> dict[str, Coefficients]:
    for_cards = [
        [game for game in games if plays_for_cards(game.rules)] for games in (quick, coach)
    ]
    return {
        "win": fit(quick, coach, lambda game, _: game.won, shipped()["win"]),
        "cards": fit(for_cards[0], for_cards[1], _share_of_the_rest, shipped()["cards"]),
    }


def fit(
    quick: Sequence[Played], coach: Sequence[Played], target: Target, prior: Coefficients
) -> Coefficients:
    rows = defaultdict(list)
    for by_coach, games in ((False, quick), (True, coach)):
        for game in games:
            for signs in game.rated:
                odds, terms = terms_of(game.rules, signs)
                groups = tuple(groups_of(game.rules, signs.passes_left, by_coach))
                rows[groups].append((target(game, signs), odds, *terms))
    names = sorted({name for groups in rows for name in groups})
    cells = [([*map(names.index, groups)], np.array(table)) for groups, table in rows.items()]
    width = cells[0][1].shape[1] - 2
    ridge = np.repeat([_RIDGE if name in prior else _NEW_GROUPS_RIDGE for name in names], width)
    start = found = np.array([prior.get(name, [0.0] * width) for name in names])
    for _ in range(_STEPS):
        found = found - _newton_step(cells, found, start, ridge)
    return prior | {name: row.round(4).tolist() for name, row in zip(names, found, strict=True)}


def _newton_step(cells: list[tuple[list[int], Any]], found: Any, start: Any, ridge: Any) -> Any:
    slope, curve = ridge * (found - start).ravel(), np.diag(ridge)
    width = found.shape[1]
    for groups, table in cells:
        wanted, odds, terms = table[:, 0], table[:, 1], table[:, 2:]
        guess = 1 / (1 + np.exp(-odds - terms @ found[groups].sum(axis=0)))
        places = (np.array(groups)[:, None] * width + np.arange(width)).ravel()
        slope[places] += np.tile(terms.T @ (guess - wanted), len(groups))
        block = terms.T @ (terms * (guess * (1 - guess))[:, None])
        curve[np.ix_(places, places)] += np.tile(block, (len(groups), len(groups)))
    return np.linalg.solve(curve, slope).reshape(found.shape)


def _share_of_the_rest(game: Played, signs: Signs) -> float:
    return max(game.home - signs.home, 0) / (len(game.rules.layout.pack) - signs.home)

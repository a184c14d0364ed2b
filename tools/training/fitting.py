"""Fitting the logistic model of `klondike.player.calibration` by Newton's method."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from klondike.player.calibration import Coefficients, Signs, groups_of, terms_of
from klondike.player.goals import plays_for_cards
from tools.training.games import Played

Target = Callable[[Played, Signs], float]

_RIDGE = {"win": 2.0, "cards": 0.1}
_NARROW_RIDGE = 25.0
"""Holds a group's coefficients near zero until its games say otherwise. It is high because the
positions of one game share one result."""
_STEPS = 8


def fit_all(quick: Sequence[Played], coach: Sequence[Played]) -> dict[str, Coefficients]:
    for_cards = [
        [game for game in games if plays_for_cards(game.rules)] for games in (quick, coach)
    ]
    return {
        "win": fit(quick, coach, lambda game, _: game.won),
        "cards": fit(for_cards[0], for_cards[1], _share_of_the_rest),
    }


def fit(quick: Sequence[Played], coach: Sequence[Played], target: Target) -> Coefficients:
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
    ridge = np.repeat([_RIDGE.get(name, _NARROW_RIDGE) for name in names], width)
    found = np.zeros((len(names), width))
    for _ in range(_STEPS):
        found -= _newton_step(cells, found, ridge)
    return {name: row.round(4).tolist() for name, row in zip(names, found, strict=True)}


def _newton_step(cells: list[tuple[list[int], Any]], found: Any, ridge: Any) -> Any:
    slope, curve = ridge * found.ravel(), np.diag(ridge)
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

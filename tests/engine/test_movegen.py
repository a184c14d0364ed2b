from collections import Counter
from itertools import chain, product

import pytest

from klondike import IllegalMoveError, Position, Rules
from klondike.engine.building import is_run
from klondike.engine.notation import COLUMN_NAMES, FOUNDATION_NAMES, transfer
from klondike.engine.position import trace
from tests.engine.tables import MANY_RULES, WITH_HOUSE_RULES, name, recorded_games, wander


def accepted_moves(position):
    """Every move that `play` takes, found by trying them all."""
    columns = COLUMN_NAMES[: len(position.columns)]
    piles = ["w", *columns, *FOUNDATION_NAMES[: len(position.foundations)]]
    tried = ["d", *(f"t{column}" for column in columns)]
    tried += [transfer(*pair) for pair in product(piles, piles)]
    for source, cards in zip(columns, position.columns, strict=True):
        tried += [transfer(source, *to) for to in product(columns, range(2, len(cards) + 2))]
    for move in tried:
        try:
            position.play(move)
        except IllegalMoveError:
            continue
        yield move


@pytest.mark.parametrize("rules", MANY_RULES + WITH_HOUSE_RULES, ids=name)
def test_legal_moves_are_the_moves_that_play_accepts(rules):
    for position in list(wander(rules, 1, 300))[::10]:
        assert sorted(position.legal_moves) == sorted(accepted_moves(position))


@pytest.mark.parametrize("row", recorded_games(), ids=lambda row: name(row["rules"]))
def test_legal_moves_are_right_to_the_end_of_a_game(row):
    for position in row["positions"][:-60:-6]:
        assert sorted(position.legal_moves) == sorted(accepted_moves(position))


@pytest.mark.parametrize("rules", MANY_RULES + WITH_HOUSE_RULES, ids=name)
def test_no_card_appears_or_vanishes_and_columns_stay_runs(rules):
    pack = Counter(rules.layout.pack)
    for now in chain(*(wander(rules, seed, 200) for seed in range(3))):
        piles = (*now.hidden, *now.columns, *now.foundations, now.stock, now.waste)
        assert Counter(chain(*piles)) == pack
        assert all(is_run(column, rules.layout) for column in now.columns)
        assert bool(now.waste) <= now.fan <= min(rules.draw, len(now.waste))


@pytest.mark.parametrize("draw", range(1, 8))
def test_draws_made_together_equal_draws_made_one_by_one(draw):
    start = position = Position.deal(1, Rules(draw=draw))._replace(points=500)
    for count in range(1, 60):
        position = trace(position, "d")[0][1]
        assert start.play("d " * count) == position


def perft(position, depth):
    moves = position.legal_moves
    if depth == 1:
        return len(moves)
    return sum(perft(position.play(move), depth - 1) for move in moves)


# These counts were made with `accepted_moves`.
@pytest.mark.parametrize(
    ("variant", "deal", "depth", "lines"),
    [
        ("classic", 3, 7, 813),
        ("double", 3, 4, 1873),
        ("double-wrap", 3, 4, 6451),
        ("half", 4, 9, 10774),
        ("joker", 1, 4, 28046),
        ("joker-color", 1, 4, 2131),
    ],
)
def test_move_tree_counts(variant, deal, depth, lines):
    assert perft(Position.deal(deal, Rules(variant)), depth) == lines

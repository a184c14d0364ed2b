"""Ways to come by positions: written out, played at random, or from recorded games."""

import csv
import random
from functools import cache
from itertools import accumulate, product
from pathlib import Path

import pytest

from klondike import IllegalMoveError, Position, Rules
from klondike.engine import codec
from klondike.engine.cards import RANKS
from klondike.engine.rules import RULES, VARIANTS

DATA = Path(__file__).parent.parent / "data"

MANY_RULES = [
    Rules(variant, draw, passes, scoring, turn_by_hand=by_hand)
    for variant, (draw, passes, scoring, by_hand) in product(
        VARIANTS,
        [
            (3, None, "standard", False),
            (1, None, "standard", True),
            (3, None, "vegas", True),
            (1, 2, "none", False),
        ],
    )
]
HOUSE_RULES = [
    {name: choice.value}
    for name, rule in RULES.items()
    for choice in rule.choices
    if choice.layout and name != "variant"
]
"""Each declared rule that changes the tables, so that a new one is tested by itself."""
WITH_HOUSE_RULES = [
    Rules(variant, **rule)
    for variant in ("classic", "double", "joker-color")
    for rule in HOUSE_RULES
]


def name(rules):
    return "-".join(map(str, codec.named_fields(rules).values()))


def table(*columns, home=(), waste="", stock="", pass_number=1, points=0, **options):
    """A position from its piles, bottom first. A column is `face-down cards | face-up cards`."""
    rules = Rules(**options)
    layout = rules.layout
    columns = [*columns, *[""] * (layout.columns - len(columns))]
    home = [*home, *[""] * (len(layout.foundations) - len(home))]
    return Position(
        rules,
        hidden=tuple(tuple(column.rpartition("|")[0].split()) for column in columns),
        columns=tuple(tuple(column.rpartition("|")[2].split()) for column in columns),
        foundations=tuple(tuple(pile.split()) for pile in home),
        stock=tuple(stock.split()),
        waste=tuple(waste.split()),
        fan=min(len(waste.split()), 1),
        pass_number=pass_number,
        points=points,
    )


def refusal(position, move):
    """Why the move is illegal."""
    assert move not in position.legal_moves
    with pytest.raises(IllegalMoveError) as caught:
        position.play(move)
    return str(caught.value)


def up_to(card):
    """A foundation from its ace to this card."""
    return " ".join(rank + card[1] for rank in RANKS[: RANKS.index(card[0]) + 1])


def wander(rules, seed, length):
    """The positions of a random game that leans towards getting somewhere."""
    chance = random.Random(seed)
    position = Position.deal(seed, rules)
    for _ in range(length):
        yield position
        if not (moves := position.legal_moves):
            return
        weights = [0.1 if m[0] == "f" else 6 if "f" in m or m[0] in "wt" else 1 for m in moves]
        position = position.play(chance.choices(moves, weights)[0])


@cache
def recorded_games():
    """Won games from a separate implementation of the rules, each with its `positions`."""
    with (DATA / "games.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        row["rules"] = Rules(row["variant"], int(row["draw"]), scoring=row["scoring"])
        start = Position.deal(row["deal"], row["rules"])
        row["positions"] = list(accumulate(row["moves"].split(), Position.play, initial=start))
    return rows

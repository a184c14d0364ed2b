"""Positions for the solver's tests."""

import csv
import random

from klondike import KlondikeError, Position, Rules, solve
from klondike.engine.cards import IS_RED, JOKERS, KING, RANK, RANKS, RED_SUITS
from klondike.engine.possible import check_position
from tests.engine.tables import DATA

STOCKS = [(1, 0), (3, 0), (1, 1), (3, 3), (2, 2), (5, 0), (1, 2), (7, 1), (3, 1), (2, 0)]
HOUSE_RULES = [
    {"spaces": spaces, "take_backs": take_backs, "build": build}
    for build in ("alternate", "suit", "any")
    for take_backs in (True, False)
    for spaces in ("king", "any")
]


def known(name):
    """The positions of a file in tests/data, each with its verdict."""
    with (DATA / name).open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            rules = Rules(row["variant"], int(row["draw"]), int(row["passes"]))
            yield Position.deal(row["deal"], rules), row["verdict"]


def strayed(position, chance, moves):
    """After random moves, such as sending a card home too early or the one-card trick."""
    for _ in range(moves):
        trick = ("d1",) if position.stock and position.rules.draw > 1 else ()
        if choices := position.legal_moves + trick:
            position = position.play(chance.choice(choices))
    return position


def small_position(rules, seed, winnable=False):
    """A tight spot with so few moves that all can be tried.

    The cards out come from few suits, so they seldom fit on each other, and mostly lie in the
    worst order. Foundations stop anywhere, often near the end of a lap. Columns may be empty, and
    jokers may be at home, with or without the cards that they stand for.
    """
    chance, layout = random.Random(seed), rules.layout
    start = Position.deal(seed, rules)
    piles = [[rank + suit for rank in RANKS] * layout.laps for suit in layout.foundations]
    unfinished = chance.sample(piles, chance.randint(1 + winnable, min(3, len(piles))))
    size = chance.randint(6, 11) if winnable else chance.randint(6, 2 * layout.columns + 6)
    cards = []
    if layout.laps > 1 and not winnable and chance.random() < 0.7:
        # Both suits of a colour, or else one's cards could always stand in for the other's.
        for lagging in chance.choice([(0, 3), (1, 2), (0,), (1,)]):
            cards += [
                piles[lagging].pop() for _ in range(KING + chance.choice([-1, 0, 0, 0, 0, 1]))
            ]
    while len(cards) < size and any(unfinished):
        cards.append(chance.choice([pile for pile in unfinished if pile]).pop())
    for joker in JOKERS if layout.jokers else ():
        _place_joker(joker, cards, piles, layout, chance)

    chance.shuffle(cards)
    talon = [cards.pop() for _ in range(chance.randint(0, min(len(cards) // 2, 6)))]
    spaces = chance.choice([0, 0, 0, 1, 1, 2, 3])
    width = max(layout.columns - spaces, -(-len(cards) // layout.columns))
    if winnable:
        width = min(width, chance.randint(3, 5))
    columns = [cards[column::width] if column < width else [] for column in range(layout.columns)]
    for column in columns:
        if column and chance.random() < 0.6:
            column.sort(key=RANK.get)
        donor = chance.choice(columns)
        while len(donor) > 1 and 0 < len(column) < layout.columns and chance.random() < 0.6:
            column.insert(0, donor.pop(0))
            if donor is column:
                break
    in_waste = chance.randint(0, len(talon))
    position = start._replace(
        hidden=tuple(tuple(column[:-1]) for column in columns),
        columns=tuple(tuple(column[-1:]) for column in columns),
        foundations=tuple(map(tuple, piles)),
        stock=tuple(talon[in_waste:]),
        waste=tuple(talon[:in_waste]),
        fan=min(in_waste, 1),
        unseen=0,
        pass_number=chance.randint(1, rules.pass_limit or 1),
    )
    if not _is_possible(position):
        return small_position(rules, chance.getrandbits(32), winnable)
    return strayed(position, chance, chance.randrange(6))


def _is_possible(position):
    try:
        check_position(position)
    except KlondikeError:
        return False
    return True


def _place_joker(joker, cards, piles, layout, chance):
    homes = [
        pile
        for suit, pile in zip(layout.foundations, piles, strict=True)
        if pile and (not layout.jokers_keep_colour or (suit in RED_SUITS) == IS_RED[joker])
    ]
    if not homes or chance.random() < 0.25:
        cards.append(joker)
        return
    pile = chance.choice(homes)
    real = [place for place, card in enumerate(pile) if RANK[card]]
    places = [place for place in real if not place or RANK[pile[place - 1]]]
    if not places:
        cards.append(joker)
        return
    place = chance.choice(places[-2:] if chance.random() < 0.4 else places)
    if chance.random() < 0.5:
        cards.append(pile.pop(place))
    pile.insert(place, joker)


def barely_lost(start, seed, changes):
    """From a loss, small changes that the solver still calls lost, towards more and more to try.

    A false proof hides next to a win, and among spaces and cards that can come back.
    """
    chance, position, freedom = random.Random(seed), start, 0
    for _ in range(changes):
        if (changed := _changed(position, chance)) is not None:
            found = solve(changed, node_limit=150)
            more = min(found.nodes, 30) + 15 * changed.columns.count(())
            if found.verdict == "loss" and more >= freedom - 3:
                position, freedom = changed, more
    return position


def _changed(position, chance):
    """One card moved or two swapped, among the columns, the stock and the foundations' tops."""
    width = position.rules.layout.columns
    piles = [[*down, *up] for down, up in zip(position.hidden, position.columns, strict=True)]
    piles.append(list(position.stock))
    homes = [list(pile) for pile in position.foundations]
    source, target = chance.choice(piles + chance.sample(homes, 2)), chance.choice(piles)
    if not source:
        return None
    at_home = any(source is pile for pile in homes)
    place = -1 if at_home else chance.randrange(len(source))
    if target and not at_home and chance.random() < 0.4:
        other = chance.randrange(len(target))
        source[place], target[other] = target[other], source[place]
    else:
        card = source.pop(place)
        target.insert(chance.randint(0, len(target)), card)
    changed = position._replace(
        hidden=tuple(tuple(pile[:-1]) for pile in piles[:width]),
        columns=tuple(tuple(pile[-1:]) for pile in piles[:width]),
        foundations=tuple(map(tuple, homes)),
        stock=tuple(piles[width]),
    )
    return changed if len(changed.stock + changed.waste) <= 8 and _is_possible(changed) else None


def midgame(rules, seed):
    """Part of the way along a winning line if there is one, and then astray."""
    chance, position = random.Random(seed), Position.deal(seed, rules)
    line = solve(position, node_limit=5000).moves
    position = position.play(" ".join(line[: chance.randint(0, len(line) * 2 // 3)]))
    return strayed(position, chance, chance.randrange(12))

"""Along random games, each search lists the engine's moves, less those that it may leave out."""

import random

import pytest

from klondike import KlondikeError, Position, Rules, solve
from klondike.engine.cards import ACE, IS_RED, KING, RANK
from klondike.engine.facts import chains
from klondike.engine.layout import Building, Layout
from klondike.engine.moves import moved_cards
from klondike.engine.notation import WASTE, parse_move, pile_index
from klondike.engine.rules import VARIANTS
from klondike.engine.safety import safe_heights
from klondike.engine.talon import by_drawing
from klondike.kernels.board import FACE, FIRST_FOUNDATION, TALON
from klondike.kernels.codes import FACE_OF
from klondike.solver.budget import Budget
from klondike.solver.general.decide import Store
from klondike.solver.general.search import explore
from klondike.solver.onepack.prover import Prover
from klondike.solver.onepack.rounds import STARTING
from klondike.solver.onepack.state import BIT
from tests.solver.comparing import key_of
from tests.solver.positions import HOUSE_RULES, STOCKS, midgame

CARD_OF = {face: card for card, face in FACE_OF.items()}


def positions(variant, house_rules, count):
    for seed in range(count):
        rules = Rules(
            variant, *random.Random(seed).choice(STOCKS), **house_rules[seed % len(house_rules)]
        )
        if not (position := midgame(rules, seed)).won:
            yield position


def transfers(position):
    """Each transfer that needs only draws first: its position, its move and its first card."""
    drawn = [(at, move) for _, at in by_drawing(position) for move in at.legal_moves]
    found = [(at, move) for at, move in drawn if move.startswith(WASTE)]
    found += [(position, move) for move in position.legal_moves if move[0] not in "dw"]
    return [
        (at, move, moved_cards(at, move)[0]) for at, text in found for move in [parse_move(text)]
    ]


def pile_number(name):
    if name == WASTE:
        return TALON
    return pile_index(name) + FIRST_FOUNDATION * name.startswith("f")


def kind_of(position, pile):
    """What a target is, as far as it matters: twins are alike, and so are spaces."""
    if pile >= FIRST_FOUNDATION:
        foundation = pile - FIRST_FOUNDATION
        return position.rules.layout.foundations[foundation], position.foundations[foundation]
    return twins(position, position.columns[pile][-1]) if position.columns[pile] else "space"


def twins(position, card):
    return (RANK[card], chains(position.rules.tables)[card]) if RANK[card] else card


def may_be_left_out(position, move, card):
    rules, facts, source = position.rules, position.rules.facts, pile_number(move.source)
    target = kind_of(position, pile_number(move.target))
    if source >= FIRST_FOUNDATION:
        if source == TALON or not facts.one_lap:
            return False
        if not facts.no_jokers:
            return RANK[card] == ACE and position.foundations[source - FIRST_FOUNDATION] == (card,)
        piles = zip(rules.layout.foundations, position.foundations, strict=True)
        return all(len(pile) >= safe_heights(rules.tables)[card][suit] for suit, pile in piles)
    if beneath := position.columns[source][: -move.size]:
        comes_back = target == "space" and facts.any_card_fills_a_space and facts.no_jokers
        return comes_back or target == twins(position, beneath[-1])
    return target == "space" and not position.hidden[source]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_general_search_lists_the_engines_moves(variant):
    compared = 0
    for position in positions(variant, HOUSE_RULES, 60):
        store = Store.holding(4, position)
        explore(*store, 1)
        entries = store.entries[1 : store.searches["entries"][0]]
        listed = {
            (CARD_OF[card & FACE], source, kind_of(position, target))
            for card, source, target, covered in entries[
                ["card", "source", "target", "covered"]
            ].tolist()
            if not (covered and target >= FIRST_FOUNDATION)  # a hop comes first
        }
        legal, needed = set(), set()
        for _, move, card in transfers(position):
            legal.add(
                each := (
                    card,
                    pile_number(move.source),
                    kind_of(position, pile_number(move.target)),
                )
            )
            if not may_be_left_out(position, move, card):
                needed.add(each)
        assert listed <= legal, position
        if len(entries) != 1:  # or else the move may be a forced one
            assert needed <= listed, position
            compared += 1
    assert compared >= 8


def lasting_cards(start):
    """The cards that can leave the talon or a dealt place, after any moves that can be undone."""
    any_card = start.rules.facts.any_card_fills_a_space
    dealt = {
        up[0]
        for down, up in zip(start.hidden, start.columns, strict=True)
        if down or (up and RANK[up[0]] != KING and not any_card)
    }
    cards, stack, seen = set(), [start], {key_of(start)}
    while stack and len(seen) < 60:
        for at, move, card in transfers(stack.pop()):
            if move.source == WASTE or card in dealt:
                cards.add(card)
            elif (key := key_of(after := at.play(str(move)))) not in seen:
                seen.add(key)
                stack.append(after)
    return None if stack else cards


@pytest.mark.parametrize("house_rules", HOUSE_RULES[:4], ids=str)
@pytest.mark.parametrize("variant", ["classic", "half"])
def test_the_one_pack_search_lists_the_engines_lasting_moves(variant, house_rules):
    compared = 0
    for position in positions(variant, [house_rules], 50):
        prover = Prover(position, Budget())
        search = prover.searches[0]
        search["round"]["phase"] = STARTING  # the game of ghosts would use up the one node
        prover.prove(1)
        root = search["real"]["path"][0]
        settled_a_card = root["moved"] != search["start"][0]["moved"]
        if settled_a_card or (expected := lasting_cards(position)) is None:
            continue
        bits = search["real"]["moves"]["card"][: root["end_move"]].tolist()
        listed = {card for card in BIT if BIT[card] in bits}
        can_wait = {
            card for card in BIT if BIT[card] & (root["bases"] & ~root["buriers"] | root["at_hand"])
        }
        assert expected - can_wait <= listed <= expected, position
        compared += 1
    assert compared >= 8


def with_layout(**changes):
    """The classic rules, but for a layout that no rule gives today."""

    class Unheard(Rules):
        layout = Layout(**changes)

    return Unheard()


@pytest.mark.parametrize(
    ("changes", "need"),
    [
        ({"columns": 6}, "at most 24 cards in the stock"),
        ({"columns": 8}, "at most 7 columns"),
        ({"columns": 5, "foundations": "HHSS"}, "one of each card"),
        ({"building": Building("", lambda a, b: IS_RED[a] == IS_RED[b])}, "build by colour"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_game_that_masks_cannot_hold_goes_to_the_general_search(changes, need):
    position = Position.deal(1, with_layout(**changes))
    with pytest.raises(KlondikeError, match=f"one-pack search cannot hold .*{need}"):
        Prover(position, Budget())
    assert solve(position).proved


@pytest.mark.parametrize(
    "changes",
    [{"columns": 9, "laps": 3}, {"building": Building("", lambda a, b: a[1] != b[1])}],
    ids=["three laps", "any other suit"],
)
def test_a_game_that_no_search_can_hold_is_refused(changes):
    with pytest.raises(KlondikeError, match="cannot hold this game"):
        solve(Position.deal(1, with_layout(**changes)))

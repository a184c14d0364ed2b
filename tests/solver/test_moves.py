"""Along random games, each search lists the engine's moves, less those that it may leave out."""

import random
from dataclasses import fields

import pytest

from klondike import KlondikeError, Position, Rules
from klondike.engine.cards import IS_RED, KING, RANK
from klondike.engine.moves import moved_cards
from klondike.engine.notation import WASTE, parse_move, pile_index
from klondike.engine.rules import VARIANTS, Variant
from klondike.engine.talon import by_drawing
from klondike.kernels.board import FACE, FIRST_FOUNDATION, TALON
from klondike.kernels.codes import FACE_OF
from klondike.solver import support
from klondike.solver.budget import Budget
from klondike.solver.general.decide import Store
from klondike.solver.general.search import explore
from klondike.solver.onepack.prover import Prover
from klondike.solver.onepack.state import BIT
from tests.solver.comparing import key_of
from tests.solver.positions import STOCKS, midgame

CARD_OF = {face: card for card, face in FACE_OF.items()}


def positions(variant, spaces, count):
    for seed in range(count):
        rules = Rules(variant, *random.Random(seed).choice(STOCKS), spaces=spaces)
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
    return twins(position.columns[pile][-1]) if position.columns[pile] else "space"


def twins(card):
    return (RANK[card], IS_RED[card]) if RANK[card] else card


def may_be_left_out(position, move, card):
    layout, source = position.rules.layout, pile_number(move.source)
    target = kind_of(position, pile_number(move.target))
    if source >= FIRST_FOUNDATION:
        settled = min(map(len, position.foundations)) + 1
        return source != TALON and not layout.jokers and layout.laps == 1 and RANK[card] <= settled
    if beneath := position.columns[source][: -move.size]:
        comes_back = target == "space" and layout.empty_takes_any and not layout.jokers
        return comes_back or target == twins(beneath[-1])
    return target == "space" and not position.hidden[source]


@pytest.mark.parametrize("spaces", ["king", "any"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_general_search_lists_the_engines_moves(variant, spaces):
    compared = 0
    for position in positions(variant, spaces, 30):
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
    any_card = start.rules.layout.empty_takes_any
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


@pytest.mark.parametrize("spaces", ["king", "any"])
@pytest.mark.parametrize("variant", ["classic", "half"])
def test_the_one_pack_search_lists_the_engines_lasting_moves(variant, spaces):
    compared = 0
    for position in positions(variant, spaces, 60):
        prover = Prover(position, Budget())
        search, root = prover.searches[0], prover.root
        search["games"] = 1  # spares it the game of ghosts, which would use up the one node
        prover.prove(1)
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


def test_the_solver_has_a_word_for_every_rule():
    names = {field.name for holder in (Rules, Variant) for field in fields(holder)}
    assert set(support.GENERAL.accepted) == names


def test_a_search_is_chosen_by_the_rules_and_not_by_their_name(monkeypatch):
    monkeypatch.setitem(VARIANTS, "narrow", Variant(6, "CDHS"))
    monkeypatch.setitem(VARIANTS, "thrice", Variant(9, "CDHS", laps=3))
    assert support.search_for(Rules("narrow")) == support.search_for(Rules("classic"))
    assert support.search_for(Rules("joker")) != support.search_for(Rules("classic"))
    with pytest.raises(KlondikeError, match="cannot play with laps=3"):
        support.search_for(Rules("thrice"))
    with pytest.raises(KlondikeError, match="one-pack search cannot play with columns=9"):
        Prover(Position.deal(1, Rules("double")), Budget())

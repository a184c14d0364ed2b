"""Other programs' deals."""

import json
import re
from pathlib import Path

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PysolGame
from pysol_cards.random_base import RandomBase

from klondike import Game, InvalidDealError, Position, Rules
from klondike.formats.entries import entries
from klondike.formats.shootme import to_shootme
from klondike.formats.solvitaire import to_solvitaire
from tests.engine.tables import table, up_to, wander

LAYOUTS = Path(__file__).parent / "layouts"
IN_ORDER = " ".join(up_to(f"K{suit}") for suit in "CDHS")


@pytest.mark.parametrize("number", [1, 24, 11982, 31999, 32000, 32001, 2**32, 2**63, 10**20])
def test_pysol_numbers_match_the_pysol_cards_package(number):
    game = PysolGame("klondike", number, RandomBase.DEALS_PYSOLFC)
    talon, *columns = game.calc_layout_string(CardRenderer(True)).splitlines()
    position = Position.deal(f"pysol:{number}")
    assert list(position.stock) == talon.split()[1:]
    assert [[*down, *up] for down, up in zip(position.hidden, position.columns, strict=True)] == [
        re.findall(r"\w\w", column) for column in columns
    ]


def test_shootme_digits_are_rank_then_suit_in_dealing_order():
    digits = "".join(f"{rank:02}{suit}" for suit in (1, 2, 3, 4) for rank in range(1, 14))
    assert " ".join(Game(digits).cards) == IN_ORDER
    assert to_shootme(Game(IN_ORDER).cards) == digits


def test_solvitaire_hides_cards_in_lower_case_and_draws_from_the_end():
    written = to_solvitaire(Position.deal(IN_ORDER))
    assert written["tableau piles"][:4] == [
        ["AC"],
        ["2c", "8C"],
        ["3c", "9c", "AD"],
        ["4c", "10c", "2d", "6D"],
    ]
    assert (written["stock"][0], written["stock"][-1]) == ("KS", "3H")


@pytest.mark.parametrize("variant", ["classic", "double", "half"])
def test_solvitaire_deals_read_back(variant):
    position = Position.deal(5, Rules(variant))
    written = to_solvitaire(position)
    longest_first = {**written, "tableau piles": written["tableau piles"][::-1]}
    for text in (
        json.dumps(written, indent=4),
        json.dumps({**longest_first, "waste": "", "foundations": ["", "", "", ""]}),
        json.dumps(written).replace('"A', '"1').replace('"K', '"13'),
    ):
        assert Position.deal(text, position.rules) == position


FRESH = to_solvitaire(Position.deal(IN_ORDER))


@pytest.mark.parametrize(
    ("deal", "reason"),
    [
        ("pysol:0", "1 to 10"),
        ("pysol:x", "1 to 10"),
        (f"pysol:{10**20 + 1}", "1 to 10"),
        ("011" * 51, "153 digits"),
        ("011" * 51 + "145", "card 52, 145, is unreadable"),
        ("011" * 52, "AC is doubled"),
        ("{", "not valid JSON"),
        ("{}", 'needs "tableau piles"'),
        (json.dumps({**FRESH, "waste": ["AS"]}), "AS in the waste is in the stock already"),
        (json.dumps({**FRESH, "stock": [1]}), "not a list of cards"),
        (json.dumps({**FRESH, "tableau piles": 3}), "list of piles"),
        (json.dumps({**FRESH, "tableau piles": [["AS"]]}), "must be 7 piles"),
        (json.dumps(FRESH).replace("2c", "2x"), "card 2, '2x', is unreadable"),
    ],
    ids=lambda value: value[-16:],
)
def test_wrong_ones_are_refused(deal, reason):
    with pytest.raises(InvalidDealError, match=reason):
        Game(deal)


def test_formats_refuse_variants_that_they_cannot_hold():
    with pytest.raises(InvalidDealError, match="only classic"):
        to_shootme(Game(1, Rules("half")).cards)
    with pytest.raises(InvalidDealError, match="no jokers"):
        to_solvitaire(Position.deal(1, Rules("joker")))
    with pytest.raises(InvalidDealError, match="fits the variant classic"):
        Game("pysol:1", Rules("half"))


@pytest.mark.parametrize("number", [24, 100_000, 2**31 + 5, 2**32 + 5, 2**33 - 1])
def test_ms_numbers_match_the_pysol_cards_package(number):
    game = PysolGame("klondike", number, RandomBase.DEALS_MS)
    talon = game.calc_layout_string(CardRenderer(True)).splitlines()[0]
    assert list(Position.deal(f"ms{number}").stock) == talon.split()[1:]


@pytest.mark.parametrize(
    ("shown", "number"),
    [
        *((shown, 24) for shown in ("#ms24", "# ms24", "MS24", "pysol:#ms24", "PySol: #24 # hard")),
        *((shown, 1234567890) for shown in ("#12345-67890", "12345-67890", "pysol:#12345-67890")),
        ("#00000000001234567890", 1234567890),
    ],
)
def test_pysol_numbers_read_as_it_shows_them(shown, number):
    assert Game(shown).cards == Game(f"pysol:{number}").cards


def test_shootmes_game_numbers():
    # The face-up cards that KSolve prints for this game.
    assert " ".join(sum(Position.deal("Game: 6330").columns, ())) == "3S 3H TH TD 6C AD 6S"


def test_ksolves_reversed_columns():
    position = Position.deal(7)
    columns = zip(position.hidden, position.columns, strict=True)
    lines = [("naloT:", *position.stock), *((down + up)[::-1] for down, up in columns)]
    assert Position.deal("\n".join(map(" ".join, lines))) == position


def test_the_solvers_printed_tables():
    columns = ["JC -2D-5D", "7H 8S", "", "", "", "", "QS KD -KS"]
    home = [up_to(top).split()[::-1] for top in ("TC", "AD", "7S", "6H")]
    stock, waste = "3D 4D 6D 7D 8D 9D TD JD QD 8H 9H TH JH QH KH", "QC KC 9S TS JS"
    expected = table(
        *("5D 2D | JC", "8S 7H", "", "", "", "", "KS | KD QS"),
        home=[up_to(top) for top in ("TC", "AD", "6H", "7S")],
        stock=stock,
        waste="JS TS 9S KC QC",
        draw=1,
    )
    piles = [waste, *columns, "-" + stock.replace(" ", "-"), *map(" ".join, home)]
    names = ["WASTE", *(f"TABLEAU {n}" for n in "1234567"), "STOCK"]
    names += ["CLUBS", "DIAMONDS", "SPADES", "HEARTS"]
    for text in (
        "".join(f"{number:2}: {pile}\n" for number, pile in enumerate(piles)),
        "".join(f"{name:9}: {pile}\n" for name, pile in zip(names, piles, strict=True)),
        f"Foundations: H-6 C-T D-A S-7\nTalon: {waste} ==> {stock} <==\n"
        ": <5D> <2D> JC\n: 8S 7H\n:\n:\n:\n:\n: <KS> KD QS\n",
    ):
        read = Position.deal(f"{text}Minimum Moves Needed: 50", expected.rules)
        assert read.with_unseen(()) == expected


@pytest.mark.parametrize("variant", ["classic", "half"])
def test_solvitaires_games_in_progress_read_back(variant):
    rules = Rules(variant, draw=1, scoring="none")
    for position in list(wander(rules, 8, 120))[::3]:
        written = to_solvitaire(position)
        printed = written | {"foundations": [list(pile) or "" for pile in position.foundations]}
        first_pass = position._replace(pass_number=1).with_unseen(True for _ in position.stock)
        for document in (written, printed):
            assert Position.deal(json.dumps(document), rules) == first_pass


def test_a_move_that_leaves_the_sizes_of_a_deal_is_not_taken_for_one():
    start = next(p for p in map(Position.deal, range(99)) if "3-2" in p.legal_moves)
    moved = start.play("3-2")._replace(points=0)
    assert Position.deal(json.dumps(to_solvitaire(moved))) == moved


def test_the_cards_that_solvitaire_masks_are_unknown():
    assert Position.deal(json.dumps(FRESH).replace("2c", "##")).hidden[1] == ("??",)


@pytest.mark.parametrize("name", ["packed", "minimal-board", "solvitaire-board", "rows-unknown"])
def test_printed_layouts(name):
    text, dealt = (LAYOUTS / f"{name}.txt").read_text(encoding="utf-8"), Position.deal(7)
    assert len(list(entries(f"{text}\n{text}7".splitlines(), Rules()))) == 3
    read = Position.deal(text)
    if name == "rows-unknown":
        dealt = dealt._replace(hidden=tuple(("??",) * size for size in range(7)), unseen=0)
    assert read == dealt


def test_solvitaires_board_as_it_prints_it_with_masked_cards():
    text = (LAYOUTS / "solvitaire-board.txt").read_text(encoding="utf-8")
    masked = f"Deal:\n{text.replace('5C', '##').replace('KS', '##')}=========\nSolution Type: none"
    assert Position.deal(masked).hidden[1] == ("??",)


def test_sigodens_draw_count_must_be_the_one_in_force():
    with pytest.raises(InvalidDealError, match="line 9: 'DrawCount: 3' says draw 3"):
        Position.deal((LAYOUTS / "packed.txt").read_text(encoding="utf-8"), Rules(draw=1))

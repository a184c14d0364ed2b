"""Positions as we write them, as people type them, and as they cannot be."""

import io
import json
import random
import re

import pytest

from klondike import InvalidDealError, KlondikeError, Position, Rules
from klondike.engine.cards import SUIT_SYMBOLS, UNKNOWN
from klondike.engine.possible import check_position
from klondike.engine.unknown import unnamed_cards
from klondike.formats import read_position, write_position
from klondike.formats.deals import position_of, read_entry
from klondike.formats.entries import entries
from klondike.formats.files import lines_of
from klondike.formats.solvitaire import to_solvitaire
from tests.engine.tables import MANY_RULES, name, recorded_games, table, up_to, wander

RULES = Rules(draw=1)
FRESH = Position.deal(7, RULES)
MIDDLE = """stock: 8H KH 6C 7D 5H 9H QS KC JC 5D 8S QD QC
waste: 9C JD 6H 3D
home: AC AD 4H 2S
1: 4D 3C
2: 5C
3: (JH) (4S) JS TD
4: (3S) (7H) TC 9D 8C
5:
6: (TH) (2C) (7C) (TS) (QH) 8D 7S 6D 5S
7: (KS) (KD) (4C) (9S) (2D) 6S"""
EXPECTED = table(
    "4D 3C",
    "5C",
    "JH 4S | JS TD",
    "3S 7H | TC 9D 8C",
    "",
    "TH 2C 7C TS QH | 8D 7S 6D 5S",
    "KS KD 4C 9S 2D | 6S",
    home=["AC", "AD", up_to("4H"), "AS 2S"],
    waste="9C JD 6H 3D",
    stock="8H KH 6C 7D 5H 9H QS KC JC 5D 8S QD QC",
    draw=1,
)
ROWS = """
4D\t5C\t(JH)\t(3S)\t[]\t(TH)\t(KS)
3C\t\t(4S)\t(7H)\t\t(2C)\t(KD)
\t\tJS\tTC\t\t(7C)\t(4C)
\t\tTD\t9D\t\t(TS)\t(9S)
\t\t\t8C\t\t(QH)\t(2D)
\t\t\t\t\t8D\t6S
\t\t\t\t\t7S
\t\t\t\t\t6D
\t\t\t\t\t5S"""
UNNUMBERED = re.sub(r"(?m)^\d: ", "", MIDDLE).replace("5:", "-")


def in_file(text, rules=RULES):
    lines = lines_of(io.BufferedReader(io.BytesIO(text.encode())))
    found = entries(lines, rules)
    return [position_of(read_entry(entry, rules), rules) for entry in found]


def renamed(text, **names):
    return re.sub("|".join(names), lambda found: names[found[0]], text)


def masked(position, chance):
    def some(cards):
        return tuple(UNKNOWN if chance.random() < 0.6 else card for card in cards)

    hidden, stock = tuple(map(some, position.hidden)), some(position.stock)
    waste = some(position.waste[:-1]) + position.waste[-1:]
    pairs = zip(stock, position.seen_stock, strict=True)
    unseen = [card not in (UNKNOWN, seen) for card, seen in pairs]
    return position._replace(hidden=hidden, stock=stock, waste=waste).with_unseen(unseen)


@pytest.mark.parametrize("rules", MANY_RULES, ids=name)
def test_written_positions_read_back_equal(rules):
    chance = random.Random(1)
    known = list(wander(rules, 3, 300))[::23]
    positions = [*known, *(masked(position, chance) for position in known)]
    texts = list(map(write_position, positions))
    assert [read_position(text.replace("\n", " "), rules) for text in texts] == positions
    assert in_file("\n".join(texts), rules) == in_file("\n\n".join(texts), rules) == positions


def test_won_games_read_back_with_their_laps_jokers_and_second_foundations():
    chance, written = random.Random(2), ""
    for game in recorded_games():
        for known in (*game["positions"][::29], game["positions"][-1]):
            for position in (known, masked(known, chance)):
                written += write_position(position)
                assert read_position(write_position(position), position.rules) == position
    assert re.search(r"f\d:.* X[RB]", written)
    assert re.search(r"f\d:.* K. A.", written)


def test_the_written_form():
    assert write_position(EXPECTED) == MIDDLE


@pytest.mark.parametrize(
    "typed",
    [
        MIDDLE,
        MIDDLE.upper(),
        MIDDLE.lower().replace("th", "10h"),
        UNNUMBERED,
        UNNUMBERED.replace("\n-", "\n비어 있음"),
        MIDDLE.replace("5:\n", ""),
        MIDDLE.replace("\n", "\n\n", 8),
        MIDDLE.replace("\n", "; "),
        MIDDLE.replace(": ", ",").replace(" ", ",").replace(":", ","),
        MIDDLE.replace(": ", "\t"),
        re.sub(r"(\d):", r"\1.", MIDDLE),
        re.sub(r"(\d):", r"Column \1 =", MIDDLE),
        MIDDLE.replace("(", "<").replace(")", ">"),
        MIDDLE.replace("(", "[").replace(")", "]"),
        MIDDLE.replace(") (", " "),
        MIDDLE.replace(") (", " ").replace("(", "").replace(")", " |"),
        re.sub(r"\b(\w)([CDHS])\b", lambda card: card[2].lower() + card[1], MIDDLE),
        MIDDLE.translate(str.maketrans("CDHS", "♣♦♥♠")),
        re.sub(r"\b(\w)H\b", r"하트 \1", MIDDLE),
        renamed(MIDDLE, stock="Talon", waste="Discard pile", home="Foundations"),
        renamed(re.sub(r"(\d):", r"\1열:", MIDDLE), stock="스톡", waste="버린 카드", home="홈"),
        renamed(
            re.sub(r"(\d):", r"줄 스택 \1：", MIDDLE),
            stock="덱",
            waste="뽑은 카드 더미",
            home="짝패 스택",
        ),
        MIDDLE.replace("AC AD 4H 2S", "2S 4H AD AC"),
        MIDDLE.replace("AC AD 4H 2S", "AC AD AH 2H 3H 4H AS 2S"),
        MIDDLE.replace("home: AC AD 4H 2S", "clubs: AC\nf2: AD\nHearts: 4H\nf4: AS 2S"),
        MIDDLE.replace("5C", "(5C)"),
        MIDDLE.replace("stock: ", "stock (13 cards):\n").replace("KC ", "KC\n"),
        UNNUMBERED.replace("stock: ", "stock:\n"),
        f"Game 1:\n{MIDDLE}",
        f"Puzzle 3: can 7H be freed?\n=====\n{MIDDLE}\n-----\nStuck half way. Any ideas?",
        f"Home game, draw one\n---\n{MIDDLE}\n여기서 막혔어요",
        re.sub("(?m)^", "- ", UNNUMBERED),
        re.sub("(?m)^", "> > ", MIDDLE),
        re.sub(r"(?m)^(\w+:)", r"* **\1**", MIDDLE),
        f"{MIDDLE}.",
        MIDDLE.replace("\n", ".\n"),
        re.sub(r"(?<=[CDHS)]) ", "", MIDDLE),
        re.sub(r"(?<=[CDHS)]) ", "", MIDDLE).lower(),
        re.sub(r"\b(\w)([CDHS])\b", lambda c: f"{SUIT_SYMBOLS[c[2]]} {c[1]}", MIDDLE),
        re.sub(r"\b(\w)([CDHS])\b", lambda c: f"{c[1]} {SUIT_SYMBOLS[c[2]]}", UNNUMBERED),
        renamed(MIDDLE, KC="클로버 킹", AD="다이아에이스", JH="하트 잭", QS="퀸 스페이드"),
        renamed(MIDDLE, KC="King of Clubs", AD="ace of diamonds", TS="ten spades"),
        "\n".join(MIDDLE.splitlines()[:3]) + ROWS,
        "\n".join(MIDDLE.splitlines()[3:] + MIDDLE.splitlines()[:3]),
        f"My game on Sunday\n\n{MIDDLE} # hard\n".replace("1:", "Tableau:\n# bottom first\n1:"),
    ],
    ids=lambda typed: ascii(typed[-12:]),
)
def test_every_way_of_typing_gives_the_same_position(typed):
    assert Position.deal(typed, RULES) == EXPECTED
    assert in_file(f"7\n{typed}\n\n{typed}\n7") == [FRESH, EXPECTED, EXPECTED, FRESH]


def test_a_named_number_above_a_position_is_its_title_unless_it_ends_a_list():
    assert in_file(f"Deal 7\n{MIDDLE}\n#8\n{MIDDLE}\n#7") == [EXPECTED, EXPECTED, FRESH]
    with pytest.raises(InvalidDealError, match="line 2: it is ambiguous whether '#7'"):
        in_file(f"#6\n#7\n{MIDDLE}")


def test_columns_with_no_marks_are_a_fresh_deal():
    text = re.sub(r"\d: |[()]", "", write_position(FRESH))
    assert in_file(f"{text}\n{text}") == [FRESH.with_unseen(())] * 2


def test_unknown_cards_may_be_counted():
    tops = "\n".join(f"{n}: ??x{n - 1} {up[0]}" for n, up in enumerate(FRESH.columns, 1))
    position = Position.deal(f"stock: 24\n{tops}", RULES)
    assert position.view == FRESH.view
    assert position == Position.deal(write_position(position).replace("??", "?"), RULES)
    assert sorted(unnamed_cards(position)) == sorted(sum(FRESH.hidden, FRESH.stock))


def test_a_line_of_cards_with_unknown_ones_is_a_position():
    position = Position.deal("KH ? ? ? ? 2S ? ? ? 3S ? ? 4S ? 5S AH" + " ?" * 10, Rules("half"))
    assert position.view.seen_stock == ("AH", *[UNKNOWN] * 10)


def test_stock_cards_in_brackets_have_not_been_seen():
    text = MIDDLE.replace("KH 6C 7D", "(KH 6C) 7D").replace("QC", "(QC)")
    position = Position.deal(text, RULES)
    assert position.seen_stock[:4] == ("8H", UNKNOWN, UNKNOWN, "7D")
    assert (position.stock, write_position(position)) == (EXPECTED.stock, text)
    assert write_position(FRESH).startswith(f"stock: ({' '.join(FRESH.stock)})\n")


def test_vegas_money_follows_from_the_cards_at_home():
    assert Position.deal(MIDDLE, Rules(scoring="vegas")).points == -52 + 8 * 5


def test_the_other_cards_tell_the_lap_or_it_is_called_ambiguous():
    rules, text = Rules("double-wrap"), "stock: {}\nhome: KC KD QH QS\n1: KH\n2: KS"
    assert Position.deal(text.format(""), rules).home == 102
    spades = Position.deal(text.format(up_to("KS")), rules).foundations
    assert list(map(len, spades)) == [26, 26, 25, 12]
    with pytest.raises(InvalidDealError, match="ambiguous which lap"):
        Position.deal(text.format("13"), rules)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2: 5C", "2: KH", "line 5: KH in column 2 is in the stock already; 5C is missing"),
        ("2: 5C", "2: 2H", "line 5: 2H in column 2 is in foundation f3 already"),
        ("2: 5C", "2:", "line 1: 5C is missing; classic takes 52 cards, not 51"),
        ("2: 5C", "2: 5X", "line 5: '5X' is unreadable"),
        ("2: 5C", "2: XR", "line 5: XR is not in the classic pack"),
        ("2: 5C", "2: ??", "line 5: the top card of column 2 is face up"),
        ("2: 5C", "2: ?? ?? 5C", "takes 52 cards, not 54"),
        ("2: 5C", "2: (5C", "line 5: a bracket is not closed"),
        ("6H 3D", "6H ?", "line 2: the top card of the waste"),
        ("4D 3C", "3C 4D", "line 4: 4D cannot lie on 3C in column 1"),
        ("(JH) (4S) JS TD", "TD JS (4S) (JH)", "line 6: JH is face down on a face-up card"),
        ("stock", "draw: 3\nstock", "line 1: 'draw: 3' says draw 3, but the rules in force have"),
        ("stock", "Draw three\nstock", "line 1: 'Draw three' says draw 3"),
        ("stock", "세 장씩 뽑기\nstock", "says draw 3"),
        ("stock", "베가스 게임\nstock", "says scoring vegas"),
        ("stock", "Joker deal\nstock", "says variant joker"),
        ("6S", "6S\nplayed with --spaces any", "line 11: 'played with --spaces any' says spaces"),
        ("stock", "2026\n\nstock", "line 1: it is ambiguous whether '2026' is a deal or the title"),
        ("stock", "stok", "line 1: "),
        ("5:", "4:", "line 8: column 4 is given twice, first on line 7"),
        ("6S", "6S\n8:", "line 11: classic has columns 1 to 7"),
        ("home", "pass: 0\nhome", "line 3: the pass must be 1 or more"),
        ("home", "pass: two\nhome", "line 3: pass: takes a whole number"),
        ("home", "fan: 2\nhome", "line 3: a fan of '2'"),
        ("AD 4H", "AD 3H 4H", "line 3: 4H has no foundation left"),
        ("home: AC AD", "f1: AD\nf2: AC\nhome:", "line 3: AD cannot be card 1 of foundation f1"),
        ("6S", "6S\n\n7", "line 12: another deal or position starts here"),
    ],
)
def test_an_impossible_position_is_refused_with_line_card_and_reason(old, new, message):
    with pytest.raises(InvalidDealError, match=re.escape(message)):
        Position.deal(MIDDLE.replace(old, new), RULES)


def test_what_a_kernel_has_no_room_for_is_refused():
    home = "home: KC KD KH\n"
    with pytest.raises(InvalidDealError, match="12 cards face down"):
        Position.deal(f"{home}7: ??x12 KS")
    with pytest.raises(InvalidDealError, match="24 cards face down"):
        Position.deal("stock: 24\n" + "".join(f"{n}: ??x6 {n}S\n" for n in "4567"))
    with pytest.raises(InvalidDealError, match="hold 25 cards"):
        Position.deal("stock: 25\nhome: KC KD\n1: KS")


@pytest.mark.parametrize(
    ("text", "variant"),
    [
        (re.sub("[()]", "", MIDDLE), "classic"),
        (UNNUMBERED.replace("\n-", "\n"), "classic"),
        ("stock: 11\nAH 2H 3H 4H 5H\n6H 7H 8H 9H\nTH JH QH\nKH AS\n2S", "half"),
        ("stock:\nhome: KC KD KH XR\n1: KS XB", "joker"),
        ("Foundations: H-K C-K D-K S-J\nTalon: KS QS", "classic"),
    ],
)
def test_ambiguity_is_said_and_not_guessed_at(text, variant):
    with pytest.raises(InvalidDealError, match=r"^line \d+: .*ambiguous"):
        Position.deal(text, Rules(variant))


def test_no_text_gives_a_traceback_or_an_impossible_position():
    chance = random.Random(3)
    scraps = [*'()<>[]|?#:,\n-09 {}"\ud800²٣', "??x99", "f9:", "f1:", "0:", "12:", "XR", "nolat:"]
    scraps += ["home:", "stock:", "==>", "<==", "Tableau:", "pass: 9", "KH", "Game:", "ms", "가"]
    read = 0
    for rules in MANY_RULES[::2]:
        *_, position = wander(rules, 5, 90)
        written = [write_position(position)]
        written += [] if rules.layout.jokers else [json.dumps(to_solvitaire(position))]
        for _ in range(120):
            pieces = re.findall(r"\w+|\W", chance.choice(written))
            for _ in range(chance.randint(1, 3)):
                at = chance.randrange(len(pieces) + 1)
                pieces[at : at + chance.choice([0, 1, 1, 40, 400])] = chance.choices(scraps)
            try:
                found = Position.deal("".join(pieces), rules)
            except KlondikeError:
                continue
            read += 1
            check_position(found)
            assert read_position(write_position(found), rules) == found
    assert read > 20

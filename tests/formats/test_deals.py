"""Deals as people type and save them."""

import io

import pytest

from klondike import Game, InvalidDealError, Rules
from klondike.formats import read_deal
from klondike.formats.deals import looks_like_deal, read_entry
from klondike.formats.entries import entries
from klondike.formats.files import lines_of
from klondike.formats.tokens import MAX_DEAL_LENGTH
from klondike.formats.typed import deal_in, link_in

CARDS = Game(7).cards
LINE = " ".join(CARDS)


def with_suits(*signs):
    return LINE.translate(dict(zip(map(ord, "CDHS"), signs, strict=True)))


def texts_in(data):
    return list(entries(lines_of(io.BufferedReader(io.BytesIO(data))), Rules()))


def deals_in(data):
    return [read_entry(entry, Rules()) for entry in texts_in(data)]


@pytest.mark.parametrize(
    "typed",
    [
        LINE.lower(),
        LINE.replace("T", "10"),
        with_suits(*"♣♦♥♠"),
        with_suits(*"♧♢♡♤"),
        with_suits(*(f"{sign}\ufe0f" for sign in "♣♦♥♠")),
        " ".join(card[::-1] for card in CARDS),
        "".join(chr(ord(letter) + 0xFEE0) if letter != " " else "\u3000" for letter in LINE),
        *(gap.join(CARDS) for gap in ("\t", ",", "; ", "\xa0", "\r\n", " # next\n")),
        f"\ufeff  {LINE},, # a comment\r\n",
        str(list(CARDS)),
        "".join(CARDS),
        f"My deal\n> {LINE}.",
        f'{{"cards": "{LINE}"}}',
        [card.lower() for card in CARDS],
    ],
    ids=lambda typed: ascii(typed)[:24],
)
def test_every_spelling_gives_the_same_deal(typed):
    assert Game(typed).cards == CARDS
    assert looks_like_deal(str(typed))


@pytest.mark.parametrize("typed", ["7", " 007 ", '"7",', "７"])
def test_a_typed_number_is_a_deal_number(typed):
    assert Game(typed).number == 7


@pytest.mark.parametrize(
    ("typed", "variant", "reason"),
    [
        (LINE.replace("AS", "KH"), "classic", "^KH is doubled; AS is missing$"),
        (LINE.replace("AS", ""), "classic", "AS is missing; classic takes 52 cards, not 51"),
        (f"{LINE} XR", "classic", "XR is not in the classic pack"),
        (f"{LINE} {LINE.replace('AS', 'KH')}", "double", "KH is there more than twice; AS is"),
        (f"{LINE} XR XB", "classic", "fits the variant joker or joker-color"),
        (f"AS 1H {LINE}", "classic", "card 2, '1H', is unreadable"),
        ("# nothing", "classic", "empty"),
        ("-1", "classic", "must be 0 to"),
        (str(2**63), "classic", "must be 0 to"),
        ("9" * 5000, "classic", "too many for a deal number"),
        ("AS " * MAX_DEAL_LENGTH, "classic", "too long"),
        ('{"a":' + "[" * 5000, "classic", "JSON"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_wrong_deal_is_refused_with_its_cause(typed, variant, reason):
    with pytest.raises(InvalidDealError, match=reason):
        read_deal(typed, Rules(variant))


@pytest.mark.parametrize("name", ["deals.txt", "my deals.txt", "data/2024", "x"])
def test_file_names_do_not_look_like_deals(name):
    assert not looks_like_deal(name)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    symbols = with_suits(*"♣♦♥♠")
    text = newline.join(["# 카드", "", symbols, ",,,", "42 # mine"])
    assert texts_in(text.encode(encoding)) == [(3, symbols), (5, "42")]


def test_a_comment_may_be_in_any_encoding():
    assert texts_in("# 카드\n1".encode("cp949")) == [(2, "1")]


def test_a_json_deal_runs_on_to_its_closing_brace():
    assert texts_in(b'1\n{"a":\n[]\n}\n2') == [(1, "1"), (2, '{"a":\n[]\n}'), (5, "2")]


@pytest.mark.parametrize("start", [b"", b"{"])
def test_an_endless_deal_is_refused_without_reading_it_all(start):
    data = io.BytesIO(b"1\n" + start + (b"AS\n" if start else b"AS ") * 1_000_000)
    file = io.BufferedReader(data)
    with pytest.raises(InvalidDealError, match="line 2: too long"):
        list(entries(lines_of(file), Rules()))
    assert data.tell() < 100_000


@pytest.mark.parametrize("encoding", ["cp949", "cp1252"])
def test_a_legacy_encoding_is_named_as_the_cause(encoding):
    line = with_suits(*"♣◆♥♠") if encoding == "cp949" else f"§ {LINE}"
    with pytest.raises(InvalidDealError, match=r"line 2: .*save the file as UTF-8"):
        deals_in(f"1\n{line}".encode(encoding))


@pytest.mark.parametrize(
    "text",
    [
        "41\n#42\n2026",
        "#41 # easy\n# 7\n#2024-12-25\n#hard\nDeal #42\n#2,026",
        "My 3 best deals of 2026\n=======\n\n- 41\n- #42\n- 2026.\nThat is all",
        "2026-03-01\n41\n42\n2026\n\n끝",
        "> 쉬운 게임\n> 41번\n>\n> 어려운 게임\n> 게임 42\n> 2026",
        "```csv\nsep=;\ndeal;\n41.0;\n42;\n2026;\n;\n```",
    ],
    ids=ascii,
)
def test_a_list_reads_the_same_however_it_was_typed(text):
    assert deals_in(text.encode()) == [41, 42, 2026]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"1\n10000-10010", "line 2: it is ambiguous whether '10000-10010' is a range"),
        (b"1-100", "more than one number"),
        (b"101,102", "more than one number"),
        (b"1\nnonsense\n2", "line 2: 'nonsense' is no deal"),
        (b"nonsense", "line 1: 'nonsense' is no deal"),
        (b"#41 won\n42", "line 1: '#41 won' is no deal"),
        (b"41\n#42(hard)", "line 2: '#42.hard.' is no deal"),
        (b"41\n#42, #43", "line 2: .*'#42'"),
        (b"41\n42 lost", "line 2: '42 lost' is no deal"),
        (b"Vegas deals\n42", "line 1: 'Vegas deals' says scoring vegas"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        ("╭4♦──╮ ╭░░░░╮".encode(), "a picture"),
    ],
)
def test_a_doubt_about_a_list_is_named(data, message):
    with pytest.raises(InvalidDealError, match=message):
        deals_in(data)


def test_pysols_own_forms_are_not_comments():
    data = b"# ms24\n#ms24\n#12345-67890 # mine\n#10000-10010"
    assert [text for _, text in texts_in(data)] == [
        "pysol:ms24",
        "pysol:12345-67890",
        "pysol:10000-10010",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "http://127.0.0.1:8000/?deal=42&variant=half",
        "Can you win this? http://127.0.0.1:8000/?deal=42&variant=half. I could not!",
        "(see <http://127.0.0.1:8000/game/?deal=42&amp;variant=half>)",
        "[this](http://127.0.0.1/?deal=42&amp;amp;variant=half), or http://127.0.0.1/?deal=1",
        "http://127.0.0.1/?from=mail and http://127.0.0.1/?deal=42&variant=half#top",
        "\ud800 이거 http://127.0.0.1/?deal=42&variant=half를 해 보세요",
        " deal=42&variant=half\n",
    ],
    ids=ascii,
)
def test_a_link_is_found_among_words(text):
    assert link_in(text) == "deal=42&variant=half"


@pytest.mark.parametrize("text", ["1234", "#1234", "Deal #1,234", "게임 1234번", "１２３４."])
def test_a_number_may_be_typed_as_the_page_shows_it(text):
    assert (link_in(text), deal_in(text)) == (None, "1234")


@pytest.mark.parametrize(
    "text", ["#ms24", "Game: 6330", LINE, "stock= 9C ??\n2= ?? 6D", "\ud800"], ids=ascii
)
def test_other_text_is_left_to_the_reader(text):
    assert (link_in(text), deal_in(text)) == (None, text)

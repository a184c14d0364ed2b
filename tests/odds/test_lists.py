import pytest

from klondike import Game, KlondikeError, Position, Rules
from klondike.odds import compare, survey

HALF = Rules("half", 1, passes=0, scoring="vegas")  # dollars tell more games apart
NUMBERS = [90, 3, 18, 2**62, 5, 41]


@pytest.mark.parametrize("player", ["solver", "greedy"])
def test_a_list_counts_each_deal_once_in_any_form(player):
    odds = survey([*NUMBERS, 3], HALF, player=player)
    assert odds.wins == sum(survey(1, HALF, start=n, player=player).wins for n in NUMBERS) > 0
    cards = [" ".join(Game(number, HALF).cards) for number in NUMBERS]
    mixed = [cards[0], 3, *(Position.deal(number, HALF) for number in NUMBERS)]
    assert survey(cards, HALF, player=player, jobs=2) == odds == survey(mixed, HALF, player=player)


def test_a_list_of_numbers_shares_a_file_with_a_range(tmp_path):
    path = tmp_path / "odds.csv"
    compare(10, HALF, against="greedy", output=path)
    found = compare(NUMBERS, HALF, against="greedy", output=path)
    assert found == compare(NUMBERS, HALF, against="greedy")
    assert len(path.read_text().splitlines()) == 1 + 10 + 4


def test_a_file_of_unnumbered_deals_resumes_with_those_alone(tmp_path):
    path, starts = tmp_path / "odds.csv", [Position.deal(number, HALF) for number in NUMBERS]
    assert survey(starts, HALF, output=path) == survey(starts, HALF, output=path)
    for others in (starts[::-1], 6):
        with pytest.raises(KlondikeError, match="of other deals"):
            survey(others, HALF, output=path)


@pytest.mark.parametrize(
    ("deals", "start", "message"),
    [([], 0, "empty"), ([1], 5, "no start"), ([-1], 0, "deal number"), ("12", 0, "whole number")],
)
def test_a_wrong_list_is_refused(deals, start, message):
    with pytest.raises(KlondikeError, match=message):
        survey(deals, start=start)

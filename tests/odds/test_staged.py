import json
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.odds_coverage import coverage
from klondike import KlondikeError, Rules
from klondike.engine import codec
from klondike.odds import staged, survey, survey_in_stages
from klondike.odds.stages import Count, Stage, estimate, last_stage
from klondike.odds.tally import wilson
from klondike.solver import solve_deals

SMALL_PLAN = (Stage(60, 1), Stage(600, 2), Stage(20_000, 2))


@pytest.fixture(autouse=True)
def small_stages(monkeypatch):
    monkeypatch.setattr(staged, "PLAN", SMALL_PLAN)
    monkeypatch.setattr(staged, "_BATCH", 50)


def test_a_later_stage_stands_for_all_that_were_undecided():
    found = estimate([Count(1000, 700, 100), Count(50, 10, 30), Count(5, 1, 3)])
    assert found[:3] == pytest.approx((0.748, 0.244, 0.008))
    assert found.low < wilson(748, 1000)[0] < wilson(756, 1000)[1] < found.high


def test_one_stage_gives_wilsons_interval_and_an_empty_one_decides_nothing():
    expected = wilson(80, 100)[0], wilson(85, 100)[1]
    assert estimate([Count(100, 80, 15), Count()])[3:] == pytest.approx(expected)
    assert estimate([Count(9, 9, 0)])[3:] == pytest.approx(wilson(9, 9))


@pytest.mark.parametrize("deals", [3000, 3_000_000])
def test_the_interval_covers_the_truth_95_times_in_100(deals):
    plan = (Stage(1, 1), Stage(2, 4), Stage(3, 4))
    truth = (Count(100, 70, 10), Count(100, 40, 30), Count(100, 30, 70))
    assert 0.94 < coverage(plan, truth, deals, runs=3000) < 0.975


def test_the_interval_is_no_wider_than_it_need_be_where_stages_pass_most_deals_on():
    plan = (Stage(1, 1), Stage(2, 4), Stage(3, 1))
    truth = (Count(100, 10, 10), Count(100, 10, 10), Count(100, 50, 50))
    assert coverage(plan, truth, 100_000, runs=3000) == pytest.approx(0.95, abs=0.012)


def test_the_lot_takes_each_stages_share():
    plan = (Stage(1, 1), Stage(2, 3), Stage(3, 2))
    reached = Counter(last_stage(deal, plan) for deal in range(9000))
    assert [reached[place] for place in range(3)] == pytest.approx([6000, 1500, 1500], rel=0.06)


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=1), Rules("joker")], ids=repr)
def test_a_node_limit_only_cuts_a_search_short(rules):
    """Or the deals that the lot passes on would not stand for those that it stops."""
    deals = range(400 if rules.variant == "classic" else 30)
    whole = solve_deals(deals, rules, node_limit=40_000)
    for limit in (300, 1200, 2500, 10_000):
        for full, cut in zip(whole, solve_deals(deals, rules, node_limit=limit), strict=True):
            assert full == cut or min(full[1], cut[1]) >= limit


def test_with_every_deal_passed_on_it_counts_as_a_plain_survey(monkeypatch):
    monkeypatch.setattr(staged, "PLAN", tuple(stage._replace(one_in=1) for stage in SMALL_PLAN))
    found = survey_in_stages(150, start=9)
    assert found.odds[:4] == survey(150, start=9, node_limit=20_000)[:4]
    assert [count.tried for count in found.counts[1:]] == [c.unknown for c in found.counts[:-1]]


def test_a_stopped_survey_resumes_under_its_own_plan_with_any_jobs(tmp_path, monkeypatch):
    path, whole = tmp_path / "odds.json", survey_in_stages(230)

    def stop(odds):
        if odds.deals == 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        survey_in_stages(230, output=path, on_progress=stop)
    assert json.loads(path.read_text())["stages"][0]["tried"] == 100
    monkeypatch.setattr(staged, "PLAN", (Stage(5, 1),))
    assert survey_in_stages(230, output=path, jobs=2) == whole
    assert 0 < whole.counts[1].tried < whole.counts[0].unknown


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (("", ""), {"rules": Rules(draw=1)}, "was made with rules"),
        (("", ""), {"start": 1}, "was made with start 0, not 1"),
        (("", ""), {"deals": 5}, "already sums up 10 deals"),
        (('"version": 2', '"version": 3'), {}, "from a later release"),
        (('"tried": 10,', '"tried": 1,'), {}, "is damaged"),
        (("{", "deal,verdict"), {}, "not the file of a staged survey"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_left_alone(tmp_path, change, options, message):
    path = tmp_path / "odds.json"
    survey_in_stages(10, output=path)
    path.write_text(text := path.read_text().replace(*change))
    with pytest.raises(KlondikeError, match=message):
        survey_in_stages(**{"deals": 20} | options, output=path)
    assert path.read_text() == text


def test_any_changed_field_is_noticed_and_any_other_spelling_is_not(tmp_path):
    path = tmp_path / "odds.json"
    whole = survey_in_stages(60, output=path)
    saved = json.loads(path.read_text())
    for holder in (saved, *saved["stages"]):
        for name, value in holder.items():
            for changed in (value * 2, 1, None):
                if changed != value:
                    holder[name] = changed
                    path.write_text(json.dumps(saved))
                    with pytest.raises(KlondikeError, match=r"damaged|later release"):
                        survey_in_stages(60, output=path)
            holder[name] = value
    path.write_text(json.dumps(saved, sort_keys=True, indent="\t"))
    assert survey_in_stages(60, output=path) == whole


def test_the_first_versions_file_goes_on(tmp_path):
    released = (Path(__file__).parents[1] / "data/surveys/267ada6-staged.json").read_text()
    (path := tmp_path / "odds.json").write_text(released)
    heading, before = staged.FORMAT.read(path)
    assert before.stages() == json.loads(released)["stages"]
    deals, rules = before.odds.deals + 10, codec.from_key(heading["rules"])
    after = survey_in_stages(deals, rules, start=heading["start"], output=path)
    assert after.odds.deals == deals
    assert staged.FORMAT.read(path) == (heading, after)

"""The ceiling against the best blind play, computed exactly on games of a few cards."""

import json
from collections import defaultdict
from functools import cache
from itertools import permutations
from random import Random

import pytest

from klondike import KlondikeError, Position, Rules
from klondike.odds import blind, ceiling, survey
from klondike.solver.onepack.exits import LookAlikes, face_down_after_safe_moves
from tests.engine.exhaustive import can_win

STOCKS = [Rules("half", 1), Rules("half", 3), Rules("half", 2, 2), Rules("half", 1, 1)]
STOCKS += [Rules("half", 3, take_backs=False)]
# Few such games hold a real dilemma. These three do.
DILEMMAS = (185, 606, 1108)
is_winnable = cache(lambda position: can_win(position, 10**6))


def small_game(seed):
    """Every order of four face-down cards, among the twelve highest of `half`."""
    chance, cards = Random(seed), [rank + suit for rank in "89TJQK" for suit in "HS"]
    chance.shuffle(cards)
    sizes = chance.choice([(0, 1, 1, 1, 1), (0, 0, 1, 1, 2), (0, 0, 0, 2, 2)])
    for order in permutations(cards[:4]):
        deck = iter(order)
        lines = [f"stock: {' '.join(cards[9:])}", "home: 7H 7S"]
        for column, size in enumerate(sizes):
            down = "".join(f"({next(deck)}) " for _ in range(size))
            lines.append(f"{column + 1}: {down}{cards[4 + column]}")
        yield Position.deal("\n".join(lines), STOCKS[seed % len(STOCKS)])


def plain(position):
    passes = position.pass_number if position.rules.pass_limit else 1
    return position._replace(points=0, fan=min(position.fan, 1), pass_number=passes)


def exits(deals):
    """By every legal move: where the deals are when a card has just turned up, or they are won."""
    stack, seen = [deals], {deals[0]}
    while stack:
        now = stack.pop()
        for move in now[0].legal_moves:
            after = tuple(plain(deal.play(move)) for deal in now)
            if after[0].hidden != now[0].hidden or after[0].won:
                yield after
            elif after[0] not in seen:
                seen.add(after[0])
                stack.append(after)


@cache
def most_won_blind(deals):
    winnable = tuple(filter(is_winnable, deals))
    if len(winnable) < 2:
        return len(winnable)
    best = 0
    for after in exits(winnable):
        alike = defaultdict(tuple)
        for deal in after:
            alike[deal.view] += (deal,)
        if (best := max(best, sum(map(most_won_blind, alike.values())))) == len(winnable):
            break
    return best


GAMES = [tuple(small_game(seed)) for seed in (*DILEMMAS, *range(5))]


@pytest.mark.parametrize("deals", GAMES)
def test_the_pruned_search_finds_an_exit_as_good_as_any_legal_line(deals):
    untold = [len(hidden) for hidden in deals[0].hidden]
    if face_down_after_safe_moves(deals[0]) == untold:
        alike = LookAlikes(deals, untold, 10**9)
        fewest = min((each.spoiled for each in alike.exits(24)), default=alike.winnable)
        kept = 0
        for after in exits(deals) if any(map(is_winnable, deals)) else ():
            if (kept := max(kept, sum(map(is_winnable, after)))) == alike.winnable:
                break
        assert alike.winnable - fewest == kept


def test_it_lies_between_the_best_blind_play_and_seeing_every_card(monkeypatch):
    """With every order of the untold cards as its sample, it has no sampling error."""

    def every_order(start, untold, _chance, _count):
        def told(deal):
            return [hidden[size:] for hidden, size in zip(deal.hidden, untold, strict=True)]

        alike = [deal for deal in deals if told(deal) == told(start)]
        return alike * (len(deals) // len(alike))

    monkeypatch.setattr(blind, "_look_alikes", every_order)
    for deals in GAMES[: len(DILEMMAS)]:
        all_seen = sum(map(is_winnable, deals))
        cost = sum(blind.spoiled(deal, Random(0)) for deal in deals) / len(deals)
        assert most_won_blind(deals) <= all_seen - cost < all_seen


def test_look_alikes_keep_all_that_is_told_and_nothing_else():
    start, untold = Position.deal(1), [0, 1, 0, 2, 0, 0, 1]
    alike = [*blind._look_alikes(start, untold, Random(0), 300)]
    assert {deal.view for deal in alike} == {start.view}
    assert {(*deal.hidden[4:6], deal.hidden[6][1:]) for deal in alike} == {
        (*start.hidden[4:6], start.hidden[6][1:])
    }
    assert len(set(alike)) == 24
    assert [*blind._look_alikes(alike[0], untold, Random(0), 300)] == alike


def test_a_search_that_runs_out_costs_the_player_nothing(monkeypatch):
    assert blind.spoiled(risky := GAMES[0][0], Random(0))
    monkeypatch.setattr(blind, "_NODES", 1)
    assert blind.spoiled(risky, Random(0)) == 0


def test_it_resumes_to_the_same_result_with_any_jobs(tmp_path):
    rules, path = Rules("half"), tmp_path / "ceiling.json"
    whole = ceiling(20, rules)
    assert whole.low < whole.ceiling <= whole.all_seen
    assert survey(1000, rules, player="greedy").high < whole.low
    ceiling(7, rules, output=path)
    assert ceiling(20, rules, output=path, jobs=2) == whole
    saved = json.loads(path.read_text())
    saved["sums"]["left"] -= 1
    path.write_text(json.dumps(saved))
    with pytest.raises(KlondikeError, match="damaged"):
        ceiling(20, rules, output=path)


def test_two_packs_are_refused():
    with pytest.raises(KlondikeError, match="one pack"):
        ceiling(1, Rules("double"))

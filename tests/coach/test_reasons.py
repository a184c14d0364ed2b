"""Each kind of reason is checked against the real cards, by the engine alone."""

from collections import Counter
from itertools import pairwise

import pytest

from klondike import Rules, hint, solve
from klondike.coach.reasons import FAMILIES, first_obstacle, reason_for
from klondike.engine.building import column_takes
from klondike.engine.moves import moved_cards
from klondike.engine.notation import parse_move
from klondike.engine.position import trace
from klondike.player.memory import remember
from klondike.texts import text
from tests.coach.games import greedy_game

GAMES = [
    *((deal, Rules()) for deal in range(200, 214)),
    *((deal, Rules(scoring="vegas")) for deal in range(6)),
    *((deal, Rules(draw=1, scoring="vegas")) for deal in range(3)),
    (1, Rules(spaces="any", turn_by_hand=True)),
    (1, Rules(build="suit")),
    (1, Rules(build="any", take_backs=False)),
    (1, Rules("joker")),
    (1, Rules("double")),
]


def card_moves(start, moves):
    """Each as its card, source, target, and the position before it."""
    befores = [start, *(after for _, after in trace(start, moves))]
    for move, before in zip(map(parse_move, moves), befores, strict=False):
        if move.kind == "transfer":
            yield moved_cards(before, move)[0], move.source, move.target, before


def comes_up(position, card):
    """The first pass in which draws alone bring the card to the top, or None."""
    for _ in range(130):
        if position.waste[-1:] == (card,):
            return position.pass_number
        if "d" not in position.legal_moves:
            break
        position = position.play("d")
    return None


class Facts:
    def __init__(self, start, played, better, count):
        self.start, self.after, self.count = start, start.play(played), count
        self.played = next(card_moves(start, played), (None, None, None, None))
        self.line = list(card_moves(start, better))
        self.layout = start.rules.layout
        self.unseen = sum(start.hidden, start.stock if start.pass_number == 1 else ())

    def place(self, target, before):
        return "home" if target[0] == "f" else (before.columns[int(target) - 1] or ("space",))[-1]

    def went(self, card, place):
        return self.played[0] == card and self.place(*self.played[2:]) == place

    def wanted(self, card, place):
        return any(each == card and self.place(*rest) == place for each, _, *rest in self.line)

    def wanted_from_waste(self, card):
        return any(step[:2] == (card, "w") for step in self.line)

    def has_no_place(self, card):
        """A card that the move turned up was not there to be seen."""
        columns = zip(self.after.columns, self.after.hidden, self.start.hidden, strict=True)
        known = [up for up, down, was in columns if down == was and (up or not down)]
        return not any(column_takes(self.layout, up, (card,)) for up in known)

    def is_out(self, card):
        return sum(pile.count(card) for pile in self.after.foundations) < self.layout.pack.count(
            card
        )

    def covers(self, card):
        columns = zip(self.start.columns, self.start.hidden, strict=True)
        return any(up[:1] == (card,) and len(down) == self.count > 0 for up, down in columns)

    def took(self, card, place, other):
        return self.went(card, place) and self.has_no_place(other)

    def displaced(self, card, place, other):
        fits = column_takes(self.layout, () if place == "space" else (place,), (other,))
        return self.took(card, place, other) and fits and self.is_out(other)

    def awaits(self, place):
        """A card that fits there has yet to be seen, and has no other place."""
        fitting = (card for card in self.unseen if column_takes(self.layout, place, (card,)))
        return any(map(self.has_no_place, fitting))

    def lost(self, card):
        was_to_be_had = comes_up(self.start, card) or self.wanted_from_waste(card)
        return was_to_be_had and not comes_up(self.after, card)


CLAIMS = {
    "took-place": lambda f, a, on, b: f.took(a, on, b) and f.wanted(b, on),
    "took-place-deep": lambda f, a, on, b: f.took(a, on, b) and f.wanted(b, on) and f.covers(b),
    "took-space": lambda f, a, b: f.took(a, "space", b) and f.wanted(b, "space"),
    "took-space-deep": lambda f, a, b: f.took(a, "space", b) and f.covers(b),
    "rival": lambda f, a, on, b: f.displaced(a, on, b),
    "rival-king": lambda f, a, b: f.displaced(a, "space", b),
    "rival-unseen": lambda f, a, on: f.went(a, on) and f.awaits((on,)),
    "rival-king-unseen": lambda f, a: f.went(a, "space") and f.awaits(()),
    "home-wanted-unseen": lambda f, a: f.went(a, "home") and f.awaits((a,)),
    "covered": lambda f, a, b: f.went(a, b) and f.wanted(b, "home"),
    "home-early": lambda f, a, b: f.went(a, "home") and f.wanted(b, a),
    "home-wanted": lambda f, a, b: (
        f.took(a, "home", b) and f.is_out(b) and column_takes(f.layout, (a,), (b,))
    ),
    "passed": lambda f, a: f.played[0] is None and f.lost(a),
    "passed-dearly": lambda f, a: (
        f.start.rules.pass_limit and comes_up(f.after, a) > comes_up(f.start, a)
    ),
    "shifted": lambda f, a, b: f.played[:2] == (a, "w") and f.start.rules.draw > 1 and f.lost(b),
    "unread-stock": lambda f, a: (
        f.played[0] == a and (f.start.pass_number, len(f.start.stock)) == (1, f.count)
    ),
    "left-covered": lambda f, a: f.covers(a) and f.line[-1][0] == a,
    "order": lambda f, a: f.line[0][0] == a,
    "could-wait": lambda f, a: f.played[0] == a and not f.line,
    "plain": lambda f: f.played[0] is None and not f.line,
}


@pytest.fixture(scope="module")
def cases():
    """Every legal move that is not the hint, at moments of the greedy player's games."""
    found = []
    for deal, rules in GAMES:
        game = greedy_game(deal, rules)
        views, positions = game.views, game.positions
        for moment, known in list(enumerate(remember(views)))[:90:2]:
            best = len(known.table.legal_moves) > 1 and hint(views[: moment + 1])
            for move in known.table.legal_moves if best and best.move[0] != "t" else ():
                if move != best.move:
                    reason = reason_for(known.table, [move], best.plan.moves)
                    facts = Facts(positions[moment], [move], best.plan.moves, reason.number)
                    found.append(((deal, rules, moment, move), reason, facts))
    return found


def test_every_reason_is_true(cases):
    false = [
        (where, reason)
        for where, reason, facts in cases
        if not CLAIMS[reason.kind](facts, *reason.cards)
    ]
    assert false == []


def test_a_reason_names_only_cards_that_have_been_seen(cases):
    for where, reason, facts in cases:
        is_one_pack = len(set(facts.layout.pack)) == len(facts.layout.pack)
        assert not is_one_pack or set(reason.cards).isdisjoint(facts.unseen), (where, reason)


def test_the_cases_meet_most_kinds_and_nearly_all_name_cards(cases):
    kinds = Counter(reason.kind for _, reason, _ in cases)
    assert set(CLAIMS) == set(FAMILIES)
    assert len(kinds) >= 13, kinds
    assert kinds["plain"] < len(cases) / 100


def misses_a_card(facts, card, other):
    """The winning line, played on after the move, gets as far as a card that does not come up."""
    table = facts.after
    for each, source, target, before in facts.line:
        if each == other and source == "w":
            return facts.played[:2] == (card, "w") and not comes_up(table, other)
        if each != card:
            while source == "w" and table.waste[-1:] != (each,):
                assert comes_up(table, each)
                table = table.play("d")
            place = facts.place(target, before)
            alike = (
                move
                for move in table.legal_moves
                for moved, _, *rest in card_moves(table, [move])
                if moved == each and facts.place(*rest) == place
            )
            table = table.play(next(alike))
    return False


def test_what_a_losing_move_is_said_to_block_is_true():
    kinds = Counter()
    for deal in range(200, 230):
        game = greedy_game(deal, Rules())
        lines = (solve(position, node_limit=5000) for position in game.positions)
        for moment, (before, after) in enumerate(pairwise(lines)):
            if before.verdict != "win" or after.verdict == "win":
                continue
            start, move = game.positions[moment], game.moves[moment]
            known = remember(game.views)[moment].table
            if reason := first_obstacle(start, move, before.moves, known):
                facts = Facts(start, [move], before.moves, reason.number)
                # A card of a long line may be face down as yet, so its depth is not checked here.
                claim = CLAIMS.get(reason.kind.removesuffix("-deep"), misses_a_card)
                assert claim(facts, *reason.cards), (deal, reason)
                assert set(reason.cards).isdisjoint(facts.unseen) and reason.words
            kinds[reason and reason.kind] += 1
            break
    assert kinds[None] <= kinds.total() * 2 / 3 and len(kinds) >= 4, kinds


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_reason_has_words(cases, language):
    for _, reason, _ in cases:
        assert "{" not in reason.words[language]
    values = {"first": "1", "second": "2", "third": "3", "count": 4}
    keys = [f"coach.why.{kind}" for kind in FAMILIES]
    keys += [f"progress.fault.{family}" for family in FAMILIES.values()]
    assert all(text(key, language, **values) for key in keys)

"""What must come out the same from native kernels and from WebAssembly. It runs under both."""

from datetime import date

from klondike import Game, Position, Rules, hint, solve
from klondike.coach.daily import daily_deal
from klondike.coach.deals import has_grade
from klondike.engine.rules import VARIANTS

RULES = [*map(Rules, VARIANTS), Rules(draw=1), Rules(scoring="vegas"), Rules(spaces="any")]


def solved(deal, rules):
    solution = solve(Position.deal(deal, rules), node_limit=20_000)
    return [solution.verdict, solution.nodes, " ".join(solution.moves)]


def hinted(deal, rules):
    game = Game(deal, rules)
    while len(game.moves) < 15 and (found := hint(game.views)):
        game.play(found.move)
    return " ".join(game.moves)


def fingerprint():
    return {
        "solves": [solved(deal, rules) for rules in RULES for deal in range(6)],
        "hints": [hinted(1, rules) for rules in RULES],
        "grades": [has_grade(Position.deal(deal), "hard") for deal in range(3)],
        "daily": [daily_deal(date(2027, 1, day)) for day in (1, 2, 3)],
    }

"""What the stored games add up to. `games` defines played, won and abandoned."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from klondike.store.games import Mode, Record

RECENT_GAMES = 50
"""The recent win rate looks back over this many games, or a twentieth of all if that is more."""
_CHART_POINTS = 120
# A result is a letter: l or w without help, L or W with help from the start, and x or y for a loss
# or a win where help was first taken later. Those count as losses in the unassisted record, or
# else asking for help would be a way to keep a bad game out of it.
_RESULT = "substr('lwLWxy', 1 + (outcome = 'won') + 2 * assisted * (1 + began_alone), 1)"
_UNASSISTED = str.maketrans("xy", "ll", "LW")
_ASSISTED = str.maketrans("LWxy", "lwlw", "lw")
_TOTAL = str.maketrans("LWxy", "lwlw")


class RuleSet(NamedTuple):
    key: str
    """As `codec.to_key` writes it."""
    played: int
    won: int
    lost: int


class Tally(NamedTuple):
    """The bests are those of won games, except the score: Vegas pays for lost games too."""

    played: int
    won: int
    lost: int
    streak: int
    """The latest games: so many wins in a row, or if negative, so many losses."""
    longest_wins: int
    longest_losses: int
    best_time: float | None
    fewest_moves: int | None
    best_score: int | None


class Losses(NamedTuple):
    """The lost games, by what the solver says of their deals."""

    winnable: int
    unwinnable: int
    undecided: int
    unchecked: int


class Point(NamedTuple):
    game: int
    """How many games had ended, this one included."""
    time: float
    value: float


class Summary(NamedTuple):
    unassisted: Tally
    assisted: Tally
    total: Tally
    helped: int
    """The games that are in both tallies: begun alone, and ended with help."""
    practice: Tally
    losses: Losses
    win_rate: list[Point]
    recent_games: int
    recent_rate: list[Point]
    winnings: list[Point]
    """The results of the Vegas games, added up."""
    balance: list[Point]
    """The balance that each cumulative Vegas game left."""


class Bests(NamedTuple):
    seconds: int | None
    moves: int | None
    score: int | None


def bests_besides(db: sqlite3.Connection, game: Record) -> Bests:
    """The bests of the other unassisted games under this one's rules."""
    row = db.execute(
        """SELECT CAST(min(iif(outcome = 'won', seconds, NULL)) AS INTEGER),
            min(iif(outcome = 'won', moves, NULL)), max(score)
        FROM games WHERE mode = 'counted' AND rules = ? AND assisted = 0
            AND outcome IN ('won', 'abandoned') AND id != (SELECT id FROM games WHERE uid = ?)""",
        (game.rules, game.uid),
    ).fetchone()
    return Bests(*row)


def rule_sets(db: sqlite3.Connection) -> list[RuleSet]:
    """Each set of rules that has been played, the most played first."""
    rows = db.execute(
        """SELECT rules, sum(outcome != 'untouched') AS played, sum(outcome = 'won'),
            sum(outcome = 'abandoned')
        FROM games WHERE mode = 'counted' GROUP BY rules
        HAVING played ORDER BY played DESC, rules"""
    )
    return [RuleSet(*row) for row in rows]


def summarise(db: sqlite3.Connection, rules: str | None = None) -> Summary:
    """The figures for one set of rules, or for all. Across rules there are no bests."""
    ended, groups = _ended(db, rules, "counted"), _groups(db, rules, "counted")
    letters = "".join([row[1] for row in ended])
    results = letters.translate(_TOTAL)
    times = [row[0] for row in ended]
    vegas = [row for row in ended if row[2] is not None]
    cumulative = [row for row in vegas if row[3] is not None]
    wins = [0, *accumulate(map("w".__eq__, results))]
    recent = max(RECENT_GAMES, len(ended) // 20)
    counts = [index + 1 for index in _spread(len(ended))]

    def rate(count: int, last: int) -> Point:
        first = max(count - last, 0)
        return Point(count, times[count - 1], (wins[count] - wins[first]) / (count - first))

    verdicts: Counter[str | None] = Counter()
    for group in groups:
        if group["outcome"] == "abandoned":
            verdicts[group["verdict"]] += group["games"]

    alone = [group for group in groups if group["began_alone"] or not group["assisted"]]
    assisted = [group for group in groups if group["assisted"]]
    practised = "".join([row[1] for row in _ended(db, rules, "practice")]).translate(_TOTAL)
    unassisted = [group for group in groups if not group["assisted"]]
    return Summary(
        unassisted=_tally(letters.translate(_UNASSISTED), unassisted, rules)._replace(
            played=sum(group["games"] for group in alone)
        ),
        assisted=_tally(letters.translate(_ASSISTED), assisted, rules),
        total=_tally(results, groups, rules),
        helped=letters.count("x") + letters.count("y"),
        practice=_tally(practised, _groups(db, rules, "practice"), rules),
        losses=Losses(verdicts["win"], verdicts["loss"], verdicts["unknown"], verdicts[None]),
        win_rate=[rate(count, count) for count in counts],
        recent_games=recent,
        recent_rate=[rate(count, recent) for count in counts if count >= recent],
        winnings=_points(vegas, list(accumulate(row[2] for row in vegas))),
        balance=_points(cumulative, [row[3] for row in cumulative]),
    )


def _scope(rules: str | None) -> str:
    return "mode = :mode" if rules is None else "mode = :mode AND rules = :rules"


def _ended(db: sqlite3.Connection, rules: str | None, mode: Mode) -> list[tuple[Any, ...]]:
    """Each game's time, result, Vegas dollars and balance, oldest first."""
    cursor = db.cursor()
    # Plain tuples are quicker to make.
    cursor.row_factory = None
    index = "games_by_time" if rules is None else "games_by_rules"
    return cursor.execute(
        f"""SELECT updated, {_RESULT}, iif(instr(rules, 'vegas'), score, NULL), balance
        FROM games INDEXED BY {index}
        WHERE {_scope(rules)} AND outcome IN ('won', 'abandoned') ORDER BY updated""",
        {"rules": rules, "mode": mode},
    ).fetchall()


def _groups(db: sqlite3.Connection, rules: str | None, mode: Mode) -> list[sqlite3.Row]:
    return db.execute(
        f"""SELECT assisted, began_alone, outcome, verdict, count(*) AS games,
            min(seconds) AS seconds, min(moves) AS moves, max(score) AS score
        FROM games WHERE {_scope(rules)} AND outcome != 'untouched' GROUP BY rules, 1, 2, 3, 4""",
        {"rules": rules, "mode": mode},
    ).fetchall()


def _tally(results: str, groups: list[sqlite3.Row], rules: str | None) -> Tally:
    ended = [group for group in groups if rules and group["outcome"] != "playing"]
    won = [group for group in ended if group["outcome"] == "won"]
    scored = [] if "scoring=none" in (rules or "") else ended
    return Tally(
        played=sum(group["games"] for group in groups),
        won=results.count("w"),
        lost=results.count("l"),
        streak=len(results.rstrip("l")) - len(results.rstrip("w")),
        longest_wins=max(map(len, results.split("l"))),
        longest_losses=max(map(len, results.split("w"))),
        best_time=min((group["seconds"] for group in won), default=None),
        fewest_moves=min((group["moves"] for group in won), default=None),
        best_score=max((group["score"] for group in scored), default=None),
    )


def _points(games: Sequence[tuple[float, ...]], values: list[int]) -> list[Point]:
    return [Point(index + 1, games[index][0], values[index]) for index in _spread(len(games))]


def _spread(length: int) -> Sequence[int]:
    """As many indices as a chart can show, evenly from the first to the last."""
    if length <= _CHART_POINTS:
        return range(length)
    return [step * (length - 1) // (_CHART_POINTS - 1) for step in range(_CHART_POINTS)]

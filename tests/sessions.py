"""Games for the tests of the store, the server and the page."""

from itertools import count
from urllib.parse import urlencode

from klondike import Position, Rules, solve
from klondike.session import respond, respond_again
from tests.engine.tables import recorded_games


def recorded(variant="classic", draw=3, scoring="standard"):
    """The deal and the moves of a won game."""
    rules = Rules(variant, draw, scoring=scoring)
    row = next(row for row in recorded_games() if row["rules"] == rules)
    return row["deal"], row["moves"].split()


def arranged(tops, stock="", under="", variant="classic"):
    """A seven-column deal with these cards face up, these first in the stock, and these just
    under the face-up cards of columns 2 onward."""
    places = dict(zip((0, 7, 13, 18, 22, 25, 27), tops.split(), strict=True))
    places |= dict(zip((1, 8, 14, 19, 23, 26), under.split(), strict=False))
    places |= dict(enumerate(stock.split(), 28))
    pack = Rules(variant).layout.pack
    rest = (card for card in pack if card not in places.values())
    return " ".join(places.get(place) or next(rest) for place in range(len(pack)))


def link(deal, **rules):
    return "?" + urlencode({"deal": deal, **rules})


def act(session, name, **arguments):
    """An action's answer, once the thinker is done. It must not be a refusal."""
    arguments = {"revision": session.revision} | arguments
    reply = respond(session, name, arguments)
    while reply.pending:
        reply.pending.wait(None)
        reply = respond_again(session, name, arguments, reply)
    assert reply.status == 200, reply.body
    return reply.body


def exported(session, form="json"):
    return act(session, f"stats/export.{form}").content


class HeldJob:
    def __init__(self, task, arguments):
        self.task, self.arguments = task, arguments
        self.status, self.answer, self.progress = "thinking", None, None

    def end(self, answer, status="done"):
        self.answer, self.status = answer, status

    def cancel(self):
        self.status = "cancelled" if self.status == "thinking" else self.status


class HeldThinker:
    """Answers nothing until the test ends a job."""

    def __init__(self):
        self.jobs = []

    def submit(self, task, *arguments):
        self.jobs.append(HeldJob(task, arguments))
        return self.jobs[-1]


def records(session, columns="outcome"):
    with session.database.reading() as db:
        return [tuple(row) for row in db.execute(f"SELECT {columns} FROM games ORDER BY id")]


def win(session, scoring="standard", **rules):
    deal, moves = recorded(scoring=scoring)
    session.new_game(deal, Rules(scoring=scoring, **rules))
    session.play(" ".join(moves[:-1]))
    session.play(moves[-1])


def lose(session, deal=1, rules=None, moves="d"):
    session.new_game(deal, rules or Rules())
    session.play(moves)
    session.new_game(0, Rules())


def thrown_away(rules=None):
    """A winnable deal, and moves of which only the last loses it."""
    for deal in count():
        start = Position.deal(deal, rules or Rules())
        line = solve(start, node_limit=2000).moves
        for length in range(min(len(line), 30)):
            position = start.play(" ".join(line[:length]))
            for move in position.legal_moves:
                if length > 3 and solve(position.play(move), node_limit=500).verdict == "loss":
                    return deal, [*line[:length], move]
    raise AssertionError

"""`klondike review`: judge a game, keeping luck apart from skill."""

from typing import Annotated, Any

import typer

from klondike.cli.dealsource import GivenDeal, read_deals
from klondike.cli.options import DealArgument, JsonFlag, MovesOption, SeedOption, with_rules
from klondike.cli.output import print_json, say
from klondike.coach.assessment import Mistake
from klondike.coach.commentary import Commentary
from klondike.coach.habits import habit_words
from klondike.coach.review import USUAL_SECONDS, Review, review
from klondike.engine.errors import on_line
from klondike.engine.rules import Rules
from klondike.game import Game

TimeLimit = Annotated[
    float, typer.Option(metavar="S", help="Seconds for the solver to find where each was lost.")
]


@with_rules
def command(
    deal: DealArgument,
    *,
    moves: MovesOption = "",
    time_limit: TimeLimit = USUAL_SECONDS,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
    rules: Rules,
) -> None:
    """Judge a game: its chances, its mistakes and why, and where it was lost."""
    for given in read_deals(deal, rules):
        with on_line(given.line):
            game = Game(given.deal, rules)
            game.play(moves)
            found = review(game, time_limit=time_limit, seed=seed)
        if as_json:
            print_json(given.origin | _as_json(found))
        else:
            _report(given, Commentary(game, found))


def _as_json(found: Review) -> dict[str, Any]:
    payouts = {"best_payout": found.best_payout, "payout_left": found.payout_left}
    return vars(found) | {
        "better": " ".join(found.better),
        "mistakes": [_mistake_json(mistake) for mistake in found.mistakes],
        "obstacle": found.obstacle and found.obstacle._asdict(),
        **{
            name: payout and payout._asdict() | {"moves": " ".join(payout.moves)}
            for name, payout in payouts.items()
        },
    }


def _mistake_json(mistake: Mistake) -> dict[str, Any]:
    return mistake._asdict() | {
        "better": " ".join(mistake.better),
        "reason": mistake.reason.words["en"],
        "kind": mistake.reason.kind,
        "cards": mistake.reason.cards,
    }


def _report(given: GivenDeal, told: Commentary) -> None:
    say(f"{given.label}: {told.headline['en']}", "bold")
    for line in filter(None, (told.summary, told.payouts)):
        say(line["en"])
    for moment in map(told.moment_json, told.marked):
        say()
        say(moment["name"]["en"], "bold")
        for part in moment["story"]:
            moves = f" ({' '.join(moment['better'])})" if part["tone"] == "good" else ""
            say(part["words"]["en"] + moves, "red" if part["tone"] == "bad" else None)
        if moment["habit"]:
            say(habit_words(moment["habit"])["en"])

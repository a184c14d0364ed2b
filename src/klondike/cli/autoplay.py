"""`klondike autoplay`: play whole games, not seeing hidden cards."""

import time
from functools import partial
from itertools import chain
from typing import Annotated, NamedTuple

import typer

from klondike.cli.dealsource import GivenDeal, count_deals, read_deals
from klondike.cli.options import (
    DealArgument,
    JobsOption,
    JsonFlag,
    MovesOption,
    SeedOption,
    with_rules,
)
from klondike.cli.output import print_json, progress, say
from klondike.engine.errors import on_line
from klondike.engine.notation import split_moves
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.engine.unknown import has_unknown, require_named
from klondike.formats import write_position
from klondike.parallel import ordered_map
from klondike.player import autoplay, chances, prepare

ChancesFlag = Annotated[
    bool, typer.Option("--chances", help="Give the chance of winning at each position.")
]


class _Result(NamedTuple):
    won: bool
    moves: str
    """Those that follow `--moves`."""
    score: int
    home: int
    seconds: float
    chances: list[float] | None
    position: str | None
    """The start with its `??` cards as they were dealt, if it had any."""


@with_rules
def command(
    deal: DealArgument,
    *,
    moves: MovesOption = "",
    with_chances: ChancesFlag = False,
    seed: SeedOption = 0,
    jobs: JobsOption = 1,
    as_json: JsonFlag = False,
    rules: Rules,
) -> None:
    """Play a game to its end by following the hints, without undo."""
    deals = (_checked(given, moves) for given in read_deals(deal, rules))
    first = next(deals)
    # Bad input is refused before the wait for Numba, and the jobs share one compilation.
    prepare()
    play = partial(_play, moves=moves, with_chances=with_chances, seed=seed)
    played = ordered_map(play, chain([first], deals), jobs)
    games = wins = total = 0
    for given, result in progress(played, count_deals(deal, rules)):
        games, wins, total = games + 1, wins + result.won, total + result.score
        if as_json:
            fields = {name: value for name, value in result._asdict().items() if value is not None}
            print_json(given.origin | fields)
        else:
            _report(given, result)
    if games > 1 and not as_json:
        mean = "" if rules.scoring == "none" else f" Mean score {total / games:,.2f}."
        say(f"Won {wins:,} of {games:,} ({wins / games:.1%}).{mean}", "bold")


def _checked(given: GivenDeal, moves: str) -> GivenDeal:
    position = given.position(moves)
    with on_line(given.line):
        require_named(position)
    return given


def _play(given: GivenDeal, moves: str, with_chances: bool, seed: int) -> tuple[GivenDeal, _Result]:
    prepare()
    started = time.perf_counter()
    game = autoplay(given.deal, given.rules, seed=seed, moves=moves)
    seconds = round(time.perf_counter() - started, 4)
    first = len(split_moves(moves))
    ahead = chances(game.views, first=first, seed=seed)
    guessed = isinstance(given.deal, Position) and has_unknown(given.deal)
    return given, _Result(
        game.won,
        " ".join(game.moves[first:]),
        game.score,
        game.position.home,
        seconds,
        [round(each.win, 4) for each in ahead] if with_chances else None,
        write_position(game.positions[0]) if guessed else None,
    )


def _report(given: GivenDeal, result: _Result) -> None:
    pack = len(given.rules.layout.pack)
    ending = "won" if result.won else f"gave up with {result.home} of {pack} cards home"
    score = "" if given.rules.scoring == "none" else f", score {result.score:,}"
    line = f"{given.label}: {ending} after {len(result.moves.split())} moves{score}."
    say(line, "green" if result.won else None)
    if result.position:
        say(f"The ?? cards were dealt at random:\n{result.position}")
    if given.line is None:
        say(result.moves)
    if result.chances:
        say("Chances: " + " ".join(f"{each:.0%}" for each in result.chances))

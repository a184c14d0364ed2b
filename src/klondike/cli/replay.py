"""`klondike replay`: play moves on a deal and show the result."""

from typing import Annotated

import typer

from klondike.cli.dealsource import read_deals
from klondike.cli.options import DealArgument, JsonFlag, MovesOption, RevealFlag, with_rules
from klondike.cli.output import print_json, say
from klondike.cli.written import Format, FormatOption, json_field, show
from klondike.engine.errors import on_line
from klondike.engine.rules import Rules
from klondike.engine.stuck import is_stuck
from klondike.game import Game


@with_rules
def command(
    deal: DealArgument,
    *,
    moves: MovesOption = "",
    seconds: Annotated[
        float, typer.Option(metavar="S", help="The clock at the end, for --timed.")
    ] = 0,
    form: FormatOption = Format.TABLE,
    reveal: RevealFlag = False,
    as_json: JsonFlag = False,
    rules: Rules,
) -> None:
    """Play moves on a deal, and show the result or write it out as a position."""
    for given in read_deals(deal, rules):
        game = Game(given.deal, rules)
        with on_line(given.line):
            game.play(moves)
        game.seconds = seconds
        with on_line(given.line):
            if as_json:
                print_json(given.origin | _record(game) | json_field(game.position, form))
                continue
            show(given, game.position, form, reveal)
        if form == Format.TABLE:
            _report(game)


def _record(game: Game) -> dict[str, object]:
    return {
        "won": game.won,
        "score": game.score,
        "home": game.position.home,
        "legal": game.legal_moves,
        "moves": " ".join(game.moves),
        "pass": game.position.pass_number,
        "assisted": game.assisted,
        "stuck": is_stuck(game.position),
    }


def _report(game: Game) -> None:
    facts = [
        f"Moves {len(game.moves)}",
        f"Home {game.position.home} of {len(game.rules.layout.pack)}",
        f"Pass {game.position.pass_number}",
    ]
    if game.rules.scoring != "none":
        facts.append(f"Score {_score(game)}")
    if game.assisted:
        facts.append("assisted")
    say(" · ".join(facts))
    if game.won:
        say("The game is won.", "bold green")
        return
    say(f"Legal moves: {' '.join(game.legal_moves) or 'none'}")
    if is_stuck(game.position):
        say(
            "No more moves: none of these leads anywhere." if game.legal_moves else "No more moves."
        )


def _score(game: Game) -> str:
    def amount(value: int) -> str:
        dollar = "$" if game.rules.scoring == "vegas" else ""
        return f"{'−' if value < 0 else ''}{dollar}{abs(value):,}"

    points, penalty, bonus = game.score_parts
    clock = f" − {penalty} for time" if penalty else ""
    clock += f" + {amount(bonus)} bonus" if bonus else ""
    return amount(game.score) + (f" ({amount(points)}{clock})" if clock else "")

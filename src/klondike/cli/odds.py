"""`klondike odds`: how often a range of deals is won."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from klondike.cli.dealsource import read_deals
from klondike.cli.options import JobsOption, SeedOption, with_rules
from klondike.cli.output import console, print_json, say, warn
from klondike.engine.errors import KlondikeError
from klondike.engine.position import Deal
from klondike.engine.rules import Rules
from klondike.odds import (
    Ceiling,
    Comparison,
    Odds,
    StrategyError,
    ceiling,
    compare,
    survey,
    survey_in_stages,
)
from klondike.odds.staged import StagedOdds
from klondike.odds.words import (
    difference_in_words,
    estimate_in_words,
    interval_in_words,
    money,
    places_for,
    player_in_words,
    rules_in_words,
)
from klondike.solver import DEFAULT_MEMORY_MB, default_node_limit

_COUNT = re.compile(r"\s*[-+]?\d{1,30}(_\d{3}){0,9}\s*")
_SECONDS_BETWEEN_LOG_LINES = 10
_NODE_LIMIT_HELP = (
    f"The solver's positions for each deal. Default: {default_node_limit(Rules()):,}, or "
    f"{default_node_limit(Rules('double')):,} with two packs or jokers."
)
_OUTPUT_HELP = (
    "Save each deal in a CSV file. Run again to resume; raise --deals to extend; "
    "raise --node-limit or --memory to retry only the undecided."
)
_PLAYER_HELP = (
    "solver (sees every card), fair, greedy, or FILE.py:NAME: your own function NAME(views), "
    "which returns a move, or None to give up."
)
_DEALS_HELP = "How many deals to play, or a file of deals (- for standard input)."
_AGAINST_HELP = "Compare with this player on the same deals."
_CEILING_HELP = (
    "Estimate a win rate that no strategy can beat without seeing the face-down cards. "
    "--output is then a small JSON file."
)
_STAGED_HELP = (
    "For millions of deals: pursue only a random share of the hard ones. "
    "--output is then a small JSON file."
)


@with_rules
def command(
    *,
    asked: Annotated[str, typer.Option("--deals", metavar="N|FILE", help=_DEALS_HELP)],
    start: Annotated[int, typer.Option(metavar="K", help="The first deal number.")] = 0,
    player: Annotated[str, typer.Option(metavar="NAME", help=_PLAYER_HELP)] = "solver",
    against: Annotated[str | None, typer.Option(metavar="NAME", help=_AGAINST_HELP)] = None,
    staged: Annotated[bool, typer.Option("--staged", help=_STAGED_HELP)] = False,
    blind: Annotated[bool, typer.Option("--ceiling", help=_CEILING_HELP)] = False,
    seed: SeedOption = 0,
    node_limit: Annotated[int | None, typer.Option(metavar="N", help=_NODE_LIMIT_HELP)] = None,
    memory: Annotated[
        int, typer.Option(metavar="MB", help="Memory for the solver's search, in each job.")
    ] = DEFAULT_MEMORY_MB,
    jobs: JobsOption = 1,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers instead."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT_HELP)
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the estimate: .png, .svg or .pdf.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object in all.")] = False,
    rules: Rules,
) -> None:
    """Measure how often deals are won, with a 95% interval."""
    started = time.perf_counter()
    deals: int | list[Deal] = (
        int(asked) if _COUNT.fullmatch(asked) else [each.deal for each in read_deals(asked, rules)]
    )
    if staged or blind:
        flag = "--staged" if staged else "--ceiling"
        if not isinstance(deals, int):
            raise KlondikeError(f"{flag} takes a number of deals, not a file")
        if staged and blind:
            raise KlondikeError("choose --staged or --ceiling, not both")
        if player != "solver" or (against, node_limit, plot) != (None, None, None):
            raise KlondikeError(f"{flag} takes no --player, --against, --node-limit or --plot")
        summarise = partial(survey_in_stages, memory_mb=memory) if staged else ceiling
        with _progress(deals, output, estimate_in_words if staged else _ceiling_so_far) as show:
            found = summarise(
                deals,
                rules,
                start=start,
                jobs=jobs,
                scheduler=scheduler,
                output=output,
                on_progress=show,
            )
        if not as_json:
            _introduce(start, deals, rules)
            _report_ceiling(found) if isinstance(found, Ceiling) else _report_stages(found)
        elif isinstance(found, Ceiling):
            print_json(asdict(found) | _asked(start, "ceiling", None, started))
        else:
            answer = _asked(start, player, found.plan[-1].node_limit, started)
            print_json(found.odds._asdict() | answer | {"stages": found.stages()})
        return
    measure = survey if against is None else partial(compare, against=against)
    with _progress(deals if isinstance(deals, int) else len(set(deals)), output) as show:
        result = measure(
            deals,
            rules,
            start=start,
            player=player,
            seed=seed,
            node_limit=node_limit,
            memory_mb=memory,
            jobs=jobs,
            scheduler=scheduler,
            output=output,
            plot=plot,
            on_progress=show,
        )
    budget = (node_limit or default_node_limit(rules)) if "solver" in (player, against) else None
    all_odds = [result] if isinstance(result, Odds) else [result.player, result.against]
    if as_json:
        answer = _asked(start, player, budget, started)
        if isinstance(result, Comparison):
            rival = result.against._asdict() | {"player": against}
            answer |= result._asdict() | {"player": player, "against": rival}
        print_json(all_odds[0]._asdict() | answer)
        return
    _introduce(start, deals, rules)
    for name, odds in zip((player, against), all_odds, strict=False):
        say(f"Played by {player_in_words(name)}.")
        _report(odds)
        if odds.dollars is not None:
            margin = "" if odds.dollars_margin is None else f" ± ${odds.dollars_margin:,.2f}"
            say(f"Mean Vegas dollars: {money(odds.dollars)}{margin} a game.")
    if isinstance(result, Comparison):
        say(
            f"Deals won by only the first: {result.only_player:,}. "
            f"By only the second: {result.only_against:,}."
        )
        say(f"Difference, with its paired 95% interval: {difference_in_words(result)}.", "bold")
    if any(odds.unknown for odds in all_odds):
        again = "retries only those" if output else "decides more"
        say(
            f"Undecided deals widen the interval. A --node-limit above {budget:,} {again}, "
            f"as does a --memory above {memory:,} for those that ran out of it."
        )


def _asked(start: int, player: str, node_limit: int | None, started: float) -> dict[str, object]:
    seconds = round(time.perf_counter() - started, 3)
    return {"start": start, "player": player, "node_limit": node_limit, "seconds": seconds}


def _introduce(start: int, deals: int | list[Deal], rules: Rules) -> None:
    if isinstance(deals, int):
        say(f"Deals {start:,} to {start + deals - 1:,} of {rules_in_words(rules)}.")
    else:
        say(f"The listed deals of {rules_in_words(rules)}.")


def _report_ceiling(found: Ceiling) -> None:
    say(f"  won with all cards seen  {found.all_seen:>7.2%}")
    say(f"  lost for not seeing them {found.all_seen - found.ceiling:>7.2%} at least")
    interval = interval_in_words(found.low, found.high)
    say(f"No blind strategy wins more than {found.ceiling:.2%} (95% interval {interval}).", "bold")


def _report_stages(found: StagedOdds) -> None:
    say("".join(f"{name:>13}" for name in ("node limit", "one in", "tried", "won", "lost")))
    for stage in found.stages():
        say("".join(f"{figure:>13,}" for figure in stage.values()))
    say("Estimated from those, for all the deals:")
    _report(found.odds)


def _report(odds: Odds) -> None:
    width, places = len(f"{odds.deals:,}"), places_for(odds)
    for name, count in (("won", odds.wins), ("lost", odds.losses), ("undecided", odds.unknown)):
        say(f"  {name:<10} {count:>{width},} {count / odds.deals:>8.{places}%}")
    say(
        f"Chance of a win: {interval_in_words(odds.low, odds.high, places)} (95% interval).", "bold"
    )


@contextmanager
def _progress(
    deals: int, output: Path | None, in_words: Callable[[Odds], str] = estimate_in_words
) -> Iterator[Callable[[Odds], None]]:
    """Show the running estimate, and leave the last one behind on Ctrl+C or a player's fault."""
    latest: Odds | None = None
    with (_bar if sys.stderr.isatty() else _log_lines)(deals) as draw:

        def show(odds: Odds) -> None:
            nonlocal latest
            latest = odds
            draw(odds.deals, in_words(odds))

        try:
            yield show
        except StrategyError as error:
            if error.odds:
                _say_how_far(error.odds.deals, in_words(error.odds), output)
            raise
        except KeyboardInterrupt:
            if latest:
                _say_how_far(latest.deals, in_words(latest), output)
            raise


def _ceiling_so_far(odds: Odds) -> str:
    return f"a ceiling of {interval_in_words(odds.low, odds.high)}"


def _say_how_far(done: int, estimate: str, output: Path | None) -> None:
    kept = f"The same command resumes from {output}." if output else "Nothing is saved."
    warn(f"stopped after {done:,} deals: {estimate}. {kept}")


@contextmanager
def _bar(deals: int) -> Iterator[Callable[[int, str], None]]:
    from rich import progress as bars

    with bars.Progress(
        bars.BarColumn(None),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        bars.TextColumn("{task.description}", markup=False),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=deals)

        def draw(done: int, estimate: str) -> None:
            if not 0 < bar.tasks[0].completed <= done:
                # Deals read from a file would pass for a burst of speed. A rival starts again.
                bar.reset(task, completed=done)
            bar.update(task, completed=done, description=estimate)

        yield draw


@contextmanager
def _log_lines(deals: int) -> Iterator[Callable[[int, str], None]]:
    last_line = time.monotonic()

    def draw(done: int, estimate: str) -> None:
        nonlocal last_line
        if time.monotonic() - last_line >= _SECONDS_BETWEEN_LOG_LINES:
            last_line = time.monotonic()
            warn(f"{done:,} of {deals:,} deals: {estimate}")

    yield draw

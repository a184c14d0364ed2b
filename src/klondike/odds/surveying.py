"""Playing deals and counting the outcomes."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import get_args

from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.position import Deal
from klondike.engine.rules import DEFAULT_RULES, Rules, checked_rules
from klondike.odds.blind import Ceiling, measure_ceiling
from klondike.odds.deals import Deals, check_positive, checked_deals, checked_range
from klondike.odds.files import check_destination
from klondike.odds.pairing import Comparison, Verdicts, paired
from klondike.odds.players import Method, Player
from klondike.odds.plot import check_plot, save_plot
from klondike.odds.running import start_run
from klondike.odds.staged import StagedOdds, count_in_stages
from klondike.odds.strategies import Chooser, Strategy, from_file, from_function
from klondike.odds.tally import Odds
from klondike.odds.words import difference_in_words
from klondike.solver import DEFAULT_MEMORY_MB, default_node_limit

PathLike = str | os.PathLike[str]


def survey(
    deals: int | Iterable[Deal],
    rules: Rules = DEFAULT_RULES,
    *,
    start: int = 0,
    player: str | Chooser = "solver",
    seed: int = 0,
    node_limit: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    jobs: int = 1,
    scheduler: str | None = None,
    output: PathLike | None = None,
    plot: PathLike | None = None,
    on_progress: Callable[[Odds], object] | None = None,
) -> Odds:
    """Play a list of deals, or so many deal numbers from `start`. Any machine counts alike.

    `player` is `solver`, `fair`, `greedy`, `FILE.py:NAME`, or a function from the views of a game
    so far to a move, or to None to give up. `output` is a CSV file. Deals that it holds are not
    played again, except those that a smaller budget left undecided. `on_progress` gets the
    estimate after each deal that is played.
    """
    chosen = checked_deals(deals, checked_rules(rules), start)
    (method,) = _checked_methods(rules, [player], seed, node_limit, memory_mb)
    check_positive("jobs", jobs)
    _check_files(output, plot)
    with start_run(chosen, jobs, scheduler, on_progress) as run:
        tally = run.count(method, None if output is None else Path(output))
    if plot is not None:
        save_plot(Path(plot), rules, [(method.player, [*tally.trail, tally.odds()])])
    return tally.odds()


def compare(
    deals: int | Iterable[Deal],
    rules: Rules = DEFAULT_RULES,
    *,
    player: str | Chooser = "solver",
    against: str | Chooser,
    start: int = 0,
    seed: int = 0,
    node_limit: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    jobs: int = 1,
    scheduler: str | None = None,
    output: PathLike | None = None,
    plot: PathLike | None = None,
    on_progress: Callable[[Odds], object] | None = None,
) -> Comparison:
    """Survey `player` and then `against` on the same deals. The rest is as for `survey`.

    The second player's rows go beside `output`: `odds.against.csv` for `odds.csv`.
    """
    chosen = checked_deals(deals, checked_rules(rules), start)
    methods = _checked_methods(rules, [player, against], seed, node_limit, memory_mb)
    check_positive("jobs", jobs)
    _check_files(output, plot)
    files = [None, None] if output is None else [Path(output), _file_of_rival(Path(output))]
    verdicts = Verdicts(chosen), Verdicts(chosen)
    with start_run(chosen, jobs, scheduler, on_progress) as run:
        # The second file is refused, if it must be, before the first player spends any time.
        run.check(methods[1], files[1])
        tallies = list(map(run.count, methods, files, [each.note for each in verdicts]))
    comparison = paired(tallies[0].odds(), tallies[1].odds(), *verdicts)
    if plot is not None:
        trails = [(m.player, [*t.trail, t.odds()]) for m, t in zip(methods, tallies, strict=True)]
        save_plot(Path(plot), rules, trails, f": a difference of {difference_in_words(comparison)}")
    return comparison


def survey_in_stages(
    deals: int,
    rules: Rules = DEFAULT_RULES,
    *,
    start: int = 0,
    memory_mb: int = DEFAULT_MEMORY_MB,
    jobs: int = 1,
    scheduler: str | None = None,
    output: PathLike | None = None,
    on_progress: Callable[[Odds], object] | None = None,
) -> StagedOdds:
    """As `survey` by the solver, but only a share of the hard deals is pursued to the end.

    It reaches a narrow interval sooner. `output` is a small JSON file from which it resumes.
    """
    numbers = checked_range(start, deals)
    (method,) = _checked_methods(rules, ["solver"], 0, None, memory_mb)
    check_positive("jobs", jobs)
    with start_run(Deals(numbers), jobs, scheduler, on_progress) as run:
        return count_in_stages(run, numbers, method, None if output is None else Path(output))


def ceiling(
    deals: int,
    rules: Rules = DEFAULT_RULES,
    *,
    start: int = 0,
    jobs: int = 1,
    scheduler: str | None = None,
    output: PathLike | None = None,
    on_progress: Callable[[Odds], object] | None = None,
) -> Ceiling:
    """A win rate that no strategy can beat without seeing the face-down cards.

    `output` is a small JSON file from which it resumes.
    """
    numbers = checked_range(start, deals)
    (method,) = _checked_methods(rules, ["solver"], 0, None, DEFAULT_MEMORY_MB)
    if not rules.facts.one_of_each:
        raise KlondikeError("a ceiling is for games of one pack")
    check_positive("jobs", jobs)
    with start_run(Deals(numbers), jobs, scheduler, on_progress) as run:
        return measure_ceiling(run, numbers, method, None if output is None else Path(output))


def _file_of_rival(output: Path) -> Path:
    return output.with_stem(f"{output.stem}.against")


def _check_files(output: PathLike | None, plot: PathLike | None) -> None:
    if output is not None:
        check_destination(Path(output))
    if plot is not None:
        check_plot(Path(plot))
        if output is not None and Path(output).resolve() == Path(plot).resolve():
            raise KlondikeError("the plot and the output must be different files")


def _checked_methods(
    rules: Rules, given: list[str | Chooser], seed: int, node_limit: int | None, memory_mb: int
) -> list[Method]:
    rules, players = checked_rules(rules), list(map(_checked_player, given))
    if node_limit is None:
        node_limit = default_node_limit(rules)
    elif "solver" not in players:
        raise KlondikeError(f"a node limit is for the solver, not the {players[0]} player")
    check_positive("the node limit", node_limit)
    check_positive("the memory limit", memory_mb)
    return [Method(rules, player, seed, node_limit, memory_mb) for player in players]


def _checked_player(player: str | Chooser) -> Player | Strategy:
    if callable(player):
        return from_function(player)
    built_in: tuple[Player, ...] = get_args(Player)
    if player in built_in:
        return player
    if isinstance(player, str) and (":" in player or player.endswith(".py")):
        return from_file(player)
    choices = ", ".join(built_in)
    raise KlondikeError(f"unknown player {quoted(player)}: choose from {choices} or FILE.py:NAME")

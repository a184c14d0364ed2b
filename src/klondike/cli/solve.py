"""`klondike solve`: whether a deal can be won, seeing every card."""

from functools import partial
from itertools import chain, groupby
from typing import Annotated, Any

import typer

from klondike.cli.dealsource import GivenDeal, count_deals, read_deals
from klondike.cli.describe import describe_move
from klondike.cli.options import DealArgument, JobsOption, JsonFlag, MovesOption, with_rules
from klondike.cli.output import print_json, progress, say
from klondike.engine.errors import on_line
from klondike.engine.notation import DRAW
from klondike.engine.position import Position, trace
from klondike.engine.rules import Rules
from klondike.engine.unknown import require_known
from klondike.parallel import ordered_map
from klondike.solver import DEFAULT_MEMORY_MB, Goal, Solution, prepare, solve
from klondike.solver.budget import Limits

_BATCHES_A_JOB, _LARGEST_BATCH = 50, 32

_Answer = dict[str, Any] | tuple[GivenDeal, Solution]


@with_rules
def command(
    deal: DealArgument,
    *,
    moves: MovesOption = "",
    goal: Annotated[
        Goal, typer.Option(help="Any win, the shortest win, or the most cards home.")
    ] = "win",
    time_limit: Annotated[
        float | None, typer.Option(metavar="S", help="Seconds for each deal. Default: no limit.")
    ] = None,
    node_limit: Annotated[
        int | None,
        typer.Option(metavar="N", help="Positions for each deal: the same answer on any machine."),
    ] = None,
    memory: Annotated[
        int, typer.Option(metavar="MB", help="Memory for the search, in each job.")
    ] = DEFAULT_MEMORY_MB,
    jobs: JobsOption = 1,
    as_json: JsonFlag = False,
    rules: Rules,
) -> None:
    """Say whether a deal can be won, seeing every card, and how."""
    deals = read_deals(deal, rules)
    first = next(deals)
    # Bad input is refused before the wait for the compiler, not after it.
    _position(first, moves)
    Limits(time_limit, node_limit, memory)
    prepare(rules, goal)
    asked = {"goal": goal, "time_limit": time_limit, "node_limit": node_limit, "memory_mb": memory}
    count = count_deals(deal, rules)
    # Most deals take less time than sending one to a worker. A pipe's are never held back.
    batch = min((count or 0) // (_BATCHES_A_JOB * jobs) + 1, _LARGEST_BATCH)
    answer = partial(_record if as_json else _solve, moves, asked)
    answers = ordered_map(answer, chain([first], deals), min(jobs, count or jobs), batch)
    for each in progress(answers, count):
        if isinstance(each, dict):
            print_json(each)
        else:
            _report(*each, moves, goal)


def _position(given: GivenDeal, moves: str) -> Position:
    position = given.position(moves)
    with on_line(given.line):
        require_known(position)
    return position


def _solve(moves: str, asked: dict[str, Any], given: GivenDeal) -> _Answer:
    return given, solve(_position(given, moves), **asked)


def _record(moves: str, asked: dict[str, Any], given: GivenDeal) -> _Answer:
    """Made in the worker, since it is much less to send back than a deal and its moves."""
    solution = solve(_position(given, moves), **asked)
    fields = {
        "verdict": solution.verdict,
        "moves": " ".join(solution.moves),
        "nodes": solution.nodes,
        "seconds": round(solution.seconds, 6),
    }
    best = {"length": solution.length, "home": solution.home, "proved": solution.proved}
    return given.origin | fields | ({} if asked["goal"] == "win" else best)


def _report(given: GivenDeal, solution: Solution, played: str, goal: Goal) -> None:
    subject = given.label
    if given.number is None and not given.line:
        subject = f"This {subject.lower()}"
    here = " from here" if played.strip() else ""
    effort = f"{solution.nodes:,} positions in {solution.seconds:.2f} s"
    if solution.verdict == "loss":
        say(f"{subject} cannot be won{here}: proved after {effort}.", "red")
    elif solution.verdict == "unknown":
        say(f"{subject} is undecided{here}: a limit ended the search after {effort}.", "yellow")
    elif not solution.moves:
        say(f"{subject} is already won.", "green")
        return
    else:
        count = solution.length if goal == "shortest" else len(solution.moves)
        say(f"{subject} can be won{here}, in {count} move{'s' * (count > 1)}.", "green")
    if goal == "shortest" and solution.verdict == "win":
        claim = "No win is shorter" if solution.proved else "There may be a shorter win"
        say(f"{claim}. Turning the waste over, or a card by hand, is not counted.")
    if goal == "cards" and solution.verdict != "win":
        claim = "No line gets more" if solution.proved else "Another line may get more"
        say(f"{solution.home} of {len(given.rules.layout.pack)} cards can get home. {claim}.")
    if solution.moves:
        say("\n".join(_in_words(given.position(played), solution.moves)))


def _in_words(position: Position, moves: tuple[str, ...]) -> list[str]:
    """A numbered line for each move, with draws in a row folded into one."""
    before = [position, *(after for _, after in trace(position, " ".join(moves)))]
    described = [(move, describe_move(at, move)) for at, move in zip(before, moves, strict=False)]
    lines, number = [], 1
    for (move, words), repeats in groupby(described):
        times = len(list(repeats))
        folded = f", {times} times" if move == DRAW and times > 1 else ""
        lines.append(f"{number:>5}. {move:<7} {words}{folded}")
        number += times
    return lines

"""Arguments and flags that several commands share."""

import functools
import inspect
import math
from collections.abc import Callable
from typing import Annotated, Any

import typer

from klondike.engine import codec
from klondike.engine.errors import quoted
from klondike.engine.rules import DEFAULT_RULES, RULES

DealArgument = Annotated[
    str,
    typer.Argument(
        metavar="DEAL",
        help="A deal number, a quoted line of cards or position, a file of them, or - for stdin.",
        show_default=False,
    ),
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object for each deal.")]
JobsOption = Annotated[int, typer.Option(metavar="N", min=1, max=256, help="Processes to use.")]
SeedOption = Annotated[
    int, typer.Option(metavar="N", help="Seeds the player's guesses at unseen cards.")
]
RevealFlag = Annotated[bool, typer.Option("--reveal", help="Show the hidden cards too.")]
MovesOption = Annotated[
    str,
    typer.Option(
        "--moves", metavar="MOVES", help='Moves to play: "d w-3 3-5/2".', show_default=False
    ),
]


def _flag(name: str) -> inspect.Parameter:
    """A switch that is on by default takes yes or no. Any other is a bare flag."""
    rule, default = RULES[name], getattr(DEFAULT_RULES, name)
    kind: Any = str if default is True else rule.kind
    notes = [rule.help.en]
    if rule.kind is str:
        notes.append(f"One of: {', '.join(rule.values)}.")
    if rule.numbers and rule.numbers[1] < math.inf:
        notes.append("From {} to {}.".format(*rule.numbers))
    if rule.numbers and 0 in rule.values:
        notes.append(f"0: {rule.choice(0).label.en.lower()}.")
    if default:
        notes.append(f"Default: {'yes' if default is True else default}.")
    option = typer.Option(
        "--" + name.replace("_", "-"),
        metavar="yes|no" if default is True else {int: "N", str: "NAME"}.get(kind),
        help=" ".join(notes),
        show_default=False,
        rich_help_panel="Rules",
        callback=_yes_or_no if default is True else None,
    )
    annotation = Annotated[kind | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _yes_or_no(text: str | None) -> bool | None:
    if text not in ("yes", "no", None):
        raise typer.BadParameter(f"it takes yes or no, not {quoted(text)}")
    return None if text is None else text == "yes"


_RULE_FLAGS = tuple(map(_flag, codec.OF_PLAY))


def with_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the rule flags.

    A parameter named `rules` receives them as `Rules`. One named `rule_flags` receives only
    the flags that were given, checked, as keyword arguments of `Rules`.
    """
    own = inspect.signature(command, eval_str=True).parameters
    kept = [own[name] for name in own if name not in ("rules", "rule_flags")]
    parameters = [*kept, *_RULE_FLAGS]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        flags = {flag.name: arguments.pop(flag.name) for flag in _RULE_FLAGS}
        given = {name: value for name, value in flags.items() if value is not None}
        offered = {"rules": codec.from_fields(given), "rule_flags": given}
        command(**arguments, **{name: offered[name] for name in offered if name in own})

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run

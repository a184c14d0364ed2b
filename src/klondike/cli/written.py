"""The `--format` flag: a position written for a file or another program."""

import json
from enum import StrEnum
from typing import Annotated, Any

import typer

from klondike.cli.dealsource import GivenDeal
from klondike.cli.picture import show_table
from klondike.engine.errors import InvalidDealError
from klondike.engine.position import Position, dealing_order
from klondike.formats import write_position
from klondike.formats.shootme import to_shootme
from klondike.formats.solvitaire import to_solvitaire


class Format(StrEnum):
    TABLE = "table"
    POSITION = "position"
    CARDS = "cards"
    SOLVITAIRE = "solvitaire"
    SHOOTME = "shootme"


FormatOption = Annotated[
    Format,
    typer.Option(
        "--format",
        metavar="NAME",
        help="table, or for a file: position, cards, solvitaire or shootme.",
    ),
]


def show(given: GivenDeal, position: Position, form: Format, reveal: bool) -> None:
    """A blank line ends a table or a position, so that a command in a pipe answers at once."""
    if form == Format.TABLE:
        show_table(given.label, position, reveal)
        print(flush=True)
    else:
        written = json_field(position, form)[form.value]
        end = "\n\n" if form == Format.POSITION else "\n"
        print(written if isinstance(written, str) else json.dumps(written), end=end, flush=True)


def json_field(position: Position, form: Format) -> dict[str, Any]:
    return {} if form == Format.TABLE else {form.value: _written(position, form)}


def _written(position: Position, form: Format) -> str | dict[str, Any]:
    if form == Format.POSITION:
        return write_position(position)
    if form == Format.SOLVITAIRE:
        return to_solvitaire(position)
    if (cards := dealing_order(position)) is None:
        raise InvalidDealError(
            f"--format {form} holds only a fresh deal: write a game in progress as a position"
        )
    return to_shootme(cards) if form == Format.SHOOTME else " ".join(cards)

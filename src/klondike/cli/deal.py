"""`klondike deal`: show a deal's layout, or write it for another program."""

from klondike.cli.dealsource import read_deals
from klondike.cli.options import DealArgument, JsonFlag, RevealFlag, with_rules
from klondike.cli.output import print_json
from klondike.cli.written import Format, FormatOption, json_field, show
from klondike.engine.errors import on_line
from klondike.engine.position import dealing_order
from klondike.engine.rules import Rules


@with_rules
def command(
    deal: DealArgument,
    *,
    form: FormatOption = Format.TABLE,
    reveal: RevealFlag = False,
    as_json: JsonFlag = False,
    rules: Rules,
) -> None:
    """Show a deal's layout, or write it for another program."""
    for given in read_deals(deal, rules):
        position = given.position()
        with on_line(given.line):
            if as_json:
                whole = Format.CARDS if dealing_order(position) else Format.POSITION
                fields = json_field(position, whole) | json_field(position, form)
                print_json(given.origin | {"cards": None} | fields)
            else:
                show(given, position, form, reveal)

"""Links that open a game: `/?deal=42&variant=half&draw=1&scoring=vegas`."""

from typing import NamedTuple

from klondike.engine import codec
from klondike.engine.errors import InvalidPositionError, KlondikeError
from klondike.engine.position import Position
from klondike.engine.rules import DEFAULT_RULES, Rules
from klondike.engine.unknown import require_known
from klondike.formats.deals import Checked, read_deal
from klondike.formats.typed import deal_in, fields_of, link_in
from klondike.game import Game
from klondike.session import daily
from klondike.session.actions import Body, RefusalError, action
from klondike.session.choosing import random_deal
from klondike.session.core import Session
from klondike.session.state import state_json


class Link(NamedTuple):
    deal: Checked | None
    rules: Rules

    def leads_to(self, game: Game) -> bool:
        """Whether this is the game on the table already."""
        return codec.in_effect(self.rules) == codec.in_effect(game.rules) and (
            self.deal is None or Position.deal(self.deal, self.rules)[1:] == game.start[1:]
        )


def read_link(query: str, options: Rules) -> Link:
    """The game that a query names. In matters of taste that it leaves out, `options` stand."""
    fields = fields_of(query)
    rules = codec.with_taste(DEFAULT_RULES, of=options)
    name = "deal"
    try:
        for name in codec.KINDS:
            if name in fields:
                rules = codec.from_fields({name: codec.from_text(name, fields[name])}, rules)
        name = "deal"
        deal = read_deal(fields[name], rules) if name in fields else None
    except KlondikeError as error:
        raise RefusalError("link", str(error), field=name, value=fields[name]) from None
    return Link(deal, rules)


def read_typed(text: str, options: Rules) -> Link:
    """The game in whatever was typed or pasted. Unless it holds a link, `options` are its rules."""
    try:
        query = link_in(text)
        if query is None or not fields_of(query).keys() & {"deal", *codec.KINDS}:
            return Link(read_deal(deal_in(text), options), options)
    except KlondikeError as error:
        raise RefusalError("deal", str(error), **fault_json(error)) from None
    return read_link(query, options)


def fault_json(error: KlondikeError) -> Body:
    """What a front end needs to word the refusal of a position."""
    if not isinstance(error, InvalidPositionError):
        return {"line": error.line}
    return {"line": error.line, "reason": error.reason, "pile": error.pile, "card": error.card}


@action("game/open")
def open_link(
    session: Session,
    revision: int,
    query: str | None = None,
    text: str | None = None,
    abandon: bool = False,
) -> Body:
    """Open the `query` of a link, or the `text` of Deal by number."""
    session.refresh()
    if query is not None:
        link = read_link(query, session.next_rules)
    elif text is not None:
        link = read_typed(text, session.next_rules)
    else:
        raise KlondikeError("query is missing")
    if isinstance(link.deal, Position):
        _require_playable(link.deal)
    if link.leads_to(session.game):
        return state_json(session) | {"already": True}
    if session.in_progress and not abandon:
        return state_json(session) | {"must_ask": True}
    deal = link.deal
    if deal is None and not session.level_chosen:
        deal = random_deal().number
    session.new_game(deal, link.rules, revision, label=daily.label_for(link.deal, link.rules))
    return state_json(session)


def _require_playable(position: Position) -> None:
    try:
        require_known(position)
    except InvalidPositionError as error:
        raise RefusalError("deal", str(error), **fault_json(error)) from None

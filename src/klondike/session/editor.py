"""The editor: setting up a position card by card or from text, and asking whether it can be won."""

from collections import Counter
from typing import Any, Literal
from urllib.parse import quote_plus

from klondike.engine import codec
from klondike.engine.cards import UNKNOWN, Card
from klondike.engine.errors import InvalidPositionError
from klondike.engine.notation import COLUMN_NAMES, STOCK
from klondike.engine.position import Position
from klondike.engine.possible import check_position
from klondike.engine.rules import Rules
from klondike.engine.unknown import has_unknown, require_known, unnamed_cards
from klondike.formats import write_position
from klondike.formats.deals import position_of
from klondike.session.actions import Body, action
from klondike.session.core import Session
from klondike.session.draft_position import Slot, blank
from klondike.session.links import fault_json, read_typed
from klondike.session.position_edits import EditedPosition
from klondike.session.state import view_json
from klondike.session.thinking import Question, Waiting
from klondike.store import notes


def cards_left(position: Position) -> dict[Card, int]:
    """For each card of the pack, how many are still to be named."""
    return dict.fromkeys(position.rules.layout.pack, 0) | Counter(unnamed_cards(position))


def chosen_rules(session: Session, fields: dict[str, Any] | None) -> Rules:
    """The rules that are named, and for the rest the player's options."""
    return codec.from_fields(fields or {}, session.next_rules)


@action("editor/show", locks=False)
def show(
    session: Session,
    draft: dict[str, Any] | None = None,
    rules: dict[str, Any] | None = None,
    pass_number: int | None = None,
) -> Body:
    """The draft or a blank one, perhaps under other rules. Those with another pack clear it."""
    given = (
        EditedPosition.from_json(draft) if draft else EditedPosition.of(blank(session.next_rules))
    )
    wanted = codec.from_fields(rules or {}, codec.with_taste(given.rules, of=session.next_rules))
    given.pass_number = pass_number or given.pass_number
    return _shown(given.under(wanted))


@action("editor/edit", locks=False)
def edit(
    session: Session,
    draft: dict[str, Any],
    kind: Literal["put", "remove", "more", "fewer"],
    pile: str,
    place: int,
    card: str = UNKNOWN,
) -> Body:
    given, slot = EditedPosition.from_json(draft), Slot(pile, place)
    if kind == "put":
        return _shown(given, given.put(slot, card))
    if kind == "remove":
        return _shown(given, given.remove(slot))
    return _shown(given, given.count(slot, more=kind == "more"))


@action("editor/read")
def read(session: Session, text: str, rules: dict[str, Any] | None = None) -> Body:
    """Whatever Deal by number takes, and positions with unknown cards."""
    deal, in_force = read_typed(text, chosen_rules(session, rules))
    position = blank(in_force) if deal is None else position_of(deal, in_force)
    if deal is not None and not isinstance(deal, Position):
        _mark_shown(session, position)
    return _shown(EditedPosition.of(position))


@action("coach/solve-draft")
def solve(session: Session, draft: dict[str, Any]) -> Body | Waiting:
    position = EditedPosition.from_json(draft).position
    check_position(position)
    require_known(position)
    job = session.part(_question).about(position, lambda: session.thinker.submit("solve", position))
    if job.status != "done":
        return Waiting(job)
    return {"status": "done", "verdict": job.answer.verdict, "moves": job.answer.moves}


def _question(_session: Session) -> Question:
    return Question()


def _mark_shown(session: Session, start: Position) -> None:
    """The editor shows every card of a deal, so playing that deal is playing with help."""
    with session.database.writing() as db:
        notes.merge(db, [notes.shown(start)])
        is_on_table = notes.was_shown(db, session.game.start)
    if is_on_table:
        session.mark_shown()


def _shown(draft: EditedPosition, selected: Slot | None = None) -> Body:
    position, fault = draft.position, None
    try:
        check_position(position)
    except InvalidPositionError as error:
        fault = fault_json(error) | {"message": str(error)}
    selected = selected or draft.next_unknown()
    text = write_position(position)
    query = f"deal={quote_plus(' '.join(text.split()), ':')}&{codec.to_query(position.rules)}"
    return {
        "draft": draft.to_json(),
        "selected": selected._asdict(),
        "fitting": draft.fitting(selected),
        "needs_names": any(UNKNOWN in cards for cards in (*position.columns, position.waste[-1:])),
        "view": _open_view(position),
        "left": cards_left(position),
        "fault": fault,
        "text": text,
        "link": None if fault or has_unknown(position) else query,
    }


def _open_view(position: Position) -> Body:
    """The view, with the names of the face-down cards too."""
    view = view_json(position.view)
    face_down = zip((STOCK, *COLUMN_NAMES), (position.stock[::-1], *position.hidden), strict=False)
    for name, cards in face_down:
        if set(cards) - {UNKNOWN}:
            view["piles"][name]["peek"] = [None if card == UNKNOWN else card for card in cards]
    return view

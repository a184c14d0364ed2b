"""What the page is told. It is built from the player's view, so no face-down card is in it."""

from functools import lru_cache
from itertools import takewhile
from typing import Any

from klondike.engine import codec
from klondike.engine.assist import finishing_moves
from klondike.engine.building import joker_ranks
from klondike.engine.cards import JOKERS, KING, RANKS, Card, Pile
from klondike.engine.notation import COLUMN_NAMES, DRAW, FOUNDATION_NAMES, WASTE
from klondike.engine.position import Position
from klondike.engine.stuck import is_stuck
from klondike.engine.view import View
from klondike.game import Game
from klondike.session.core import Session


def view_json(view: View) -> dict[str, Any]:
    """All that the page needs to draw a position. Each pile has `down` cards under its `up`."""
    piles: dict[str, dict[str, Any]] = {
        "stock": {"down": view.stock, "up": ()},
        WASTE: {"down": 0, "up": view.waste},
    }
    layout = view.rules.layout
    for name, cards, suit in zip(
        FOUNDATION_NAMES, view.foundations, layout.foundations, strict=False
    ):
        piles[name] = {"down": 0, "up": cards, "suit": suit}
        if layout.jokers:
            piles[name]["stands_for"] = _stood_for(cards, suit)
        if layout.laps > 1:
            piles[name]["lap"] = max(len(cards) - 1, 0) // KING + 1
    for name, cards, hidden in zip(COLUMN_NAMES, view.columns, view.hidden, strict=False):
        piles[name] = {"down": hidden, "up": cards}
    return {"piles": piles, "fan": view.fan, "passes_left": view.passes_left}


def _stood_for(foundation: Pile, suit: str) -> list[Card | None]:
    """For each joker, bottom first, its card. One above the king stands for nothing."""
    cards: list[Card | None] = []
    for place, card in enumerate(foundation):
        if card in JOKERS:
            below, with_it = (joker_ranks(foundation[:end])[0] for end in (place, place + 1))
            cards.append(RANKS[with_it - 1] + suit if with_it > below else None)
    return cards


def _link(game: Game) -> str | None:
    """A link to cards would give the face-down ones away, so only a number has one."""
    return None if game.number is None else f"deal={game.number}&{codec.to_query(game.rules)}"


@lru_cache(maxsize=1)
def _prospects(position: Position) -> dict[str, Any]:
    can_finish = bool(finishing_moves(position))
    return {
        "legal": position.legal_moves,
        "can_finish": can_finish,
        "stuck": not (position.won or can_finish) and is_stuck(position),
    }


def _idle_passes(game: Game) -> int:
    """How often the player has gone right through the stock since a card was last played."""
    draws = sum(1 for _ in takewhile(lambda move: move.startswith(DRAW), reversed(game.moves)))
    begun, passes = False, 0
    for position in game.positions[-1 - draws :]:
        begun |= not position.waste
        passes += begun and bool(position.waste) and not position.stock
    return passes


def state_json(session: Session) -> dict[str, Any]:
    with session.lock:
        game, (forfeited_at, forfeited) = session.game, session.forfeited
        return {
            "revision": session.revision,
            "uid": session.uid,
            # As text, because JavaScript's numbers cannot hold every deal number.
            "deal": None if game.number is None else str(game.number),
            "label": session.label,
            "level_chosen": session.level_chosen,
            "deal_owed": session.owed_rules is not None,
            "link": _link(game),
            "rules": codec.to_fields(game.rules),
            "view": view_json(game.view),
            **_prospects(game.position),
            "idle_passes": _idle_passes(game),
            "won": game.won,
            "outcome": session.outcome,
            "mode": session.record.mode,
            "win_closed": session.win_closed,
            "last_step": game.last_step,
            "in_progress": session.in_progress,
            "assisted": game.assisted,
            "can_undo": game.can_undo,
            "can_redo": game.can_redo,
            "moves": len(game.moves),
            "seconds": game.seconds,
            "clock_runs": session.clock_runs,
            "score": game.score,
            "score_parts": game.score_parts._asdict(),
            "balance": session.bank,
            "cumulative": session.is_staked,
            "stake": session.stake,
            "forfeited": forfeited if forfeited_at == session.revision else 0,
            "settings": session.settings,
            "notices": [n._asdict() | {"path": str(n.path)} for n in session.database.notices],
        }

"""What the player plays for under a set of rules."""

from klondike.engine.rules import Rules
from klondike.engine.scoring import points_after_recycle

POINTS_A_MOVE = 5
"""Points and moves are weighed against each other at this rate."""
_BOTHER_OF_A_PASS = 4
"""In moves, besides its draws and its points."""
_LATE_PASS = _AMPLE_POINTS = 1000
_ONE_PACK = 52


def plays_for_cards(rules: Rules) -> bool:
    """Whether each card home counts, and not only the win."""
    return rules.scoring == "vegas" or rules.pass_limit is not None


def pass_cost(rules: Rules) -> int:
    """In moves. It is 0 where passes cost no points, and where their limit already prices them."""
    points = _AMPLE_POINTS - points_after_recycle(rules, _AMPLE_POINTS, _LATE_PASS)
    if plays_for_cards(rules) or not points:
        return 0
    return _BOTHER_OF_A_PASS + points // POINTS_A_MOVE


def network_name(rules: Rules) -> str:
    """The network that was trained on the games most like these."""
    facts = rules.facts
    if not facts.builds_by_colour and max(map(len, rules.tables.takes.values())) == 1:
        return "same-suit"
    if not facts.one_of_each:
        return "two-packs"
    if len(rules.layout.pack) != _ONE_PACK:
        return "half-and-jokers"
    if plays_for_cards(rules):
        return "one-pass" if rules.draw == rules.pass_limit == 1 else "vegas"
    if facts.any_card_fills_a_space or not facts.builds_by_colour:
        return "easier-rules"
    draw = "draw-one" if rules.draw == 1 else "draw-three"
    return draw if pass_cost(rules) else f"{draw}-unscored"

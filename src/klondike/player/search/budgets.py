"""How hard the player searches, and the prices that it searches by."""

from klondike.engine.rules import Rules
from klondike.player.goals import pass_cost, plays_for_cards
from klondike.player.search.lookahead import STOCK_SAMPLES, Budget
from klondike.player.search.plans import Effort

_PRICE_OF_A_PASS = 0.014
"""The share of a win that is given up to save `pass_cost`. Other moves are priced in proportion."""
_BETWEEN_EQUALS = 1e-9

_ONE_PACK = Budget(
    plans=Effort(nodes=1500, last_resort=6000, optimism=0.6, stock_samples=STOCK_SAMPLES),
    replies=Effort(nodes=120, last_resort=300, optimism=0.25),
    candidates=10,
    doubt=0.14,
    nodes=16_000,
)
_TWO_PACKS = Budget(
    plans=Effort(nodes=800, last_resort=6000, optimism=0.4, stock_samples=24),
    replies=Effort(nodes=80, last_resort=200, optimism=0.15),
    candidates=4,
    doubt=0.045,
    nodes=3000,
)
# A payoff is then a share of the pack, so that a small difference in it is worth real money.
_FOR_CARDS = _ONE_PACK._replace(
    plans=Effort(nodes=2500, last_resort=6000, optimism=1.0, stock_samples=STOCK_SAMPLES),
    candidates=16,
    doubt=0.25,
    nodes=60_000,
)
_FOR_THE_WIN_ALONE = _ONE_PACK._replace(second_card_nodes=24_000)
_QUICK = Effort(nodes=100, last_resort=400, optimism=0.2, noise=0.2)
_BRIEF_REPLIES = Effort(nodes=60, last_resort=200, optimism=0.15)
_MOST_NODES_TO_RATE = 14_000
_MOST_NODES_SAMPLED = 100
_BROAD = Effort(nodes=400, last_resort=6000, optimism=2.0, stock_samples=8)
_ONE_PACK_WITH_JOKERS = 54

THRIFTS = (0.05, 0.25, 1.0, 4.0)
"""For a finish. A thriftier search finds a cheaper win, if it finds one in time."""


def priced(effort: Effort, rules: Rules) -> Effort:
    if not (moves := pass_cost(rules)):
        return effort
    # Nobody would look through 24 cards one by one while a column waits to be uncovered.
    obvious = 0.14 if rules.draw == 1 else 0.05
    return effort._replace(price=_PRICE_OF_A_PASS / moves, pickup_cost=0.02, obvious=obvious)


def to_choose(rules: Rules, is_stock_seen: bool = True) -> Budget:
    if len(rules.layout.pack) > _ONE_PACK_WITH_JOKERS:
        budget = _TWO_PACKS
    elif plays_for_cards(rules):
        budget = _FOR_CARDS
    else:
        budget = _ONE_PACK if pass_cost(rules) else _FOR_THE_WIN_ALONE
    plans = priced(budget.plans._replace(price=_BETWEEN_EQUALS, obvious=0.01), rules)
    if not is_stock_seen and rules.pass_limit is None:
        plans = plans._replace(nodes=_MOST_NODES_SAMPLED)
    haste = 0.0 if plays_for_cards(rules) else budget.haste
    return budget._replace(plans=plans, replies=priced(budget.replies, rules), haste=haste)


def to_rate(rules: Rules) -> Budget:
    """Less than to choose a plan, since a review rates every position."""
    budget = to_choose(rules)
    if not plays_for_cards(rules):
        budget = budget._replace(replies=priced(_BRIEF_REPLIES, rules))
    return budget._replace(nodes=min(budget.nodes, _MOST_NODES_TO_RATE))


def to_list_rivals(rules: Rules) -> Budget:
    return _ONE_PACK._replace(plans=priced(_BROAD, rules), candidates=1)


def to_play_quickly(rules: Rules) -> Effort:
    """For whole games without looking ahead."""
    return priced(_QUICK, rules)

"""Choosing among the best plans by trying the cards that each might show."""

from typing import Any, NamedTuple

from klondike.kernels import kernel, step
from klondike.player.search.network import Weights, chance, evaluate, payoff
from klondike.player.search.plans import Effort, best_plan, worth
from klondike.player.search.sampling import deal_stock, rate_with_stock_seen, shuffle_unseen
from klondike.player.search.table import NOWHERE, Table, awaits_card, has_stock_to_see, show
from klondike.player.search.workspace import SPARE, Nodes, Workspace

STOCK_SAMPLES = 160
_ENDGAME_SAMPLES = 12
_CLOSE = 0.15
"""The share of the doubt within which plans meet a second card."""
_FINALISTS = 3


class Budget(NamedTuple):
    plans: Effort
    replies: Effort
    """For the plan that would follow each card."""
    candidates: int
    doubt: float
    """How far behind the first choice a plan may be rated and still be tried. It narrows to nothing
    as the cards are tried."""
    nodes: int
    """For all the replies together."""
    second_card_nodes: int = 0
    """For trying one more card after each reply, where two plans stay close."""
    trust: float = 0.85
    """How far the replies overrule the first rating."""
    haste: float = 0.002
    """What a plan may cost and still count as equal, if it uncovers a card with its first move."""


@kernel
def choose(nodes: Nodes, replies: Nodes, spaces: Any, weights: Weights, budget: Budget) -> int:
    """The node that ends the plan to play, or 0 for none."""
    space = spaces[0]
    best = best_plan(nodes, space, weights, budget.plans)
    if not awaits_card(nodes[best]) or has_stock_to_see(nodes[0]):
        return best
    # Little can be gained or lost in a game that is all but decided.
    stakes = min(1.0, 8 * nodes[best].value * (1 - nodes[best].value))
    doubt = budget.doubt * stakes
    count = shortlist(nodes, space, nodes[best].priority - doubt, budget.candidates)
    for rank in range(count):
        node = nodes[space.shortlist[rank]]
        at_once = node.depth == 1 and node.uncovered != NOWHERE
        space.worths[rank] = node.priority + at_once * budget.haste * stakes

    # Every candidate meets the same cards, so luck favours none of them.
    shuffle_unseen(nodes[0], space)
    close = _CLOSE * doubt if budget.second_card_nodes else 0.0
    count = _try_cards(nodes, replies, space, weights, budget, count, doubt, close)
    if close:
        count = _keep_leaders(space, count, close)
        count = _try_cards(
            nodes, replies, space, weights, budget, min(count, _FINALISTS), close, 0.0
        )
    return int(space.shortlist[0])


@step
def _try_cards(
    nodes: Nodes,
    replies: Nodes,
    space: Workspace,
    weights: Weights,
    budget: Budget,
    count: int,
    first_margin: float,
    last_margin: float,
) -> int:
    """Correct the candidates' worths card by card, and count those that stay within the margin."""
    is_second = budget.second_card_nodes > 0 and last_margin == 0
    unseen, effort, tried = nodes[0].unseen_count, budget.replies, 0
    limit = space.nodes_made + (budget.second_card_nodes if is_second else budget.nodes)
    while count > 1 and tried < unseen and space.nodes_made < limit:
        for rank in range(count):
            node = nodes[space.shortlist[rank]]
            replies[0] = node
            reply = replies[best_reply(replies, space, weights, effort, tried)]
            if is_second:
                gain = _gain_by_second_card(replies, reply, space, weights, effort)
            else:
                gain = worth(reply.value, reply.cost, effort) - worth(node.value, node.cost, effort)
            space.worths[rank] += budget.trust * gain / unseen
        tried += 1
        margin = first_margin + (last_margin - first_margin) * tried / unseen
        count = _keep_leaders(space, count, margin)
    return count


@step
def _gain_by_second_card(
    replies: Nodes, reply: Table, space: Workspace, weights: Weights, effort: Effort
) -> float:
    if not awaits_card(reply):
        return 0.0
    replies[SPARE] = reply
    end, total, count = replies[SPARE], 0.0, 0
    for place in range(space.shuffled_count):
        if end.unseen[space.shuffled[place]]:
            replies[0] = end
            second = replies[best_reply(replies, space, weights, effort, place)]
            total += worth(second.value, second.cost, effort)
            count += 1
    return total / count - worth(end.value, end.cost, effort)


@step
def _keep_leaders(space: Workspace, count: int, margin: float) -> int:
    """Sort the candidates, best first, and count those that trail by no more than the margin."""
    worths, chosen = space.worths, space.shortlist
    for last in range(1, count):
        for rank in range(last, 0, -1):
            if worths[rank] > worths[rank - 1]:
                worths[rank], worths[rank - 1] = worths[rank - 1], worths[rank]
                chosen[rank], chosen[rank - 1] = chosen[rank - 1], chosen[rank]
    while worths[count - 1] < worths[0] - margin:
        count -= 1
    return count


@kernel
def appraise(nodes: Nodes, replies: Nodes, spaces: Any, weights: Weights, budget: Budget) -> float:
    """The mean payoff of the first node, over the cards that it may be shown."""
    table, space = nodes[0], spaces[0]
    if has_stock_to_see(table):
        return _value_with_stock_seen(table, replies, space, weights, budget.replies)
    shuffle_unseen(table, space)
    cards = table.unseen_count if awaits_card(table) else 1
    total, tried, limit = 0.0, 0, space.nodes_made + budget.nodes
    while tried < cards and space.nodes_made <= limit:
        replies[0] = table
        total += replies[best_reply(replies, space, weights, budget.replies, tried)].value
        tried += 1
    if table.unseen_count <= 1:
        return total / tried
    first = payoff(table, chance(evaluate(table, weights, space)[0]))
    return first + budget.trust * tried / cards * (total / tried - first)


@step
def _value_with_stock_seen(
    table: Table, nodes: Nodes, space: Workspace, weights: Weights, effort: Effort
) -> float:
    if table.unseen_count > table.talon_size - table.known:
        odds, _ = rate_with_stock_seen(nodes, table, space, weights, STOCK_SAMPLES)
        return payoff(table, chance(odds))
    total = 0.0
    for _ in range(_ENDGAME_SAMPLES):
        nodes[0] = table
        deal_stock(nodes[0], space)
        total += nodes[best_plan(nodes, space, weights, effort)].value
    return total / _ENDGAME_SAMPLES


@step
def best_reply(nodes: Nodes, space: Workspace, weights: Weights, effort: Effort, place: int) -> int:
    """The best plan, if the first node is shown its unseen cards as shuffled from `place` on."""
    while awaits_card(nodes[0]):
        card = int(space.shuffled[place % space.shuffled_count])
        if nodes[0].unseen[card]:
            show(nodes[0], card)
        place += 1
    best = best_plan(nodes, space, weights, effort)
    space.nodes_made += space.node_count
    return best


@step
def shortlist(nodes: Nodes, space: Workspace, floor: float, most: int) -> int:
    """Fill in the best-rated plans, best first, and count them."""
    count, chosen = 0, space.shortlist
    for index in range(1, space.node_count):
        priority = nodes[index].priority
        if not awaits_card(nodes[index]) or priority < floor:
            continue
        hole = count
        while hole and nodes[chosen[hole - 1]].priority < priority:
            if hole < most:
                chosen[hole] = chosen[hole - 1]
            hole -= 1
        if hole < most:
            chosen[hole] = index
            count = min(count + 1, most)
    return count

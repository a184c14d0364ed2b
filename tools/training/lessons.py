"""Self-play, which turns a game into tables with TD(lambda) targets."""

from typing import Any

from klondike.kernels import kernel, step
from klondike.player.search.lookahead import best_reply, shortlist
from klondike.player.search.network import Weights
from klondike.player.search.plans import Effort, best_plan
from klondike.player.search.playout import Dealt, deal_awaited
from klondike.player.search.sampling import random_below, shuffle_unseen
from klondike.player.search.table import awaits_card, has_stock_to_see
from klondike.player.search.workspace import Nodes, Workspace

EFFORT = Effort(nodes=150, last_resort=400, optimism=0.35)
REPLY_EFFORT = Effort(nodes=80, last_resort=250, optimism=0.2)
LESSON = 5
SHORTLIST = 8
LAMBDA = 0.4


@kernel
def play_game(
    nodes: Nodes,
    replies: Nodes,
    spaces: Any,
    weights: Weights,
    efforts: tuple[Effort, Effort],
    dealt: Dealt,
    lessons: Any,
) -> int:
    """Returns how many lessons it wrote.

    A lesson is a table on the way to the plan played, that plan's end, and the ends of rival
    plans. All ends meet the same new card, so the differences between them hold little luck.
    Each table's `value` is its target payoff, and its `cost` is that payoff times the cost to come.
    """
    count, space, finish = 0, spaces[0], 0
    while True:
        best = best_plan(nodes, space, weights, efforts[0])
        root, end = nodes[0], nodes[best]
        if not root.unseen_count:
            finish += end.spent
        elif not has_stock_to_see(root):
            lesson = lessons[count]
            count += 1
            on_the_way = best
            for _ in range(1 + random_below(space, end.depth)):
                on_the_way = max(nodes[on_the_way].parent, 0)
            lesson[0] = nodes[on_the_way]
            lesson[0].value, lesson[0].cost = end.value, end.value * (end.cost - end.spent)
            for slot in range(1, LESSON):
                lesson[slot].width = 0
            if awaits_card(end):
                lesson[1] = end
                found = shortlist(nodes, space, 0.0, SHORTLIST)
                _add_rivals(nodes, replies, space, weights, efforts[1], found - 1, lesson)
        if best == 0:
            break
        nodes[0] = end
        nodes[0].spent = 0
        deal_awaited(nodes[0], dealt)
    _blend_in_results(lessons, count, nodes[0].value, nodes[0].value * finish)
    return count


@step
def _blend_in_results(lessons: Any, count: int, value: float, cost: float) -> None:
    for index in range(count - 1, -1, -1):
        lesson, spent = lessons[index], 0
        if lesson[1].width:
            more_value, more_cost = value - lesson[1].value, cost - lesson[1].cost
            for slot in range(1, LESSON):
                lesson[slot].value += LAMBDA * more_value
                lesson[slot].cost += LAMBDA * more_cost
            value = LAMBDA * value + (1 - LAMBDA) * lesson[0].value
            cost = LAMBDA * cost + (1 - LAMBDA) * lesson[0].cost
            spent = lesson[1].spent
        cost += value * spent
        lesson[0].value, lesson[0].cost = value, cost - value * lesson[0].spent


@step
def _add_rivals(
    nodes: Nodes,
    replies: Nodes,
    space: Workspace,
    weights: Weights,
    effort: Effort,
    rivals: int,
    lesson: Any,
) -> None:
    """The rivals follow the best plan on the shortlist."""
    for slot in range(2, min(LESSON, 2 + rivals)):
        left = rivals - (slot - 2)
        pick = 1 + random_below(space, left)
        lesson[slot] = nodes[space.shortlist[pick]]
        space.shortlist[pick] = space.shortlist[left]
    shuffle_unseen(nodes[0], space)
    for slot in range(1, LESSON):
        table = lesson[slot]
        if table.width:
            replies[0] = table
            reply = replies[best_reply(replies, space, weights, effort, 0)]
            table.value, table.cost = reply.value, reply.value * (reply.cost - table.spent)

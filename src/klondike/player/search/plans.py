"""Best-first search for plans: moves among known cards that end by showing a new one."""

from typing import NamedTuple

from klondike.kernels import step
from klondike.player.search.moves import is_safe, list_moves
from klondike.player.search.network import Weights, chance, evaluate, payoff
from klondike.player.search.sampling import random_below, rate_with_stock_seen
from klondike.player.search.table import (
    FOUNDATION,
    NOWHERE,
    SUITS,
    TALON,
    UNSEEN_STOCK,
    Table,
    awaits_card,
    has_stock_to_see,
    is_joker,
    play,
)
from klondike.player.search.workspace import MAX_NODES, Nodes, Workspace, is_new, pop, push

MAX_IDLE_MOVES = 4
"""A plan makes progress after at most this many moves that could be taken back."""
PROGRESSED = -1

_SHOWS_STOCK = 1
_MOVES_HOPED = 15
"""What a line is hoped to save, for each unit of optimism."""


class Effort(NamedTuple):
    nodes: int
    """Where the search stops if it has a plan."""
    last_resort: int
    """Where it stops if it has none."""
    optimism: float
    """Log-odds by which a line may trail the best plan and still be followed up."""
    noise: float = 0.0
    """The most by which a rating is blurred, in log-odds."""
    price: float = 0.0
    """The share of a win that is given up to save one move."""
    stock_samples: int = 0
    """Over which an unseen stock is rated. With none, it is looked through before all else."""
    move_cost: float = 0.05
    """In log-odds. A move that can wait is better made after the next card is seen."""
    pickup_cost: float = 0.05
    """The same for a card from the talon."""
    obvious: float = 0.0
    """Log-odds in favour of a move that anyone would make."""
    thrift: float = 0.05
    """With every card known, how many cards home one move is worth."""


@step
def worth(value: float, cost: float, effort: Effort) -> float:
    """What the search maximises: the payoff, less the price of the moves."""
    return value / (1 + effort.price * max(cost, 0.0))


@step
def best_plan(nodes: Nodes, space: Workspace, weights: Weights, effort: Effort) -> int:
    """The node that ends the best plan, or 0 if nothing is better than stopping here.

    Where no card can be shown, the best plan is the one that sends most cards home.
    """
    root = nodes[0]
    root.parent, root.depth, root.idle, root.passed_over = NOWHERE, 0, 0, 0
    root.unused, root.handicap, root.cost = 0, 0.0, root.spent
    root.value = payoff(root, 1.0 if root.home == root.pack_size else 0.0)
    space.searches += 1
    space.node_count = space.queue_size = 1
    space.queue[0] = 0
    is_new(space, root, effort.price)
    best, best_priority = 0, worth(root.value, root.cost, effort)
    # With every card known there is no network to pay for.
    last_resort = (
        effort.last_resort if root.unseen_count else min(4 * effort.last_resort, MAX_NODES)
    )

    while space.queue_size:
        limit = effort.nodes if awaits_card(nodes[best]) else last_resort
        parent = pop(nodes, space)
        settled = parent and root.unseen_count and nodes[parent].priority < best_priority
        if settled or space.node_count >= limit:
            break
        list_moves(nodes[parent], space)
        too_late, offered = _ways_to_show(nodes[parent], space)
        for move in range(min(space.move_count, MAX_NODES - space.node_count)):
            index, shows = space.node_count, _shows(nodes[parent], space, move)
            if shows & too_late or _waits_for_stock(nodes[parent], space, shows, effort):
                continue
            if not _extend(nodes, space, parent, move, effort):
                continue
            node = nodes[index]
            node.passed_over = offered & ~_SHOWS_STOCK if node.move[0] == TALON else offered
            if node.home == node.pack_size:
                node.value, node.cost = 1.0, node.spent
                return int(index)
            _rate(nodes, node, space, weights, effort)
            if awaits_card(node):
                priority = node.priority
            else:
                # Cards home are then all that counts, whatever they cost.
                node.value = payoff(node, 0.0)
                priority = -1.0 if node.unused else worth(node.value, root.cost, effort)
                push(nodes, space, index)
            is_in_time = not root.drawing_on or node.talon_size < root.talon_size
            if priority > best_priority and (is_in_time or (shows == _SHOWS_STOCK and not parent)):
                best, best_priority = index, priority
    return best


@step
def _waits_for_stock(table: Table, space: Workspace, shows: int, effort: Effort) -> bool:
    """Whether a move is left until the stock has been seen."""
    if not has_stock_to_see(table) or space.move_count == 1 or shows == _SHOWS_STOCK:
        return False
    if not effort.stock_samples or table.unseen_count == table.talon_size - table.known:
        return True
    return not (shows or table.pass_cost or table.cursor % table.draw)


@step
def _ways_to_show(table: Table, space: Workspace) -> tuple[int, int]:
    """The ways to show a card that come too late here, and those that do after the next move.

    One that was open a move ago is better taken then, since the move between can wait.
    """
    if space.move_count == 1:
        return 0, table.passed_over
    offered = 0
    for move in range(space.move_count):
        offered |= _shows(table, space, move)
    return table.passed_over, offered


@step
def _shows(table: Table, space: Workspace, move: int) -> int:
    """A bit that names the way in which a move shows a new card, or 0."""
    source, target, size = space.moves[move, 0], space.moves[move, 1], space.moves[move, 2]
    if source == UNSEEN_STOCK:
        return _SHOWS_STOCK
    if source >= FOUNDATION or size < table.lengths[source] or not table.hidden[source]:
        return 0
    # What a joker stands for depends on when it is played.
    return 0 if is_joker(table.face_up[source, 0]) else 2 << (2 * source + (target >= FOUNDATION))


@step
def _extend(nodes: Nodes, space: Workspace, parent: int, move: int, effort: Effort) -> bool:
    """Add the node that a move leads to, unless it is known or the plan has idled too long."""
    nodes[space.node_count] = nodes[parent]
    node, root = nodes[space.node_count], nodes[0]
    for part in range(3):
        node.move[part] = space.moves[move, part]
    source, target, detail = int(node.move[0]), int(node.move[1]), int(node.move[2])
    splits_run = source < FOUNDATION and target < FOUNDATION and detail < node.lengths[source]
    play(node, source, target, detail)
    if not _has_a_point(node, source, target, splits_run):
        return False
    progress = awaits_card(node) or node.talon_size < root.talon_size
    if node.idle != PROGRESSED:
        node.idle += splits_run + (not progress and node.home <= root.home)
        if node.idle > MAX_IDLE_MOVES:
            return False
        if progress:
            node.idle = PROGRESSED
    if not is_new(space, node, effort.price):
        return False
    node.parent = parent
    node.depth += 1
    node.handicap += _handicap(nodes[parent], node, space, effort)
    space.node_count += 1
    return True


@step
def _handicap(before: Table, node: Table, space: Workspace, effort: Effort) -> float:
    source, target, place = node.move[0], node.move[1], node.move[2]
    if source == TALON:
        on_top = place == before.cursor - 1
        is_obvious = on_top and target >= FOUNDATION and is_safe(space, before.talon[place])
        return -effort.obvious if is_obvious else effort.pickup_cost
    if has_stock_to_see(before) and awaits_card(node):
        return 0.0 if source == UNSEEN_STOCK else -effort.obvious
    return effort.move_cost


@step
def _has_a_point(node: Table, source: int, target: int, splits_run: bool) -> bool:
    """A place is made only just before it is used, since making it can always wait until then.

    That goes for emptying a column, and for taking a card back. The card may also leave its
    foundation to let the one under it leave.
    """
    if FOUNDATION <= source < TALON:
        above = node.face_up[target, node.lengths[target] - 1] + SUITS
        for column in range(node.width):
            if node.lengths[column] and node.face_up[column, node.lengths[column] - 1] == above:
                node.unused &= ~(1 << column)
        node.unused |= 1 << target
        return True
    if node.unused and (target >= FOUNDATION or node.unused != 1 << target):
        return False
    node.unused = 0
    empties = max(source, target) < FOUNDATION and not splits_run and _is_empty(node, source)
    # The networks that play for cards underrate a column that could be emptied, and lose by it.
    if empties and not node.for_cards:
        node.unused = 1 << source
        for column in range(node.width):
            if column != source and _is_empty(node, column):
                return False
    return True


@step
def _is_empty(table: Table, column: int) -> bool:
    return bool(table.lengths[column] == 0 and table.hidden[column] == 0)


@step
def _rate(nodes: Nodes, node: Table, space: Workspace, weights: Weights, effort: Effort) -> None:
    if node.unseen_count == 0:
        progress = node.home - node.talon_size + node.passes_left * 4.0
        node.priority, node.cost = progress - effort.thrift * node.spent, node.spent
        return
    if effort.stock_samples and has_stock_to_see(node):
        odds, to_come = rate_with_stock_seen(nodes, node, space, weights, effort.stock_samples)
    else:
        odds, to_come = evaluate(node, weights, space)
    node.value, node.cost = payoff(node, chance(odds)), node.spent + to_come
    odds -= node.handicap
    if effort.noise:
        odds += effort.noise * (random_below(space, 2001) - 1000) / 1000
    hope = 0.0 if awaits_card(node) else effort.optimism
    hoped_cost = node.cost - _MOVES_HOPED * hope
    node.priority = worth(payoff(node, chance(odds + hope)), hoped_cost, effort)

"""Guessing at the unseen cards."""

from klondike.kernels import step
from klondike.player.search.network import Weights, chance, evaluate, log_odds
from klondike.player.search.table import CARD_CODES, Table
from klondike.player.search.workspace import SPARE, Nodes, Workspace


@step
def random_below(space: Workspace, bound: int) -> int:
    """Knuth's 64-bit linear congruential generator."""
    space.random = space.random * 6364136223846793005 + 1442695040888963407
    return int((space.random >> 32 & 0xFFFFFFFF) * bound >> 32)


@step
def shuffle_unseen(table: Table, space: Workspace) -> None:
    count, cards = 0, space.shuffled
    for card in range(CARD_CODES):
        for _ in range(table.unseen[card]):
            other = random_below(space, count + 1)
            cards[count] = cards[other]
            cards[other] = card
            count += 1
    space.shuffled_count = count


@step
def rate_with_stock_seen(
    nodes: Nodes, table: Table, space: Workspace, weights: Weights, samples: int
) -> tuple[float, float]:
    """As `evaluate`, over stocks that might be. The networks know only tables whose stock is seen.

    The tables of one search meet the same samples, so luck favours none of them.
    """
    random, share, cost = space.random, 0.0, 0.0
    for _ in range(samples):
        nodes[SPARE] = table
        deal_stock(nodes[SPARE], space)
        odds, to_come = evaluate(nodes[SPARE], weights, space)
        share += chance(odds) / samples
        cost += (nodes[SPARE].spent - table.spent + to_come) / samples
    space.random = random
    return log_odds(share), cost


@step
def deal_stock(table: Table, space: Workspace) -> None:
    """Draw through the unseen stock, with random cards in it."""
    shuffle_unseen(table, space)
    for place in range(table.talon_size - table.known):
        table.talon[table.known + place] = space.shuffled[place]
        table.unseen[space.shuffled[place]] -= 1
        table.unseen_count -= 1
    table.spent += (table.talon_size - table.cursor + table.draw - 1) // table.draw
    table.known = table.cursor = table.talon_size

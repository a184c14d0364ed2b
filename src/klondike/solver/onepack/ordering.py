"""Which move to try first. Nothing here can change a verdict, only how soon it comes."""

from klondike.kernels import hot_step, popcount, trailing_zeros
from klondike.kernels.codes import UNLIMITED, Record
from klondike.kernels.masks import KINGS, ONE_RANK, either, never_needed, next_in_suit
from klondike.solver.onepack.room import with_room
from klondike.solver.onepack.state import COUNT_BITS, STOCK_SLOTS

_UNCOVERS = 220
_EACH_CARD_BENEATH = 10
_CLEARS_A_COLUMN = 150
_SAFE_AT_HOME = 120
_HOME = 40
_LETS_A_BURIER_HOME = 100
_TAKES_A_BURIER = 120
_EACH_MOVE_BEFORE_IT = -20
_TAKES_A_HIDDEN_TWINS_PLACE = -40
_TAKES_A_BURIED_KINGS_PLACE = -50
_SPENDS_A_PASS = -50
_TAKES_A_SPACE = -70


@hot_step
def merit(deal: Record, node: Record, home: int, card: int, goes_home: bool) -> int:
    origin = int(deal.origin[trailing_zeros(card)])
    worth = _EACH_MOVE_BEFORE_IT * popcount((node.home ^ home) & ~node.ghosts)
    if not goes_home and either(card) & either(~(node.moved | node.talon | node.bases)):
        worth += _TAKES_A_HIDDEN_TWINS_PLACE
    if node.fills_a_space != KINGS and not goes_home:
        worth += _TAKES_A_SPACE * (not card << ONE_RANK & with_room(node, home))
    if card & node.buriers:
        return worth + _UNCOVERS + _EACH_CARD_BENEATH * int(node.counts >> COUNT_BITS * origin & 7)
    if card & node.bases:
        return worth + _CLEARS_A_COLUMN
    if goes_home:
        worth += _SAFE_AT_HOME if card & never_needed(home) else _HOME
        worth += _LETS_A_BURIER_HOME * bool(next_in_suit(card) & node.buriers)
    elif either(card) >> ONE_RANK & either(node.buriers):
        worth += _TAKES_A_BURIER
    worth += _TAKES_A_BURIED_KINGS_PLACE * bool(card & KINGS and node.buriers & KINGS)
    return worth if card & node.at_hand and node.ordered else worth + _drawing(deal, node, origin)


@hot_step
def _drawing(deal: Record, node: Record, slot: int) -> int:
    """Few draws keep the line short, and with a pass limit they keep other cards in reach."""
    ahead = popcount(node.stock & (2 << slot) - 1) - popcount(node.stock & (1 << node.cut) - 1)
    if ahead < 0 or (ahead % deal.draw and node.stock >> slot > 1):
        ahead += popcount(node.stock) + 3
    if node.recycles != UNLIMITED:
        spends_a_pass = int(node.untried >> STOCK_SLOTS + slot & 1)
        return _SPENDS_A_PASS * spends_a_pass - (30 if deal.draw == 1 else 8) * ahead
    # Taking a late card leaves the earlier ones falling as they did.
    return 4 * slot * bool(node.ordered and node.buriers) - 2 * ahead

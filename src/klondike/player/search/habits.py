"""A player that follows a few rules of thumb, any of which can be switched off.

It has looked through the stock once, and remembers it. It rates nothing and tries nothing out.
Of two stock cards that serve alike, it plays the later, which leaves the earlier within reach.
"""

from typing import Any

from klondike.engine.cards import KING
from klondike.kernels import kernel, step
from klondike.player.search.moves import at_hand, may_come_back
from klondike.player.search.playout import Dealt, deal_awaited
from klondike.player.search.table import (
    CHILD_LAG,
    FOUNDATION,
    MOST_CARDS,
    NO_CARD,
    NOWHERE,
    TALON,
    Table,
    first_foundation,
    play,
    reading,
    run_reading,
    wanted,
)

HABITS = ("uncover", "longest", "purpose", "wait", "space", "split", "take-back")
UNCOVER, LONGEST, PURPOSE, WAIT, SPACE, SPLIT, TAKE_BACK = range(len(HABITS))
NONE_BROKEN = -1
MOST_MOVES = 5 * MOST_CARDS
"""Each move shows a card, plays one from the stock or sends one home, or leads to one that does."""

_SAFE, _ANY, _USEFUL = range(3)


@kernel
def follow_habits(tables: Any, dealt: Dealt, broken: int, log: Any) -> int:
    """Play the first table to its end. `log` gets the moves, after a row that counts them."""
    table = tables[0]
    log[0, 0] = 0
    while log[0, 0] < MOST_MOVES - 2 and _move(table, broken, log):
        deal_awaited(table, dealt)
    return int(table.home)


@step
def _move(table: Table, broken: int, log: Any) -> bool:
    if _column_card_home(table, _ANY if broken == WAIT else _SAFE, log):
        return True
    if broken == WAIT and _stock_card_home(table, _ANY, log):
        return True
    if broken == UNCOVER and _stock_card_down(table, _ANY, log):
        return True
    if _uncover(table, broken != LONGEST, log):
        return True
    if broken == PURPOSE and _stock_card_down(table, _ANY, log):
        return True
    return (
        _stock_card_down(table, _USEFUL, log)
        or (broken != SPACE and _make_space(table, log))
        or (broken != TAKE_BACK and _take_back(table, log))
        or _stock_card_home(table, _SAFE, log)
        or _stock_card_home(table, _ANY, log)
        or (broken != SPLIT and _split(table, log))
        or _stock_card_down(table, _ANY, log)
        or _column_card_home(table, _ANY, log)
    )


@step
def _make(table: Table, source: int, target: int, detail: int, log: Any) -> bool:
    log[0, 0] += 1
    row = log[log[0, 0]]
    row[0], row[1], row[2] = source, target, detail
    play(table, source, target, detail)
    return True


@step
def _place_for(table: Table, readings: int, source: int) -> int:
    for column in range(table.width):
        if column != source and wanted(table, column) & readings:
            return column
    return NOWHERE


@step
def _home_of(table: Table, card: int, which: int) -> int:
    """A card is safe at home once both cards that could go on it are there, or are aces."""
    foundation = first_foundation(table, card)
    if foundation == NOWHERE:
        return NOWHERE
    for other in range(table.foundations):
        needed = card >> 2 > max(table.heights[other] + 1, 2)
        goes_on_it = table.safe_lags[table.suits[other] ^ card & 3] == CHILD_LAG
        if which == _SAFE and goes_on_it and needed:
            return NOWHERE
    return FOUNDATION + foundation


@step
def _column_card_home(table: Table, which: int, log: Any) -> bool:
    for column in range(table.width):
        length = table.lengths[column]
        if length:
            home = _home_of(table, table.face_up[column, length - 1], which)
            if home != NOWHERE:
                return _make(table, column, home, 1, log)
    return False


@step
def _uncover(table: Table, longest_first: bool, log: Any) -> bool:
    source = target = NOWHERE
    for column in range(table.width):
        if not table.hidden[column]:
            continue
        place = _place_for(table, run_reading(table, column, 0), column)
        if place == NOWHERE and table.lengths[column] == 1:
            place = _home_of(table, table.face_up[column, 0], _ANY)
        longer = source != NOWHERE and table.hidden[column] > table.hidden[source]
        if place != NOWHERE and (source == NOWHERE or longer == longest_first):
            source, target = column, place
    return source != NOWHERE and _make(table, source, target, int(table.lengths[source]), log)


@step
def _covering(table: Table) -> int:
    """The readings of the runs that lie on face-down cards."""
    readings = 0
    for column in range(table.width):
        if table.hidden[column]:
            readings |= run_reading(table, column, 0)
    return readings


@step
def _stock_card_home(table: Table, which: int, log: Any) -> bool:
    for place in range(table.known - 1, -1, -1):
        if at_hand(table) >> place & 1:
            home = _home_of(table, table.talon[place], which)
            if home != NOWHERE:
                return _make(table, TALON, home, place, log)
    return False


@step
def _stock_card_down(table: Table, which: int, log: Any) -> bool:
    """A card is useful if a covering run goes on it, or on one more card that is at hand."""
    places, in_stock = at_hand(table), 0
    for place in range(table.known):
        if places >> place & 1:
            in_stock |= reading(table, table.talon[place])
    useful = _covering(table) << table.rank_step
    useful |= (useful & in_stock) << table.rank_step
    for place in range(table.known - 1, -1, -1):
        card = reading(table, table.talon[place])
        if places >> place & 1 and (which == _ANY or card & useful):
            column = _place_for(table, card, NOWHERE)
            if column != NOWHERE:
                return _make(table, TALON, column, place, log)
    return False


@step
def _make_space(table: Table, log: Any) -> bool:
    waiting = False
    for place in range(table.known):
        if at_hand(table) >> place & 1 and table.talon[place] >> 2 == KING:
            waiting = True
    for column in range(table.width):
        if not table.lengths[column]:
            return False
        if table.hidden[column] and table.face_up[column, 0] >> 2 == KING:
            waiting = True
    for column in range(table.width):
        if waiting and not table.hidden[column]:
            place = _place_for(table, run_reading(table, column, 0), column)
            if place != NOWHERE:
                return _make(table, column, place, int(table.lengths[column]), log)
    return False


@step
def _take_back(table: Table, log: Any) -> bool:
    for foundation in range(table.foundations):
        top = may_come_back(table, foundation)
        card = 0 if top == NO_CARD else reading(table, top)
        column = _place_for(table, card, NOWHERE)
        if card & _covering(table) << table.rank_step and column != NOWHERE:
            _make(table, FOUNDATION + foundation, column, 1, log)
            return _uncover(table, True, log)
    return False


@step
def _split(table: Table, log: Any) -> bool:
    for column in range(table.width):
        for start in range(1, table.lengths[column]):
            place = _place_for(table, run_reading(table, column, start), column)
            frees = first_foundation(table, table.face_up[column, start - 1]) != NOWHERE
            if frees and place != NOWHERE:
                return _make(table, column, place, int(table.lengths[column]) - start, log)
    return False

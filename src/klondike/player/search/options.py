"""The moves worth trying. Any talon card that draws can reach is taken in one move."""

from typing import Any

from klondike.engine.cards import KING
from klondike.kernels import step, trailing_zeros
from klondike.player.search.knowledge import (
    ANY_CARD,
    FOUNDATION,
    MAX_COLUMNS,
    NOWHERE,
    RANK_BITS,
    SUIT_STEP,
    TALON,
    UNLIMITED,
    UNSEEN_STOCK,
    Table,
    first_foundation,
    foundation_takes,
    is_joker,
    reach,
    reading,
    run_reading,
    wanted,
)

MAX_OPTIONS = 256

Options = Any
OPTION_FIELDS = [
    ("options", "i1", (MAX_OPTIONS, 3)),
    ("option_count", "i8"),
    ("wanted", "i8", MAX_COLUMNS),
    ("safe_rank", "i8", 2),
]


@step
def list_options(table: Table, found: Options) -> None:
    """Fill in the moves. One that cannot hurt is listed alone."""
    found.option_count = 0
    _find_safe_ranks(table, found)
    places = reach(table, table.cursor)
    if table.passes_left and table.known == table.talon_size:
        places |= reach(table, 0)
    if _list_safe_move(table, found, places):
        return
    if table.known < table.talon_size:
        _add(found, UNSEEN_STOCK, UNSEEN_STOCK, 0)
        if table.scouts and table.passes_left == UNLIMITED and table.cursor % table.draw == 0:
            return

    for column in range(table.width):
        found.wanted[column] = wanted(table, column)
    homeless = _list_column_moves(table, found)
    while places:
        place = trailing_zeros(places)
        places &= places - 1
        card = table.talon[place]
        homeless |= reading(table, card)
        _add_moves_home(table, found, card, TALON, place)
        _add_builds(table, found, reading(table, card), TALON, place)
    _list_take_backs(table, found, homeless)


@step
def _find_safe_ranks(table: Table, found: Options) -> None:
    """Blake and Gent's rule: by colour, the highest rank that no column can need."""
    black = red = KING
    for foundation in range(table.foundations):
        last_lap = max(table.heights[foundation] - (table.full_height - KING), 0)
        if table.suits[foundation] & 1:
            red = min(red, last_lap)
        else:
            black = min(black, last_lap)
    found.safe_rank[0] = min(red + 2, black + 3, KING)
    found.safe_rank[1] = min(black + 2, red + 3, KING)


@step
def _is_safe(found: Options, card: int) -> bool:
    return bool(card & RANK_BITS <= found.safe_rank[card // SUIT_STEP & 1])


@step
def _list_safe_move(table: Table, found: Options, places: int) -> bool:
    for column in range(table.width):
        if table.lengths[column]:
            card = table.face_up[column, table.lengths[column] - 1]
            if _is_safe(found, card):
                _add_moves_home(table, found, card, column, 1)
                if found.option_count:
                    return True
    # In any other game, taking a card changes which others can be reached.
    if table.draw == 1 and table.passes_left == UNLIMITED:
        for place in range(table.known):
            if places >> place & 1 and _is_safe(found, table.talon[place]):
                _add_moves_home(table, found, table.talon[place], TALON, place)
                if found.option_count:
                    return True
    return False


@step
def _list_column_moves(table: Table, found: Options) -> int:
    """Returns the readings of the whole runs, which a card taken back could serve."""
    bases = anywhere = 0
    for column in range(table.width):
        anywhere |= found.wanted[column]
    for column in range(table.width):
        length = table.lengths[column]
        if length:
            _add_moves_home(table, found, table.face_up[column, length - 1], column, 1)
        for start in range(length):
            head = run_reading(table, column, start)
            if start == 0:
                bases |= head
            if head & anywhere and (
                start == 0 or first_foundation(table, table.face_up[column, start - 1]) != NOWHERE
            ):
                _add_builds(table, found, head, column, length - start)
    return bases


@step
def _list_take_backs(table: Table, found: Options, homeless: int) -> None:
    """A card comes back only for another to go on it, which may have come back too."""
    for foundation in range(table.foundations):
        homeless |= reading(table, _top(table, foundation)) & homeless << 1
    for foundation in range(table.foundations):
        card = _top(table, foundation)
        useful = reading(table, card) & homeless << 1 & ANY_CARD
        if useful and not _is_safe(found, card) and not table.joker_piles >> foundation & 1:
            _add_builds(table, found, reading(table, card), FOUNDATION + foundation, 1)


@step
def may_come_back(table: Table, foundation: int) -> int:
    """The foundation's top card, or 0 if the player never takes it back."""
    return 0 if table.joker_piles >> foundation & 1 else _top(table, foundation)


@step
def _top(table: Table, foundation: int) -> int:
    height = table.heights[foundation]
    return table.suits[foundation] * SUIT_STEP + (height - 1) % KING + 1 if height else 0


@step
def _add_moves_home(table: Table, found: Options, card: int, source: int, detail: int) -> None:
    for foundation in range(table.foundations):
        if foundation_takes(table, foundation, card):
            _add(found, source, FOUNDATION + foundation, detail)
            if not is_joker(card):
                return


@step
def _add_builds(table: Table, found: Options, head: int, source: int, detail: int) -> None:
    """Of several columns that want the same cards, only the first is tried."""
    alone = source < FOUNDATION and detail == table.lengths[source] and not table.hidden[source]
    empty_tried, tried = alone, 0
    for column in range(table.width):
        if column == source or not found.wanted[column] & head:
            continue
        if table.lengths[column] == 0:
            if not empty_tried:
                _add(found, source, column, detail)
            empty_tried = True
        elif found.wanted[column] & ~tried:
            tried |= found.wanted[column]
            _add(found, source, column, detail)


@step
def _add(found: Options, source: int, target: int, detail: int) -> None:
    option = found.options[min(found.option_count, MAX_OPTIONS - 1)]
    option[0], option[1], option[2] = source, target, detail
    found.option_count = min(found.option_count + 1, MAX_OPTIONS)

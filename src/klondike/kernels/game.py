"""A whole game on the compiled board, one move of the engine's at a time, with its score.

A move is `source | target << 5 | size << 10`. One of size 0 draws, or turns up its column's card.
"""

from functools import lru_cache
from typing import Any, get_args

import numpy as np

from klondike.engine.cards import KING
from klondike.engine.notation import WASTE, Move, is_foundation, pile_index
from klondike.engine.position import Position
from klondike.engine.rules import Rules
from klondike.engine.scoring import Event, opening_points, points_after, points_after_recycle
from klondike.kernels import bit_length, hot_step, step, trailing_zeros
from klondike.kernels.board import (
    ANY_READING,
    BOARD,
    FACE,
    FIRST_FOUNDATION,
    NO_CARD,
    PILES,
    SECOND_COPY,
    TABLE,
    TALON,
    load,
    table_of,
)
from klondike.kernels.chance import below
from klondike.kernels.codes import FACE_OF, Record
from klondike.kernels.play import column_takes, first_of_run, foundation_takes, put, shift

PILE_BITS = 5
DRAW = TALON | TALON << PILE_BITS
MOST_MOVES = 512
"""More than are ever legal at once."""

_HOME, _WASTE_TO_COLUMN, _TURN_UP, _TAKE_BACK = range(len(get_args(Event)))
_PRICED_PASSES = 8
_PLENTY = 10**12
_CARD_OF = {face: card for card, face in FACE_OF.items()}

SETUP = np.dtype(
    [
        ("table", TABLE),
        ("pass_limit", "i8"),  # 0 for none
        ("opening_points", "i8"),
        ("least_points", "i8"),
        ("event_points", "i8", len(get_args(Event))),
        ("pass_points", "i8", _PRICED_PASSES),  # later passes cost what the last of these does
        ("pack_size", "i8"),
        ("pack", "i1", 2 * SECOND_COPY),
    ],
    align=True,
)

GAME = np.dtype(
    [
        ("board", BOARD),
        ("unseen", "i8"),  # slots of the stock
        ("fan", "i8"),
        ("pass_number", "i8"),
        ("points", "i8"),
        ("slot_card", "i1", 2 * SECOND_COPY),  # it holds the whole pack during the shuffle
        # Left by `list_moves`.
        ("takes", "i8", FIRST_FOUNDATION),
        ("wanted", "i8"),
        ("runs", "i8", KING),
    ],
    align=True,
)


@lru_cache(maxsize=64)
def setup_of(rules: Rules) -> Any:
    """What every game under these rules shares, as an array of one record."""
    setups, pack = np.zeros(1, SETUP), rules.layout.pack
    setups["table"] = table_of(rules)
    setup = setups[0]
    setup["pass_limit"] = min(rules.pass_limit or 0, _PLENTY)
    setup["opening_points"] = opening_points(rules)
    setup["least_points"] = points_after(rules, -_PLENTY, "take-back")
    setup["event_points"] = [points_after(rules, _PLENTY, e) - _PLENTY for e in get_args(Event)]
    setup["pass_points"] = [
        points_after_recycle(rules, _PLENTY, number) - _PLENTY for number in range(_PRICED_PASSES)
    ]
    setup["pack_size"] = len(pack)
    for place, card in enumerate(pack):
        setup["pack"][place] = FACE_OF[card] + SECOND_COPY * (card in pack[:place])
    return setups


def move_code(move: Move) -> int:
    def pile(name: str) -> int:
        return TALON if name == WASTE else pile_index(name) + FIRST_FOUNDATION * is_foundation(name)

    if move.kind == "transfer":
        return pile(move.source) | pile(move.target) << PILE_BITS | move.size << 2 * PILE_BITS
    return DRAW if move.kind == "draw" else pile(move.source) | pile(move.source) << PILE_BITS


def game_of(position: Position) -> Any:
    """An array of one record."""
    games = np.zeros(1, GAME)
    table, games["board"][0] = load(position)
    games["slot_card"][0, :SECOND_COPY] = table["slot_card"][0]
    last = len(position.waste) + len(position.stock) - 1
    games["unseen"] = sum(1 << last - bit for bit in range(last + 1) if position.unseen >> bit & 1)
    for name in ("fan", "pass_number", "points"):
        games[name] = getattr(position, name)
    return games


def position_of(game: Record, rules: Rules) -> Position:
    board = game["board"]
    under, slot_card = board["under"].tolist(), game["slot_card"].tolist()

    def pile(card: int) -> tuple[str, ...]:
        return () if card == NO_CARD else (*pile(under[card]), _CARD_OF[card & FACE])

    piles = [pile(card) for card in board["top"].tolist()]
    columns = list(zip(piles[: rules.layout.columns], board["hidden"].tolist(), strict=False))
    left, cut, unseen = int(board["stock"]), int(board["cut"]), int(game["unseen"])
    slots = [slot for slot in range(left.bit_length()) if left >> slot & 1]
    return Position(
        rules,
        hidden=tuple(cards[:down] for cards, down in columns),
        columns=tuple(cards[down:] for cards, down in columns),
        foundations=tuple(piles[FIRST_FOUNDATION:][: len(rules.layout.foundations)]),
        stock=tuple(_CARD_OF[slot_card[slot] & FACE] for slot in slots if slot >= cut),
        waste=tuple(_CARD_OF[slot_card[slot] & FACE] for slot in slots if slot < cut),
        fan=int(game["fan"]),
        pass_number=int(game["pass_number"]),
        points=int(game["points"]),
    ).with_unseen(bool(unseen >> slot & 1) for slot in slots if slot >= cut)


@step
def deal(setup: Record, game: Record, number: int) -> None:
    board, cards, state = game.board, game.slot_card, np.uint64(number)
    for place in range(setup.pack_size):
        cards[place] = setup.pack[place]
    for last in range(setup.pack_size - 1, 0, -1):
        chosen, state = below(last + 1, state)
        cards[last], cards[chosen] = cards[chosen], cards[last]
    for pile in range(PILES):
        board.top[pile], board.height[pile] = NO_CARD, 0
    dealt = 0
    for row in range(setup.table.columns):
        board.hidden[row], board.height[row] = row, 1
        for column in range(row, setup.table.columns):
            board.under[cards[dealt]], board.top[column] = board.top[column], cards[dealt]
            dealt += 1
    for slot in range(setup.pack_size - dealt):
        cards[slot] = cards[dealt + slot]
    board.stock = game.unseen = (1 << setup.pack_size - dealt) - 1
    board.cut = board.stands_for[0] = board.stands_for[1] = game.fan = 0
    board.away, game.pass_number, game.points = setup.pack_size, 1, setup.opening_points


@hot_step
def parts_of(move: int) -> tuple[int, int, int]:
    """Its source, target and size."""
    pile = (1 << PILE_BITS) - 1
    return move & pile, move >> PILE_BITS & pile, move >> 2 * PILE_BITS


@hot_step
def waste_of(board: Record) -> int:
    """Its slots."""
    return int(board.stock & (1 << board.cut) - 1)


@step
def make(setup: Record, game: Record, move: int) -> None:
    """The move must be legal."""
    table, board = setup.table, game.board
    source, target, size = parts_of(move + 0)
    if move == DRAW:
        _draw(setup, game)
        return
    hidden = board.hidden[source] if source < FIRST_FOUNDATION else 0
    if size == 0:
        board.hidden[source], board.height[source] = hidden - 1, 1
    elif source == TALON:
        slot = bit_length(waste_of(board)) - 1
        board.stock ^= 1 << slot
        game.fan = max(game.fan - 1, 1) if waste_of(board) else 0
        put(table, board, game.slot_card[slot] + 0, game.slot_card[slot] + 0, target, size)
    else:
        shift(table, board, first_of_run(board, source, size), source, target, size)
        if table.turn_by_hand and hidden and board.hidden[source] < hidden:
            board.hidden[source], board.height[source] = hidden, 0
    if target >= FIRST_FOUNDATION:
        _score(setup, game, setup.event_points[_HOME])
    elif source >= FIRST_FOUNDATION:
        _score(setup, game, setup.event_points[_WASTE_TO_COLUMN if source == TALON else _TAKE_BACK])
    if hidden and board.hidden[source] < hidden:
        _score(setup, game, setup.event_points[_TURN_UP])


@hot_step
def _score(setup: Record, game: Record, points: int) -> None:
    game.points = max(game.points + points, setup.least_points)


@hot_step
def _draw(setup: Record, game: Record) -> None:
    board = game.board
    stock, game.fan = board.stock ^ waste_of(board), 0
    if not stock:
        board.cut = 0
        game.pass_number += 1
        _score(setup, game, setup.pass_points[min(game.pass_number, _PRICED_PASSES - 1)])
    while stock and game.fan < setup.table.draw:
        board.cut = trailing_zeros(stock) + 1
        stock &= stock - 1
        game.fan += 1
        game.unseen &= stock


@step
def list_moves(setup: Record, game: Record, moves: Any) -> int:
    """Write the legal moves, in the engine's order, and give their number."""
    table, board = setup.table, game.board
    if board.away == 0:
        return 0
    waste = waste_of(board)
    moves[0], game.wanted = DRAW, 0
    count = int(board.stock != waste or (waste != 0 and game.pass_number != setup.pass_limit))
    for column in range(table.columns):
        if board.hidden[column] and not board.height[column]:
            moves[count], game.takes[column] = column | column << PILE_BITS, 0
            count += 1
        else:
            game.takes[column] = column_takes(table, board, column)
            game.wanted |= game.takes[column]
    top = game.slot_card[bit_length(waste) - 1] + 0 if waste else NO_CARD
    if waste:
        count = _to_foundations(table, board, moves, count, TALON, top)
    for column in range(table.columns):
        if board.height[column]:
            count = _to_foundations(table, board, moves, count, column, board.top[column] + 0)
    if waste:
        count = _to_columns(table, game, moves, count, TALON, 1, table.readings[top & FACE])
    for column in range(table.columns):
        card, readings = board.top[column], ANY_READING
        for covered in range(board.height[column]):
            game.runs[covered] = readings = readings & table.readings[card & FACE]
            card, readings = board.under[card], readings << table.rank_step
        for size in range(board.height[column], 0, -1):
            count = _to_columns(table, game, moves, count, column, size, game.runs[size - 1])
    for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + table.foundations):
        if table.cards_come_back and board.top[pile] != NO_CARD:
            readings = table.readings[board.top[pile] & FACE]
            count = _to_columns(table, game, moves, count, pile, 1, readings)
    return count


@hot_step
def _to_foundations(
    table: Record, board: Record, moves: Any, count: int, source: int, card: int
) -> int:
    suits = table.home_suits[card & FACE]
    for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + table.foundations):
        if suits >> table.suit[pile] & 1 and foundation_takes(table, board, pile, card):
            moves[count] = source | pile << PILE_BITS | 1 << 2 * PILE_BITS
            count += 1
    return count


@hot_step
def _to_columns(
    table: Record, game: Record, moves: Any, count: int, source: int, size: int, readings: int
) -> int:
    if readings & game.wanted:
        for column in range(table.columns):
            if column != source and readings & game.takes[column]:
                moves[count] = source | column << PILE_BITS | size << 2 * PILE_BITS
                count += 1
    return count

"""One step of many games at once, compiled."""

from typing import Any

import numpy as np

from klondike.engine.cards import KING
from klondike.env.dead_ends import OPEN, judge
from klondike.env.observing import FACE_DOWN
from klondike.kernels import bit_length, hot_step, kernel, step, trailing_zeros
from klondike.kernels.board import FACE, FIRST_FOUNDATION, NO_CARD
from klondike.kernels.codes import Record
from klondike.kernels.game import (
    GAME,
    MOST_MOVES,
    PILE_BITS,
    SETUP,
    deal,
    list_moves,
    make,
    waste_of,
)

PLAY, DEAL, LOOK = range(3)
"""What an episode does at the next step."""
FOR_CARDS, FOR_SCORE, FOR_A_WIN = range(3)
_MOVE_CODES = KING + 1 << 2 * PILE_BITS

OPTIONS = np.dtype(
    [
        ("setup", SETUP),
        ("reward", "i8"),
        ("column_slots", "i8"),
        ("foundation_slots", "i8"),
        ("talon_slots", "i8"),
        ("reveal", "?"),
        ("remember_stock", "?"),
        ("end_when_stuck", "?"),
        ("code_of", "u1", FACE + 1),
        ("move_of", "i2", _MOVE_CODES),
        ("action_of", "i2", _MOVE_CODES),
    ],
    align=True,
)

EPISODE = np.dtype(
    [
        ("game", GAME),
        ("next", "i8"),
        ("deal", "i8"),
        ("steps", "i8"),
        ("reward", "f8"),
        ("dead_end", "i8"),
        ("illegal", "?"),
        ("move_count", "i8"),
        ("moves", "i2", MOST_MOVES),
    ],
    align=True,
)


@kernel
def advance(
    shared: Any, episodes: Any, actions: Any, observations: Any, masks: Any, tables: Any, moves: Any
) -> None:
    """The observations and the masks must come as zeros."""
    options = shared[0]
    for index in range(len(episodes)):
        episode = episodes[index]
        episode.reward, episode.illegal, episode.dead_end = 0, False, OPEN
        if episode.next == PLAY:
            _play(options, episode, options.move_of[actions[index]])
        elif episode.next == DEAL:
            deal(options.setup, episode.game, episode.deal)
            episode.steps = 0
        episode.move_count = list_moves(options.setup, episode.game, episode.moves)
        if options.end_when_stuck and episode.next == PLAY and episode.move_count:
            episode.dead_end = judge(options.setup, episode.game, tables, moves)
        for move in range(episode.move_count):
            masks[index, options.action_of[episode.moves[move]]] = 1
        _observe(options, episode.game, observations, index)


@hot_step
def _play(options: Record, episode: Record, move: int) -> None:
    game = episode.game
    away, points = game.board.away, game.points
    episode.steps += 1
    episode.illegal = True
    for legal in range(episode.move_count):
        episode.illegal &= episode.moves[legal] != move
    if not episode.illegal:
        make(options.setup, game, move)
        if options.reward == FOR_CARDS:
            episode.reward = away - game.board.away
        else:
            won = game.board.away == 0
            episode.reward = game.points - points if options.reward == FOR_SCORE else won


@step
def _observe(options: Record, game: Record, observations: Any, row: int) -> None:
    table, board, start = options.setup.table, game.board, 0
    for column in range(table.columns):
        card, hidden = board.top[column], board.hidden[column]
        for place in range(hidden + board.height[column] - 1, -1, -1):
            shows = options.reveal or place >= hidden
            observations[row, start + place] = options.code_of[card & FACE] if shows else FACE_DOWN
            card = board.under[card]
        start += options.column_slots
    for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + table.foundations):
        card = board.top[pile]
        for place in range(_size_of(board, pile) - 1, -1, -1):
            observations[row, start + place] = options.code_of[card & FACE]
            card = board.under[card]
        start += options.foundation_slots

    slots, place = waste_of(board), start
    while slots:
        slot = bit_length(slots) - 1
        observations[row, place] = options.code_of[game.slot_card[slot] & FACE]
        slots, place = slots ^ 1 << slot, place + 1
    shown = -1 if options.reveal else ~game.unseen if options.remember_stock else 0
    slots, place = board.stock ^ waste_of(board), start + options.talon_slots
    while slots:
        slot = trailing_zeros(slots)
        code = options.code_of[game.slot_card[slot] & FACE]
        observations[row, place] = code if shown >> slot & 1 else FACE_DOWN
        slots, place = slots & slots - 1, place + 1

    limit = options.setup.pass_limit
    observations[row, -2] = game.fan
    observations[row, -1] = min(limit - game.pass_number, FACE_DOWN) if limit else FACE_DOWN


@hot_step
def _size_of(board: Record, pile: int) -> int:
    card, size = board.top[pile], 0
    while card != NO_CARD:
        card, size = board.under[card], size + 1
    return size

"""A board's key: four words, equal only for boards that are equally winnable.

It leaves out which of the twins a run lies on, and which empty column a run has taken.
"""

from klondike.engine.cards import KING
from klondike.kernels import popcount, step
from klondike.kernels.board import FACE, FIRST_FOUNDATION, NO_CARD
from klondike.kernels.codes import UNLIMITED, Record
from klondike.kernels.play import first_of_run, rank_of, twins

_NOTHING = 63
_JOKER_FACES = 4


@step
def key_of(table: Record, board: Record) -> tuple[int, int, int, int]:
    in_waste = popcount(board.stock & (1 << board.cut) - 1)
    if board.recycles == UNLIMITED and (
        in_waste % table.draw == 0 or in_waste == popcount(board.stock)
    ):
        in_waste = 0
    columns = board.recycles << 6 | in_waste
    empty = 0
    for column in range(table.columns):
        columns = columns << 4 | _dealt_cards(table, board, column)
        empty += board.top[column] == NO_CARD
    rest, in_spaces = _foundations(table, board), 0
    if not table.no_jokers:
        rest |= _jokers(table, board)
        in_spaces = _bottom_cards(table, board) if table.any_card_fills_a_space else 0
    return board.stock, columns << 4 | empty, rest, in_spaces


@step
def _bottom_cards(table: Record, board: Record) -> int:
    """The real cards that lie in a space, each as the first of its twins that is not yet listed.

    Without jokers the rest of the key implies them, once the spare runs have moved.
    """
    listed = 0
    for column in range(table.columns):
        if board.height[column] and not board.hidden[column]:
            first = first_of_run(board, column, board.height[column])
            if rank_of(first):
                face = 4 * rank_of(first)
                while listed >> face & 1 or not twins(table, face, first):
                    face += 1
                listed |= 1 << face
    return listed


@step
def _dealt_cards(table: Record, board: Record, column: int) -> int:
    """How many cards lie where no move could have put them."""
    if board.hidden[column]:
        return int(board.hidden[column] + 1)
    if board.height[column] == 0 or table.any_card_fills_a_space:
        return 0
    first = first_of_run(board, column, board.height[column])
    return int(not table.readings[first & FACE] & table.empty_takes)


@step
def _foundations(table: Record, board: Record) -> int:
    """A byte for each suit, which does not say which of its two foundations is the higher."""
    heights = 0
    for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + table.foundations):
        place = 8 * table.suit[pile]
        first, second = heights >> place & 255, board.height[pile] + 0
        heights ^= (first ^ (min(first, second) << 4 | max(first, second))) << place
    return heights << 31


@step
def _jokers(table: Record, board: Record) -> int:
    """For each joker in play: its pile if that matters, and the cards under and on it."""
    places = 0
    for pile in range(FIRST_FOUNDATION + 4):
        card, above = board.top[pile] + 0, _NOTHING
        face_up = board.height[pile] if pile < FIRST_FOUNDATION else KING + 2
        while face_up and card != NO_CARD:
            face_up -= 1
            beneath = board.under[card] & FACE
            if rank_of(card) == 0:
                if pile >= FIRST_FOUNDATION:
                    place = (2 + pile - FIRST_FOUNDATION) << 6 | beneath
                elif face_up or not board.hidden[pile]:
                    twin = table.twins[beneath]
                    place = 1 << 6 | (_JOKER_FACES + twin if twin else beneath)
                else:
                    place = 6 << 6
                places |= (place << 6 | above) << 15 * (card >> 1)
            card, above = board.under[card] + 0, card
    return places

"""The records of the search for the shortest win with one pack. Cards are masks.

Each card away from home takes one move to get there, so the search counts only the *extra* moves:
draws, moves to a column, and the second journey home of a card that is taken back.
"""

import numpy as np

SLOTS = 24
MOST_CELLS = 1 << 12
MOST_CHILDREN = 1 << 12
SCORES = 1 << 13
DEAD = 1 << 9
"""More extra moves than any line has."""

STAND = np.dtype(
    [
        ("bases", "i8"),  # the top dealt card of each column
        ("bottoms", "i8"),  # the bases with no card under them
        ("dealt", "i8"),
        ("parents", "i8"),  # how many of the talon's cards in each pair must lie in a column
        ("cleared", "i4"),
        ("moves", "i4"),  # the fewest dealt cards that must move to a column
    ]
)
"""One setting of how many dealt cards are left in each column."""

# A node is a row of three words.
PLACE, HOME, TWINS = range(3)
# PLACE: its stand, the slots still in the talon, the first slot of the stock, the recycles left
# and the extra moves made.
STAND_BITS = 17
CUT_AT, RECYCLES_AT, SPENT_AT = 41, 46, 52
CARDS_LEFT = (1 << CUT_AT) - 1
# TWINS: see twins.py; above that is its score.
SCORE_AT = 48
BEATEN = SCORES - 1
"""The score of a node that another has made needless."""

CELL = np.dtype(
    [
        ("stand", "i8"),
        ("home", "i8"),
        ("twins", "i8"),
        ("spent", "i8"),
        ("to_column", "i8"),  # the lasting moves that it allows; bottoms that can make a space
        ("to_home", "i8"),
        ("after_hop", "i8"),
        ("column_before", "i8"),  # those that could as well be made a cell earlier
        ("home_before", "i8"),
        ("hop_before", "i8"),
        ("parent", "i8"),
        ("card", "i8"),  # the one that went home or came back,
        ("evicted", "i8"),  # and the bottom that made way for it
        ("alike", "i8"),  # an earlier cell with these foundations, or -1
    ]
)

CHILD = np.dtype(
    [
        ("node", "i8", 3),
        ("hash", "i8"),
        ("cell", "i8"),
        ("card", "i8"),
        ("evicted", "i8"),
        ("goes_home", "i8"),
    ]
)

WEIGHTS = np.dtype(
    [(name, "i8") for name in ("moves", "fetched", "detours", "stock", "talon", "cleared", "kings")]
)
"""What a node's score adds to its bound, in sixteenths of a move. Scores only rank a beam."""

TURNS_OVER = 64
NO_WAY = 255

SEARCH = np.dtype(
    [
        ("pack", "i8"),
        ("may_come_back", "i8"),
        ("first_talon", "i8"),
        ("draw", "i8"),
        ("stride", "i8", 52),  # by dealt card: how much less the stand is once it has gone
        ("slot", "i8", 52),
        ("talon_cards", "i8", (3, 256)),  # by eight slots
        ("talon_sorted", "i8", (3, 256)),  # the same slots, with each group of suits together
        ("sorted_bit", "i8", 52),
        ("sorted_below", "i8", SLOTS + 1),
        ("groups", "i8"),
        ("group_size", "i8", 4),
        ("group_start", "i8", 4),
        ("draws", "u1", (SLOTS + 1, 32, 32)),  # by talon, waste, wanted waste; with TURNS_OVER
        ("draws_for", "u1", 32),  # by cards
        ("weights", WEIGHTS),
        ("bound", "i8"),  # only lines with fewer extra moves are wanted
        ("width", "i8"),
        ("most_cells", "i8"),
        ("dropped", "i8"),  # whether a node was left out for want of room: then nothing is proved
        ("cursor", "i8"),
        ("worst_parent", "i8"),  # the highest score that is still expanded
        ("worst", "i8"),  # and the highest that is still kept
        ("kept", "i8"),
        ("count", "i8"),
        ("child_count", "i8"),
        ("tally", "i4", SCORES),
        ("cell_at", "u2", 1 << 16),  # by heights; believed only if that cell agrees
        ("cells", CELL, MOST_CELLS),
        ("children", CHILD, MOST_CHILDREN),
    ],
    align=True,
)

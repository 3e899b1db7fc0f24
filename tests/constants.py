"""Names for the fixed numbers of the public interface.

They are written out here and not imported from `cruel`, so that a test fails if one of them changes.
"""

# The verdicts in the arrays of `solve_many`, which are also the labels of the moves in `analyse_many`.
WINNABLE = 1
UNWINNABLE = 0
UNKNOWN = -1
ILLEGAL = -2  # Only a move's label can have this value.
VERDICT_CODES = {"winnable": WINNABLE, "unwinnable": UNWINNABLE, "unknown": UNKNOWN}

# The actions of a `Batch` or an environment. Those from 0 to 43 build the card of that number on its target.
CLUB_HOME = 44
DIAMOND_HOME = 45
HEART_HOME = 46
SPADE_HOME = 47
REDEAL = 48
# With alternating colours there are more actions than this, because each card has two targets.
ACTION_COUNT = 49

# An observation has four parts. It begins with each card's place in the row, and these are the indexes at
# which the other three begin.
IS_TOP_START = 48
PILE_IN_USE_START = 96
REDEALS_LEFT_INDEX = 108

LAST_DEAL = 2**64 - 1
# This deal is lost before any move, because the KS in its first pile can never move off the 9S.
BLOCKED_DEAL = 5

# How many of the deals from 1 to 1,000,000 the greedy policy wins, under each of two sets of rules.
GREEDY_WINS_IN_A_MILLION = {"cruel": 52_924, "pysol": 158_090}
# How many of the deals from 1 to 1,000 it wins under the default rules.
GREEDY_WINS_IN_A_THOUSAND = 67

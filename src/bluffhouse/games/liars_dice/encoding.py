"""For the batch simulator and the experts, until they read `dice_encoding(game).layout`."""

import numpy as np

from bluffhouse.games.dice.encoding import dice_encoding
from bluffhouse.games.liars_dice.moves import BOX, FACES, Bid

ENCODING = dice_encoding("liars-dice")
encode_options = ENCODING.encode_options
SEATS = 6
STARS = 5  # faces count from 0 here
BIDS = 6 * BOX

# Actions. A reveal picks its dice in ascending order and ends with REROLL.
CHALLENGE, CALZA, DECLINE, REROLL, FIRST_PICK = range(5)
FIRST_BID = FIRST_PICK + 6
ACTIONS = FIRST_BID + BIDS

# An observation: the options, the observer's dice, the bid, a block per player, and the track.
STARTING_DICE, PENALTY_ONE, EXACT_TRANSFER, EXACT_CHALLENGER = range(4)
WITH_REROLL, WITH_CALZA, OPENER_WINNER, OPENER_LOSER, CAP, CUP = range(4, 10)
PICKED = CUP + 6
STANDING = PICKED + 6
MUST_RAISE = STANDING + 6
FIRST_SEAT = MUST_RAISE + 1
DICE, ON_TURN, BIDDER, OPEN, CLAIMS, SEAT_SIZE = 0, 1, 2, 3, 9, 15  # within a block
TRACK = FIRST_SEAT + SEATS * SEAT_SIZE
SIZE = TRACK + BIDS

ALL_BIDS = [Bid(count, face) for count in range(1, BOX + 1) for face in FACES]
RANKS = np.array([bid.rank for bid in ALL_BIDS], np.int16)


def bid_number(bid: Bid) -> int:
    return 6 * bid.count + bid.face - 7

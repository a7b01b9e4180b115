"""Liar's Dice as numbers, the same at every table. docs/dice-expert.md sets out the layout."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.liars_dice import moves
from bluffhouse.games.liars_dice.moves import BOX, FACES, Bid, Move, Reveal
from bluffhouse.games.liars_dice.options import Options
from bluffhouse.games.liars_dice.track import raises
from bluffhouse.games.liars_dice.view import View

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

_CALLS: tuple[Move | None, ...] = (moves.CHALLENGE, moves.CALZA, None)
_NAMES = (
    *("challenge", "calza", "decline", "reroll"),
    *(f"pick {moves.spell((face,))}" for face in FACES),
    *map(str, ALL_BIDS),
)
_HIGH = (
    *(5, *[1] * (CUP - 1)),
    *(*[BOX] * (MUST_RAISE - CUP), 1),
    *(BOX, 1, 1, *[BOX] * (SEAT_SIZE - OPEN)) * SEATS,
    *[SEATS] * BIDS,
)


def bid_number(bid: Bid) -> int:
    """A bid's entry in the track, and its action less FIRST_BID."""
    return 6 * bid.count + bid.face - 7


@cache
def encode_options(options: Options) -> bytes:
    """The entries with which every observation at a table begins."""
    return bytes(
        (
            options.dice,
            options.penalty == "one",
            options.exact == "transfer",
            options.exact == "challenger",
            options.reroll,
            options.calza,
            options.opener == "winner",
            options.opener == "loser",
            options.cap,
        )
    )


@cache
def _raises(dice: int, standing: Bid | None) -> list[int]:
    return sorted(FIRST_BID + bid_number(bid) for bid in raises(dice, standing))


class DiceEncoding:
    actions = ACTIONS

    @property
    def high(self) -> NDArray[np.int8]:
        return np.array(_HIGH, np.int8)

    def observe(self, view: View, pending: Sequence[int] = ()) -> NDArray[np.int8]:
        seen = bytearray(SIZE)
        seen[:CUP] = encode_options(view.options)
        for die in view.cup:
            seen[CUP + die - 1] += 1
        for action in pending:
            seen[PICKED + action - FIRST_PICK] += 1
        seen[MUST_RAISE] = view.must_raise

        observer, scores = view.seat or 0, view.scores
        places: dict[int, int] = {}
        for seat in (*range(observer, len(scores)), *range(observer)):
            if scores[seat] or seat == observer:
                block = FIRST_SEAT + len(places) * SEAT_SIZE
                places[seat] = len(places)
                seen[block + DICE] = scores[seat]
                seen[block + ON_TURN] = seat in view.to_move
                for die in view.shown[seat]:
                    seen[block + OPEN + die - 1] += 1
        for seat, bid in view.bids:
            block = FIRST_SEAT + places[seat] * SEAT_SIZE
            seen[block + CLAIMS + bid.face - 1] = bid.count
            seen[TRACK + bid_number(bid)] = places[seat] + 1
        if view.bids:
            seen[block + BIDDER] = 1
            seen[STANDING + bid.face - 1] = bid.count
        return np.frombuffer(seen, np.int8)

    def legal(self, view: View, pending: Sequence[int] = ()) -> list[int]:
        if view.seat not in view.to_move:
            return [CALZA, DECLINE] if view.legal else []
        if pending:
            return [REROLL, *_picks(view, pending)]
        bids = _raises(sum(view.scores), view.bid)
        if not view.bids or view.must_raise:
            return list(bids)
        picks = _picks(view, ()) if isinstance(view.legal[-1], Reveal) else ()
        return [CHALLENGE, *picks, *bids]

    def complete(self, view: View, actions: Sequence[int]) -> bool:
        return len(actions) > 0 and not FIRST_PICK <= actions[-1] < FIRST_BID

    def move(self, view: View, actions: Sequence[int]) -> Move | None:
        last = actions[-1]
        if last == REROLL:
            return Reveal(tuple([FACES[pick - FIRST_PICK] for pick in actions[:-1]]))
        return ALL_BIDS[last - FIRST_BID] if last >= FIRST_BID else _CALLS[last]

    def spell(self, view: View, move: Move | None) -> tuple[int, ...]:
        if isinstance(move, Bid):
            return (FIRST_BID + bid_number(move),)
        if isinstance(move, Reveal):
            return (*[FIRST_PICK + die - 1 for die in move.dice], REROLL)
        return (_CALLS.index(move),)

    def name(self, action: int) -> str:
        return _NAMES[action]


def _picks(view: View, pending: Sequence[int]) -> list[int]:
    left = [FIRST_PICK + die - 1 for die in view.cup]
    for pick in pending:
        left = left[left.index(pick) + 1 :]
    return sorted(set(left))


ENCODING = DiceEncoding()


def encoding(players: int, options: Mapping[str, Any]) -> DiceEncoding:
    return ENCODING

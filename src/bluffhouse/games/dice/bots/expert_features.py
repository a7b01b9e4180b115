"""What the expert's networks read, and the choices that they weigh, made from an observation.

The bot runs these functions as they are and training compiles them, so they keep to the plain
loops that Numba understands. Faces count from 0.
"""

from math import comb, sqrt
from typing import Any

import numpy as np

from bluffhouse.games.liars_dice import encoding as e
from bluffhouse.games.liars_dice.moves import BOX

# The choices are the three calls, a reveal for each face, and a few raises on each face.
REACH = 5
FIRST_REVEAL = 3
FIRST_RAISE = FIRST_REVEAL + 6
CHOICES = FIRST_RAISE + 6 * REACH

PER_FACE = 26
FEATURES = 6 * PER_FACE + 84
POSITION_FEATURES = e.CUP + 7 * e.SEATS

TRACK_ORDER = np.argsort(e.RANKS)
TRACK_PLACE = np.argsort(TRACK_ORDER)


def _tails(chance: float) -> Any:
    counts = range(BOX + 2)
    exact = [[comb(n, k) * chance**k * (1 - chance) ** (n - k) for k in counts] for n in counts]
    return np.cumsum(np.array(exact)[:, ::-1], axis=1)[:, ::-1]


TAILS = np.array([_tails(1 / 3), _tails(1 / 6)])


def at_least(needed: int, hidden: int, face: int) -> float:
    """The chance that so many of the hidden dice count for a face."""
    chance: float = TAILS[face // e.STARS, hidden, min(max(needed, 0), BOX + 1)]
    return chance


def clip(value: float, bound: float) -> float:
    return min(max(value / bound, -1.0), 1.0)


def support(seen: Any, start: int, face: int) -> int:
    """How many of the dice counted from entry `start` count for a face."""
    count: int = seen[start + e.STARS] + (seen[start + face] if face != e.STARS else 0)
    return count


def face_at(slot: int, standing: int) -> int:
    """Faces are listed as the track offers them, so that what is learnt of one serves for all."""
    if slot == e.STARS or standing < 0 or standing % 6 == e.STARS:
        return slot
    return (standing % 6 + 1 + slot) % 5


def lowest_count(face: int, standing: int, total: int) -> int:
    """The count of the lowest raise on a face that is legal, and worth a thought at a big table."""
    rank = e.RANKS[standing] if standing >= 0 else 0
    if face == e.STARS:
        return max(rank // 12 + 1, total // 6 - 1, 1)
    return max((rank - face - 1) // 6 + 1, total // 3 - 2, 1)


def standing_bid(seen: Any) -> int:
    for face in range(6):
        if seen[e.STANDING + face]:
            bid: int = 6 * (seen[e.STANDING + face] - 1) + face
            return bid
    return -1


def count_table(seen: Any) -> tuple[int, int, int]:
    """The players still in, their dice, and the dice that the observer cannot see."""
    players = total = hidden = 0
    for place in range(e.SEATS):
        block = e.FIRST_SEAT + place * e.SEAT_SIZE
        if seen[block + e.DICE]:
            players += 1
            total += seen[block + e.DICE]
            hidden += in_cup(seen, block) if place else 0
    return players, total, hidden


def in_cup(seen: Any, block: int) -> int:
    dice: int = seen[block + e.DICE]
    for face in range(6):
        dice -= seen[block + e.OPEN + face]
    return dice


def lying_open(seen: Any, players: int, face: int) -> int:
    count = 0
    for place in range(players):
        count += support(seen, e.FIRST_SEAT + place * e.SEAT_SIZE + e.OPEN, face)
    return count


def list_choices(seen: Any, actions: Any) -> None:
    """Give each choice its action, or -1 if it is not legal.

    A reveal has the action that picks its face, and lays open every die that counts for it.
    """
    for choice in range(CHOICES):
        actions[choice] = -1
    if not seen[e.FIRST_SEAT + e.ON_TURN]:
        actions[e.CALZA], actions[e.DECLINE] = e.CALZA, e.DECLINE
        return
    standing, total = standing_bid(seen), count_table(seen)[1]
    may_answer = standing >= 0 and not seen[e.MUST_RAISE]
    if may_answer:
        actions[e.CHALLENGE] = e.CHALLENGE
    for slot in range(6):
        face = face_at(slot, standing)
        if may_answer and seen[e.WITH_REROLL] and seen[e.CUP + face] and standing < 6 * total - 1:
            actions[FIRST_REVEAL + slot] = e.FIRST_PICK + face
        lowest = lowest_count(face, standing, total)
        for step in range(min(REACH, total - lowest + 1)):
            actions[FIRST_RAISE + slot * REACH + step] = (
                e.FIRST_BID + 6 * (lowest + step - 1) + face
            )


def describe(seen: Any, out: Any) -> None:
    """Fill in the features of a decision. `out` starts as zeros."""
    standing = standing_bid(seen)
    players, total, hidden = count_table(seen)
    for slot in range(6):
        _describe_face(seen, out, slot, standing, players, total, hidden)
    at = 6 * PER_FACE
    for entry in range(e.PENALTY_ONE, e.CUP):
        out[at + entry - 1] = seen[entry]
    out[at + 8] = seen[e.MUST_RAISE]
    out[at + 9] = 1 - seen[e.FIRST_SEAT + e.ON_TURN]
    out[at + 10] = total / 15
    out[at + 11] = hidden / 15
    out[at + 10 + players] = 1
    at += 17
    for place in (0, 1, players - 1):
        block = e.FIRST_SEAT + place * e.SEAT_SIZE
        dice = seen[block + e.DICE]
        out[at + min(dice, 6) - 1] = 1
        out[at + 6] = min(dice, 10) / 5
        out[at + 7] = clip(dice - in_cup(seen, block), 3)
        at += 8
    if standing >= 0:
        _describe_standing(seen, out, at, standing, players, total, hidden)
        _describe_bidding(seen, out, at + 28, standing, total)


def _describe_face(
    seen: Any, out: Any, slot: int, standing: int, players: int, total: int, hidden: int
) -> None:
    at, face = slot * PER_FACE, face_at(slot, standing)
    share = 1 / 6 if face == e.STARS else 1 / 3
    lowest = lowest_count(face, standing, total)
    mine, shown = support(seen, e.CUP, face), lying_open(seen, players, face)
    needed = lowest - mine - shown
    for step in range(3):
        out[at + step] = seen[e.CUP + face] > step
        out[at + 3 + step] = at_least(needed + step, hidden, face) - 0.5
        out[at + 6 + step] = needed > step
    cup = in_cup(seen, e.FIRST_SEAT)
    out[at + 9] = clip(mine - cup * share, 3) * 2
    out[at + 10] = clip(needed - hidden * share, 4) * 2
    out[at + 11] = clip(lowest - shown - (hidden + cup) * share, 4) * 2
    out[at + 12] = clip(support(seen, e.FIRST_SEAT + e.OPEN, face), 4) * 2
    out[at + 13] = clip(shown, 8) * 3
    for place in range(players):
        block = e.FIRST_SEAT + place * e.SEAT_SIZE
        claim = seen[block + e.CLAIMS + face]
        if claim:
            # The observer, the player before, the player after, and all others.
            group = 0 if place == 0 else 1 if place == players - 1 else 2 if place == 1 else 3
            out[at + 14 + group] += 1
            out[at + 18 + min(group, 2)] += clip(claim - total * share + 1, 3)
            if place:
                out[at + 21] += min(in_cup(seen, block), 8) / 5


def _describe_standing(
    seen: Any, out: Any, at: int, standing: int, players: int, total: int, hidden: int
) -> None:
    count, face = standing // 6 + 1, standing % 6
    share = 1 / 6 if face == e.STARS else 1 / 3
    needed = count - support(seen, e.CUP, face) - lying_open(seen, players, face)
    out[at + face] = 1
    out[at + 6] = count % 2
    out[at + 7] = clip(count - total * share, 4) * 2
    out[at + 8] = clip((needed - hidden * share) / sqrt(hidden * share + 0.5), 3) * 2
    for step in range(3):
        out[at + 9 + step] = 2 * at_least(needed + step - 1, hidden, face) - 1
    out[at + 12 + min(max(needed + 1, 0), 6)] = 1
    out[at + 19 + min(count, 6) - 1] = 1
    for place in range(1, players):
        block = e.FIRST_SEAT + place * e.SEAT_SIZE
        if seen[block + e.BIDDER]:
            out[at + 25] = min(seen[block + e.DICE], 10) / 5
            out[at + 26] = min(in_cup(seen, block), 10) / 5
            out[at + 27] = (players - 1 - place) / 2


def _describe_bidding(seen: Any, out: Any, at: int, standing: int, total: int) -> None:
    """The faces of the latest bids and of the first, and how far each of the latest jumped."""
    made, later = 1, standing
    for place in range(TRACK_PLACE[standing] - 1, -1, -1):
        bid = TRACK_ORDER[place]
        if seen[e.TRACK + bid]:
            if made <= 3:
                out[_slot_of(bid % 6, standing) * PER_FACE + 21 + made] = 1
                jump = TRACK_PLACE[later] - place
                out[at + 3 * made - 3] = clip(jump, 16) * 2
                out[at + 3 * made - 2] = jump == 1
                out[at + 3 * made - 1] = jump > 6
            made, later = made + 1, bid
    out[_slot_of(later % 6, standing) * PER_FACE + 25] = 1
    out[at + 9] = clip(e.RANKS[later] / 6 - total / 3, 4) * 2
    out[at + 9 + min(made, 5)] = 1


def _slot_of(face: int, standing: int) -> int:
    return face if face == e.STARS else (face - face_at(0, standing)) % 5


def describe_position(rules: Any, dice: Any, out: Any) -> None:
    """Fill in the features of a round's start, given the players' dice from the opener on."""
    for entry in range(e.CUP):
        out[entry] = rules[entry]
    out[e.STARTING_DICE] = rules[e.CAP] * rules[e.STARTING_DICE] / 5
    for place in range(len(dice)):
        at = e.CUP + 7 * place
        for step in range(6):
            out[at + step] = dice[place] > step
        out[at + 6] = min(dice[place], 15) / 5

"""What the table network reads, and the choices that it weighs, made from a situation.

The bot runs these functions as they are and training compiles them, so they keep to the plain
loops that Numba understands.
"""

from math import sqrt
from typing import Any

from bluffhouse.games.dice.bots.expert.situation import RULE_FEATURES, Situation
from bluffhouse.games.dice.rules.arrays import CALLS, MOST_FOUND, SEATS, Rules

WILD_SUIT = 5

# The choices are the calls, a reveal for each face, and a few raises on each suit.
REACH = 5
FIRST_REVEAL = len(CALLS)
FIRST_RAISE = FIRST_REVEAL + 6
# What a choice does is its action: a call's number, FIRST_REVEAL + suit, or a `raise_action`.
PER_COUNT = 16

# The features: the rules, the table, the standing bid, the bidding, and then each suit.
TABLE, STANDING, BIDDING, FIRST_SUIT = (RULE_FEATURES + at for at in (0, 45, 75, 90))
PER_SUIT = 26
POSITION_FEATURES = RULE_FEATURES + 7 * SEATS


def feature_count(suits: int) -> int:
    return FIRST_SUIT + suits * PER_SUIT


def choice_count(suits: int) -> int:
    return FIRST_RAISE + suits * REACH


def raise_action(count: int, suit: int) -> int:
    return PER_COUNT * count + suit


def raise_of(action: int) -> tuple[int, int]:
    """Its count and suit."""
    return divmod(action, PER_COUNT)


def boldness(seen: Situation, count: int, suit: int) -> float:
    """A bid's count, doubled if no face is wild for it, since half as many dice then count."""
    return count + (suit + 1) / 6 if seen.wild[suit] else 2.0 * count


def clip(value: float, bound: float) -> float:
    return min(max(value / bound, -1.0), 1.0)


def at_least(rules: Rules, seen: Situation, needed: int, suit: int, more_dice: int = 0) -> float:
    """The chance that the hidden dice, and so many more, count `needed` for a suit."""
    needed = min(max(needed, 0), MOST_FOUND + 1)
    chance: float = rules.at_least[seen.hidden + more_dice, seen.wild[suit], needed]
    return chance


def rotate(suit: int, turns: int) -> int:
    first = 0 if suit < WILD_SUIT else WILD_SUIT + 1
    return suit if suit == WILD_SUIT else first + (suit - first + turns) % 5


def rotation(seen: Situation) -> int:
    """Slots list the faces from the one after the standing bid's, so that what is learnt of one
    serves for all. A slot's suit is `rotate(slot, rotation(seen))`."""
    standing: int = seen.bid_suits[seen.made - 1] if seen.made else WILD_SUIT
    return 0 if standing == WILD_SUIT else standing % 6 + 1


def lowest_count(seen: Situation, suit: int) -> int:
    """The lowest count on a suit that is legal, and worth a thought at a big table."""
    low, high, total = seen.low[suit], seen.high[suit], seen.total
    timid = total // 3 - 2 if seen.wild[suit] else total // 6 - 1
    count: int = max(low, min(timid, high)) if low <= high else total + 1
    return count


def list_choices(seen: Situation, actions: Any) -> None:
    """Give each choice its action, or -1 if it is not legal.

    A reveal lays open every die that counts for its suit.
    """
    for choice in range(len(actions)):
        actions[choice] = choice if choice < FIRST_REVEAL and seen.may_call[choice] else -1
    if not seen.on_turn or seen.stake > 1:
        return
    turns = rotation(seen)
    for slot in range(seen.suits):
        suit = rotate(slot, turns)
        if seen.may_reveal and seen.own[suit]:
            actions[FIRST_REVEAL + slot] = FIRST_REVEAL + suit
        lowest = lowest_count(seen, suit)
        for step in range(min(REACH, seen.high[suit] - lowest + 1)):
            actions[FIRST_RAISE + slot * REACH + step] = raise_action(lowest + step, suit)


def describe(rules: Rules, seen: Situation, out: Any) -> None:
    """Fill in the features of a decision. `out` starts as zeros."""
    for entry in range(RULE_FEATURES):
        out[entry] = seen.rule_features[entry]
    _describe_table(seen, out)
    turns = rotation(seen)
    for slot in range(seen.suits):
        _describe_suit(rules, seen, out, FIRST_SUIT + slot * PER_SUIT, rotate(slot, turns))
    if seen.made:
        _describe_standing(rules, seen, out)
        _describe_claims(seen, out, turns)
        _describe_bidding(seen, out, turns)


def suits_read(seen: Situation) -> list[int]:
    """For each feature, the one suit whose `own` and `held` it may depend on."""
    standing = seen.bid_suits[seen.made - 1] if seen.made else 0
    slots = [rotate(slot, rotation(seen)) for slot in range(seen.suits)]
    return [standing] * FIRST_SUIT + [suit for suit in slots for _ in range(PER_SUIT)]


def _share(seen: Situation, suit: int) -> float:
    return 1 / 3 if seen.wild[suit] else 1 / 6


def _describe_table(seen: Situation, out: Any) -> None:
    out[TABLE] = seen.must_raise
    out[TABLE + 1] = 1 - seen.on_turn
    out[TABLE + 2] = seen.total / 15
    out[TABLE + 3] = seen.hidden / 15
    out[TABLE + 2 + min(seen.players, 6)] = 1
    out[TABLE + 9] = seen.mode > 0
    out[TABLE + 10] = seen.stake == 2
    out[TABLE + 11] = seen.stake == 4
    at = TABLE + 12
    for place in (0, 1, seen.players - 1):
        dice, score = seen.dice[place], seen.scores[place]
        out[at + min(dice, 6) - 1] = 1
        out[at + 6] = min(dice, 10) / 5
        out[at + 7] = clip(dice - seen.in_cup[place], 3)
        out[at + 8] = score == 1
        out[at + 9] = score == 2
        out[at + 10] = min(score, 10) / 5
        at += 11


def _describe_suit(rules: Rules, seen: Situation, out: Any, at: int, suit: int) -> None:
    share, lowest, hidden = _share(seen, suit), lowest_count(seen, suit), seen.hidden
    held, shown, cup = seen.held[suit], seen.shown[suit], seen.in_cup[0]
    needed = lowest - held - shown
    for step in range(3):
        out[at + step] = seen.own[suit] > step
        out[at + 3 + step] = at_least(rules, seen, needed + step, suit) - 0.5
        out[at + 6 + step] = needed > step
    out[at + 9] = clip(held - cup * share, 3) * 2
    out[at + 10] = clip(needed - hidden * share, 4) * 2
    out[at + 11] = clip(lowest - shown - (hidden + cup) * share, 4) * 2
    out[at + 12] = clip(seen.own_shown[suit], 4) * 2
    out[at + 13] = clip(shown, 8) * 3


def _describe_standing(rules: Rules, seen: Situation, out: Any) -> None:
    last, at = seen.made - 1, STANDING
    count, suit, bidder = seen.bid_counts[last], seen.bid_suits[last], seen.bid_places[last]
    share, needed = _share(seen, suit), count - seen.held[suit] - seen.shown[suit]
    out[at + suit % 6] = 1
    out[at + 6] = count % 2
    out[at + 7] = clip(count - seen.total * share, 4) * 2
    out[at + 8] = clip((needed - seen.hidden * share) / sqrt(seen.hidden * share + 0.5), 3) * 2
    for step in range(3):
        out[at + 9 + step] = 2 * at_least(rules, seen, needed + step - 1, suit) - 1
    out[at + 12 + min(max(needed + 1, 0), 6)] = 1
    out[at + 19 + min(count, 6) - 1] = 1
    if bidder:
        out[at + 25] = min(seen.dice[bidder], 10) / 5
        out[at + 26] = min(seen.in_cup[bidder], 10) / 5
        out[at + 27] = (seen.players - 1 - bidder) / 2
    out[at + 28] = not seen.wild[suit]
    out[at + 29] = suit > WILD_SUIT


def _describe_claims(seen: Situation, out: Any, turns: int) -> None:
    """Each player's latest bid on each suit."""
    for index in range(seen.made):
        suit, place, latest = seen.bid_suits[index], seen.bid_places[index], True
        for later in range(index + seen.players, seen.made, seen.players):
            latest = latest and seen.bid_suits[later] != suit
        if latest:
            at = FIRST_SUIT + rotate(suit, -turns) * PER_SUIT
            # The seat itself, the player before, the player after, and all others.
            group = 0 if place == 0 else 1 if place == seen.players - 1 else 2 if place == 1 else 3
            excess = seen.bid_counts[index] - seen.total * _share(seen, suit)
            out[at + 14 + group] += 1
            out[at + 18 + min(group, 2)] += clip(excess + 1, 3)
            if place:
                out[at + 21] += min(seen.in_cup[place], 8) / 5


def _describe_bidding(seen: Situation, out: Any, turns: int) -> None:
    """The suits of the latest bids and of the first, and how far each of the latest jumped."""
    for back in range(min(3, seen.made - 1)):
        index, at = seen.made - 2 - back, BIDDING + 3 * back
        out[FIRST_SUIT + rotate(seen.bid_suits[index], -turns) * PER_SUIT + 22 + back] = 1
        jump = seen.bid_ranks[index + 1] - seen.bid_ranks[index]
        out[at] = clip(jump, 16) * 2
        out[at + 1] = jump == 1
        out[at + 2] = jump > 6
    count, suit = seen.bid_counts[0], seen.bid_suits[0]
    out[FIRST_SUIT + rotate(suit, -turns) * PER_SUIT + 25] = 1
    out[BIDDING + 9] = clip(boldness(seen, count, suit) - seen.total / 3, 4) * 2
    out[BIDDING + 9 + min(seen.made, 5)] = 1


def describe_position(rule_features: Any, scores: Any, out: Any) -> None:
    """Fill in the features of a round's start, given the players' scores from the opener on."""
    for entry in range(RULE_FEATURES):
        out[entry] = rule_features[entry]
    for place in range(len(scores)):
        at = RULE_FEATURES + 7 * place
        for step in range(6):
            out[at + step] = scores[place] > step
        out[at + 6] = min(scores[place], 15) / 5

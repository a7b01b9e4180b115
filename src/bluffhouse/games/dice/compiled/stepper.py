"""A dice game under any rule set, over one NumPy record that is changed in place."""

import numpy as np

from bluffhouse.games.dice.compiled.jit2 import inlined, int64, kernel
from bluffhouse.games.dice.compiled.records import (
    ACCEPT,
    CHALLENGE,
    CONCEDE,
    DECLINE,
    DOUBLE,
    REDOUBLE,
    SEATS,
    Game,
    Rules,
)
from bluffhouse.games.dice.rules.arrays import MOST_SURPLUS, STRAIGHTS
from bluffhouse.games.dice.rules.rule_set import PALIFICO

COUNTS_NOTHING, ROLLED_AGAIN = STRAIGHTS.index("zero"), STRAIGHTS.index("reroll")


@inlined
def draw(game: Game, below: int) -> int:
    """A random number from the game's own SplitMix64 generator."""
    game.random += np.uint64(0x9E3779B97F4A7C15)
    z = game.random
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int64(z >> np.uint64(24)) * below >> 40


@inlined
def after(game: Game, seat: int) -> int:
    """The next player clockwise who is still in."""
    while True:
        seat = seat + 1 if seat + 1 < game.players else 0
        if game.scores[seat]:
            return seat


@inlined
def _is_straight(game: Game, seat: int, dice: int) -> bool:
    faces = 0
    for face in range(6):
        faces += game.cups[seat, face] > 0
    return dice >= 5 and faces == dice


@inlined
def _roll(game: Game, rules: Rules, seat: int, dice: int) -> None:
    while True:
        for face in range(6):
            game.cups[seat, face] = 0
        for _ in range(dice):
            game.cups[seat, draw(game, 6)] += 1
        if rules.straights != ROLLED_AGAIN or not _is_straight(game, seat, dice):
            return


@kernel
def _start_round(game: Game, rules: Rules, opener: int, lost: bool) -> None:
    game.turn = game.asked = opener
    game.bid = game.bidder = game.doubler = -1
    game.made = game.must_raise = game.count = game.suit = 0
    game.stake = 1
    total = still_in = 0
    for seat in range(game.players):
        size = rules.cup_size[game.scores[seat]]
        total, still_in = total + size, still_in + (size > 0)
        _roll(game, rules, seat, size)
        for face in range(6):
            game.open[seat, face] = 0
    game.total, game.still_in = total, still_in
    had = game.had_palifico[opener]
    game.mode = rules.opening_mode[still_in, game.scores[opener], int(lost), had]
    game.had_palifico[opener] |= game.mode == PALIFICO
    game.winner = opener if still_in == 1 else -1
    if rules.first_out and still_in < game.players:
        game.winner = _leader(game)


@inlined
def _leader(game: Game) -> int:
    """The highest score, and of several the first after a player who is out."""
    seat = 0
    while game.scores[seat]:
        seat += 1
    best = seat
    for _ in range(game.still_in):
        seat = after(game, seat)
        if game.scores[seat] > game.scores[best]:
            best = seat
    return best


@inlined
def start_game(game: Game, rules: Rules) -> None:
    for seat in range(SEATS):
        game.scores[seat] = rules.starting_scores[seat] if seat < game.players else 0
        game.had_palifico[seat] = 0
    _start_round(game, rules, draw(game, game.players), False)


@inlined
def has_last_die(game: Game) -> int:
    return int(game.mode == PALIFICO and game.scores[game.turn] == 1)


@inlined
def next_counts(game: Game, rules: Rules, suit: int) -> tuple[int, int]:
    """The lowest and highest counts that the player on turn may bid on a suit."""
    at = game.mode, has_last_die(game), game.bid + 1, suit
    least = min(rules.least[game.still_in, suit], game.total)
    return max(rules.low[at], least), min(rules.high[at], game.total)


@inlined
def may_reveal(game: Game, rules: Rules) -> bool:
    if rules.reveals and game.bid >= 0 and game.asked == game.turn and not game.must_raise:
        for suit in range(rules.suits):
            low, high = next_counts(game, rules, suit)
            if low <= high:
                return True
    return False


@inlined
def may_call(game: Game, rules: Rules, call: int) -> bool:
    """Whether the seat that is asked may make a call."""
    if game.stake > 1:
        return call in (ACCEPT, CONCEDE) or (call == REDOUBLE and game.stake == 2)
    if game.asked != game.turn:
        return call == DECLINE or (call <= DOUBLE and rules.out_of_turn[call] != 0)
    return game.bid >= 0 and not game.must_raise and call <= DOUBLE and rules.on_turn[call] != 0


@inlined
def cup_count(game: Game, rules: Rules, seat: int, face: int, wild: int) -> int:
    """What the dice in a seat's cup count."""
    own, wilds = game.cups[seat, face], game.cups[seat, wild] if wild >= 0 else 0
    count: int = own + wilds
    if rules.bonuses:
        size = rules.cup_size[game.scores[seat]]
        if rules.straights == COUNTS_NOTHING and _is_straight(game, seat, size):
            return 0
        count += rules.bonus[size, own, wilds]
    return count


@inlined
def open_count(game: Game, seat: int, face: int, wild: int) -> int:
    count: int = game.open[seat, face] + (game.open[seat, wild] if wild >= 0 else 0)
    return count


@inlined
def found(game: Game, rules: Rules, suit: int) -> int:
    """What all the dice would count for a bid on a suit."""
    face, wild = rules.face[suit], rules.wild[rules.mode_after[game.mode, suit], suit]
    count = 0
    for seat in range(game.players):
        count += cup_count(game, rules, seat, face, wild) + open_count(game, seat, face, wild)
    return count


@kernel
def _settle(game: Game, rules: Rules, call: int, caller: int, surplus: int, stake: int) -> None:
    row, bidder = MOST_SURPLUS + surplus, game.bidder
    opener = bidder if rules.payout[call, row, 3] else caller
    total = losers = 0
    for seat in range(game.players):
        change = rules.payout[call, row, 0 if seat == caller else 1 if seat == bidder else 2]
        game.scores[seat] = max(game.scores[seat] + min(change, 0) * stake, 0)
        total += game.scores[seat]
        losers |= (change < 0) << seat
    for role, seat in enumerate((int64(caller), int64(bidder))):
        gain = rules.payout[call, row, role]
        if gain > 0 and game.scores[seat] < rules.most_held and total < rules.most_dice:
            game.scores[seat] += gain
    if not game.scores[opener]:
        opener = after(game, opener)
    _start_round(game, rules, opener, losers >> opener & 1 == 1)


@inlined
def _ask_next(game: Game, rules: Rules) -> None:
    """Ask the next seat that may interrupt, and at last the player on turn."""
    seat = after(game, game.asked)
    while seat != game.bidder and not rules.may_interrupt[game.mode, game.scores[seat]]:
        seat = after(game, seat)
    game.asked = game.turn if seat == game.bidder else seat


@inlined
def make_bid(game: Game, rules: Rules, count: int, suit: int) -> None:
    seat, made = game.turn, game.made
    game.bids[made, 0], game.bids[made, 1], game.bids[made, 2] = count, suit, seat
    game.count, game.suit, game.bidder, game.made = count, suit, seat, made + 1
    game.bid, game.must_raise = (count - 1) * rules.suits + suit, 0
    game.mode = rules.mode_after[game.mode, suit]
    game.turn = game.asked = after(game, seat)
    if rules.interrupts:
        _ask_next(game, rules)


@inlined
def make_call(game: Game, rules: Rules, call: int) -> bool:
    """Make a legal call for the seat that is asked. True if that ended the round."""
    if call == DECLINE:
        _ask_next(game, rules)
        return False
    if call == DOUBLE:
        game.doubler = game.asked
    if call in (DOUBLE, REDOUBLE):
        game.turn = game.asked = game.bidder if call == DOUBLE else game.doubler
        game.stake *= 2
        return False
    caller, stake = game.asked, int64(game.stake)
    surplus = found(game, rules, game.suit) - game.count
    if call == CONCEDE:
        surplus, stake = -1 if game.asked == game.bidder else 0, stake // 2
    if call > DOUBLE:
        call, caller = CHALLENGE, game.doubler
    _settle(game, rules, call, caller, surplus, stake)
    return True


@kernel
def reveal(game: Game, rules: Rules) -> None:
    """Lay the picked dice open, and roll the rest of the cup again."""
    seat, left = game.turn, 0
    for face in range(6):
        left += game.cups[seat, face] - game.picked[face]
        game.open[seat, face] += game.picked[face]
        game.picked[face] = 0
    _roll(game, rules, seat, left)
    game.must_raise = 1

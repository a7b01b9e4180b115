"""A dice game under any rule set, over one NumPy record that is changed in place."""

import numpy as np

from bluffhouse.games.dice.compiled import position
from bluffhouse.games.dice.compiled.jit import helper, inlined, int64, share
from bluffhouse.games.dice.compiled.position import after, caller_of, cup_shape, found, payout, role
from bluffhouse.games.dice.compiled.records import Game
from bluffhouse.games.dice.rules.arrays import BIDDER_OPENS, DECLINE, DOUBLE, REDOUBLE, SEATS, Rules
from bluffhouse.games.dice.rules.rule_set import PALIFICO

share(position, forceinline=True)


@inlined
def draw(game: Game, below: int) -> int:
    """A random number from the game's own SplitMix64 generator."""
    game.random += np.uint64(0x9E3779B97F4A7C15)
    z = game.random
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int64(z >> np.uint64(24)) * below >> 40


@inlined
def _roll(game: Game, rules: Rules, seat: int, dice: int) -> None:
    while True:
        for face in range(6):
            game.cups[seat, face] = 0
        for _ in range(dice):
            game.cups[seat, draw(game, 6)] += 1
        if not (rules.has_cup_rules and rules.rolls_again[cup_shape(game, seat)]):
            return


@helper
def _start_round(game: Game, rules: Rules, opener: int, lost: bool) -> None:
    game.turn = game.asked = opener
    game.bid = game.bidder = game.doubler = -1
    game.made = game.must_raise = 0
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


@helper
def _settle(game: Game, rules: Rules, call: int) -> None:
    caller, bidder = int64(caller_of(game)), int64(game.bidder)
    surplus = found(game, rules, rules.bid_suit[game.bid]) - rules.bid_count[game.bid]
    opener = bidder if payout(game, rules, call, surplus, BIDDER_OPENS) else caller
    total = losers = 0
    for seat in range(game.players):
        change = payout(game, rules, call, surplus, role(seat, caller, bidder))
        game.scores[seat] = max(game.scores[seat] + min(change, 0), 0)
        total += game.scores[seat]
        losers |= (change < 0) << seat
    for seat in (caller, bidder):
        gain = payout(game, rules, call, surplus, role(seat, caller, bidder))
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
def make_bid(game: Game, rules: Rules, bid: int) -> None:
    seat, made = game.turn, game.made
    game.bids[made, 0], game.bids[made, 1] = bid, seat
    game.bid, game.bidder, game.made, game.must_raise = bid, seat, made + 1, 0
    game.mode = rules.mode_after[game.mode, rules.bid_suit[np.uint64(bid)]]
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
    _settle(game, rules, call)
    return True


@helper
def reveal(game: Game, rules: Rules) -> None:
    """Lay the picked dice open, and roll the rest of the cup again."""
    seat, left = game.turn, 0
    for face in range(6):
        left += game.cups[seat, face] - game.picked[face]
        game.open[seat, face] += game.picked[face]
        game.picked[face] = 0
    _roll(game, rules, seat, left)
    game.must_raise = 1

"""What may be done in a game's record, and what its dice count.

The stepper compiles these functions and the expert runs them as they are, so they keep to the
plain loops that Numba understands.
"""

from bluffhouse.games.dice.compiled.records import Game
from bluffhouse.games.dice.rules.arrays import HIGH, LOW, MOST_FOUND, Rules
from bluffhouse.games.dice.rules.rule_set import PALIFICO


def after(game: Game, seat: int) -> int:
    """The next player clockwise who is still in."""
    while True:
        seat = seat + 1 if seat + 1 < game.players else 0
        if game.scores[seat]:
            return seat


def has_last_die(game: Game) -> int:
    return int(game.mode == PALIFICO and game.scores[game.turn] == 1)


def next_counts(game: Game, rules: Rules, suit: int) -> tuple[int, int]:
    """The lowest and highest counts that the player on turn may bid on a suit."""
    mode, last_die, row = game.mode, has_last_die(game), game.bid + 1
    low = rules.following[mode, last_die, row, suit, LOW]
    high = rules.following[mode, last_die, row, suit, HIGH]
    least = rules.possible[game.still_in, game.total, suit, LOW]
    return max(low, least), min(high, rules.possible[game.still_in, game.total, suit, HIGH])


def may_reveal(game: Game, rules: Rules) -> bool:
    if rules.reveals and game.bid >= 0 and game.asked == game.turn and not game.must_raise:
        for suit in range(rules.suits):
            low, high = next_counts(game, rules, suit)
            if low <= high:
                return True
    return False


def may_call(game: Game, rules: Rules, call: int) -> bool:
    """Whether the seat that is asked may make a call."""
    allowed: bool = rules.calls[game.stake // 2, int(game.asked == game.turn), call] != 0
    return allowed and game.bid >= 0 and not game.must_raise


def cup_shape(game: Game, seat: int) -> tuple[int, int]:
    """The number of dice in a seat's cup, and of different faces."""
    size = faces = 0
    for face in range(6):
        size += game.cups[seat, face]
        faces += game.cups[seat, face] > 0
    return size, faces


def cup_count(game: Game, rules: Rules, seat: int, face: int, wild: int) -> int:
    """What the dice in a seat's cup count."""
    own, wilds = game.cups[seat, face], game.cups[seat, wild] if wild >= 0 else 0
    count: int = own + wilds
    if rules.has_cup_rules:
        size, faces = cup_shape(game, seat)
        count = rules.counted[size, faces, own, wilds]
    return count


def open_count(game: Game, seat: int, face: int, wild: int) -> int:
    count: int = game.open[seat, face] + (game.open[seat, wild] if wild >= 0 else 0)
    return count


def found(game: Game, rules: Rules, suit: int) -> int:
    """What all the dice would count for a bid on a suit."""
    face, wild = rules.face[suit], rules.wild[rules.mode_after[game.mode, suit], suit]
    count = 0
    for seat in range(game.players):
        count += cup_count(game, rules, seat, face, wild) + open_count(game, seat, face, wild)
    return count


def payout(game: Game, rules: Rules, call: int, surplus: int, field: int) -> int:
    """A field of a call's `Payout`, at the stake that is on offer."""
    value: int = rules.payout[call, game.stake // 2, MOST_FOUND + surplus, field]
    return value


def role(seat: int, caller: int, bidder: int) -> int:
    """Which field of a `Payout` is a seat's."""
    return 0 if seat == caller else 1 if seat == bidder else 2


def caller_of(game: Game) -> int:
    """Who wins or loses against the bidder, if the seat that is asked opens the cups."""
    seat: int = game.doubler if game.stake > 1 else game.asked
    return seat

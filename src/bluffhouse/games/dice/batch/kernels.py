"""The rules of Liar's Dice over one NumPy record per game, changed in place.

Faces count from 0 here, and a bid is its number in the encoding, less FIRST_BID.
"""

from typing import Any

import numpy as np

from bluffhouse.games.dice.batch.jit import inlined, kernel
from bluffhouse.games.liars_dice import encoding as e
from bluffhouse.games.liars_dice.moves import BOX

Game = Any  # one record of GAME

GAME = np.dtype(
    [
        ("random", np.uint64),
        ("rules", np.int8, e.CUP),
        ("players", np.int8),
        ("turn", np.int8),
        ("asked", np.int8),  # the seat on turn, or one that is being offered Calza
        ("bidder", np.int8),
        ("must_raise", np.int8),
        ("total", np.int8),
        ("bid", np.int16),  # the standing bid, or -1
        ("made", np.int16),  # how many bids this round
        ("dice", np.int8, e.SEATS),
        ("picked", np.int8, 6),
        ("cups", np.int8, (e.SEATS, 6)),
        ("open", np.int8, (e.SEATS, 6)),
        ("claims", np.int8, (e.SEATS, 6)),
        ("bids", np.uint8, (e.BIDS, 2)),  # each bid of this round, and its seat
    ],
    align=True,
)


@inlined
def draw(game: Game, below: int) -> int:
    """A random number from the game's own SplitMix64 generator."""
    game.random += np.uint64(0x9E3779B97F4A7C15)
    z = game.random
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(z >> np.uint64(24)) * below >> 40  # type: ignore[return-value]


@inlined
def after(game: Game, seat: int) -> int:
    """The next player clockwise who is still in."""
    while True:
        seat = seat + 1 if seat + 1 < game.players else 0
        if game.dice[seat]:
            return seat


@inlined
def roll(game: Game, seat: int, dice: int) -> None:
    for face in range(6):
        game.cups[seat, face] = 0
    for _ in range(dice):
        game.cups[seat, draw(game, 6)] += 1


@kernel
def start_round(game: Game, opener: int) -> None:
    game.turn = game.asked = opener if game.dice[opener] else after(game, opener)
    game.bid = game.bidder = -1
    game.made = game.total = game.must_raise = 0
    for seat in range(game.players):
        game.total += game.dice[seat]
        roll(game, seat, game.dice[seat])
        for face in range(6):
            game.open[seat, face] = game.claims[seat, face] = game.picked[face] = 0


@kernel
def start_game(game: Game) -> None:
    for seat in range(e.SEATS):
        game.dice[seat] = game.rules[e.STARTING_DICE] if seat < game.players else 0
    start_round(game, draw(game, game.players))


@inlined
def winner(game: Game) -> int:
    """The last player with dice, or -1."""
    return int(game.turn) if game.dice[game.turn] == game.total else -1


@inlined
def found(game: Game, face: int) -> int:
    """How many dice on the table count for a face."""
    count = 0
    for seat in range(game.players):
        count += game.cups[seat, e.STARS] + game.open[seat, e.STARS]
        if face != e.STARS:
            count += game.cups[seat, face] + game.open[seat, face]
    return count


@inlined
def _lose(game: Game, seat: int, difference: int) -> None:
    lost = 1 if game.rules[e.PENALTY_ONE] else difference
    game.dice[seat] = max(0, game.dice[seat] - lost)


@inlined
def _gain(game: Game, seat: int) -> None:
    if not game.rules[e.CAP] or game.dice[seat] < game.rules[e.STARTING_DICE]:
        game.dice[seat] += 1


@kernel
def _challenge(game: Game) -> None:
    challenger, bidder, rules = game.turn, game.bidder, game.rules
    spare = found(game, game.bid % 6) - (game.bid // 6 + 1)
    if spare < 0:
        _lose(game, bidder, -spare)
    elif spare > 0:
        _lose(game, challenger, spare)
    elif rules[e.EXACT_TRANSFER] or rules[e.EXACT_CHALLENGER]:
        _lose(game, challenger, 1)
        if rules[e.EXACT_TRANSFER]:
            _gain(game, bidder)
    else:
        for seat in range(game.players):
            if seat != bidder:
                _lose(game, seat, 1)
    bidder_opens = rules[e.OPENER_LOSER] if spare < 0 else rules[e.OPENER_WINNER]
    start_round(game, bidder if bidder_opens else challenger)


@kernel
def _calza(game: Game) -> None:
    spare = found(game, game.bid % 6) - (game.bid // 6 + 1)
    if spare:
        _lose(game, game.asked, abs(spare))
    elif game.total < BOX:
        _gain(game, game.asked)
    start_round(game, game.asked)


@inlined
def _ask_next(game: Game) -> None:
    """Offer Calza to the next seat that may call it, and at last ask the player on turn."""
    seat = after(game, game.asked)
    game.asked = game.turn if seat == game.bidder else seat


@kernel
def _reroll(game: Game) -> None:
    seat, left = game.turn, 0
    for face in range(6):
        left += game.cups[seat, face] - game.picked[face]
        game.open[seat, face] += game.picked[face]
        game.picked[face] = 0
    roll(game, seat, left)
    game.must_raise = 1


@inlined
def act(game: Game, action: int) -> bool:
    """Take a legal action for the seat that is asked. True if that ended the round."""
    if action >= e.FIRST_BID:
        bid, seat = action - e.FIRST_BID, game.turn
        game.bid, game.bidder, game.must_raise = bid, seat, 0
        game.claims[seat, bid % 6] = bid // 6 + 1
        game.bids[game.made, 0], game.bids[game.made, 1] = bid, seat
        game.made += 1
        game.turn = game.asked = after(game, seat)
        if game.rules[e.WITH_CALZA]:
            _ask_next(game)
    elif action == e.CHALLENGE:
        _challenge(game)
    elif action == e.CALZA:
        _calza(game)
    elif action == e.DECLINE:
        _ask_next(game)
    elif action == e.REROLL:
        _reroll(game)
    else:
        game.picked[action - e.FIRST_PICK] += 1
    return action == e.CHALLENGE or action == e.CALZA


@inlined
def observe(game: Game, seen: Any) -> None:
    """Fill in the observation of the seat that is asked."""
    for entry in range(e.SIZE):
        seen[entry] = 0
    for entry in range(e.CUP):
        seen[entry] = game.rules[entry]
    seat = game.asked
    for face in range(6):
        seen[e.CUP + face] = game.cups[seat, face]
        seen[e.PICKED + face] = game.picked[face]
    if game.bid >= 0:
        seen[e.STANDING + game.bid % 6] = game.bid // 6 + 1
    seen[e.MUST_RAISE] = game.must_raise
    places = 0  # each seat's place from the observer, in four bits
    for place in range(e.SEATS):
        places |= place + 1 << 4 * seat
        block = e.FIRST_SEAT + place * e.SEAT_SIZE
        seen[block + e.DICE] = game.dice[seat]
        seen[block + e.ON_TURN] = seat == game.turn
        seen[block + e.BIDDER] = seat == game.bidder
        for face in range(6):
            seen[block + e.OPEN + face] = game.open[seat, face]
            seen[block + e.CLAIMS + face] = game.claims[seat, face]
        seat = after(game, seat)
        if seat == game.asked:
            break
    for index in range(game.made):
        seen[e.TRACK + game.bids[index, 0]] = places >> 4 * game.bids[index, 1] & 15


@inlined
def mark_legal(game: Game, mask: Any) -> None:
    last_pick = -1
    for face in range(6):
        if game.picked[face]:
            last_pick = face
    on_turn = game.asked == game.turn
    free = on_turn and last_pick < 0
    standing = np.int16(e.RANKS[game.bid] if game.bid >= 0 else -1)
    bids = np.int16(6 * game.total if free else 0)
    for bid in range(e.BIDS):
        mask[e.FIRST_BID + bid] = (e.RANKS[bid] > standing) & (np.int16(bid) < bids)
    may_answer = on_turn and game.bid >= 0 and not game.must_raise
    mask[e.CHALLENGE] = may_answer and free
    mask[e.CALZA] = mask[e.DECLINE] = not on_turn
    mask[e.REROLL] = last_pick >= 0
    may_pick = may_answer and game.rules[e.WITH_REROLL] != 0 and game.bid != 6 * game.total - 1
    for face in range(6):
        spare = game.cups[game.asked, face] > game.picked[face]
        mask[e.FIRST_PICK + face] = may_pick & (face >= last_pick) & spare


@kernel
def start_all(games: Any, observations: Any, masks: Any) -> None:
    for index in range(len(games)):
        start_game(games[index])
        observe(games[index], observations[index])
        mark_legal(games[index], masks[index])


@kernel
def step_all(games: Any, actions: Any, observations: Any, masks: Any, winners: Any) -> int:
    """Step every game and give -1, or step none and give the first whose action is illegal."""
    for index in range(len(games)):
        if not (0 <= actions[index] < e.ACTIONS and masks[index, actions[index]]):
            return index
    for index in range(len(games)):
        game = games[index]
        winners[index] = winner(game) if act(game, actions[index]) else -1
        if winners[index] >= 0:
            start_game(game)
        observe(game, observations[index])
        mark_legal(game, masks[index])
    return -1


@kernel
def choose_all(games: Any, masks: Any, chances: Any, actions: Any) -> None:
    """Turn numbers in [0, 1) into legal actions, all equally likely."""
    for index in range(len(games)):
        mask = masks[index]
        top = 6 * games[index].total
        legal = np.uint8(0)
        for action in range(e.ACTIONS):
            legal = np.uint8(legal + mask[action])
        skip = int(chances[index] * legal)
        action = e.FIRST_BID + top
        while skip >= 0:
            action -= 1
            skip -= mask[action]
        actions[index] = action

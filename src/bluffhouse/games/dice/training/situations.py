"""Between a batch's game records and the table network: situations in, and actions out."""

from typing import Any

import numpy as np

from bluffhouse.games.dice.bots.expert.situation import (
    HOUSE,
    TAIL,
    Situation,
    house,
    suit_order,
    tails,
)
from bluffhouse.games.dice.bots.expert.table_features import FIRST_RAISE, FIRST_REVEAL, PER_COUNT
from bluffhouse.games.dice.compiled import stepper as k
from bluffhouse.games.dice.compiled.jit2 import inlined, int64, kernel
from bluffhouse.games.dice.compiled.records import CALLS, DICE, SUITS, Game, Rules
from bluffhouse.games.dice.rules.rule_set import RuleSet

CALL_COUNT = len(CALLS)

Constants = Any  # one record of CONSTANTS: the parts of a situation that only the rule set decides
CONSTANTS = np.dtype(
    [
        ("house", np.float32, HOUSE),
        ("tails", np.float32, (DICE, 2 * TAIL)),  # by the hidden dice
        ("game_suits", np.int64, SUITS),  # the game's number for each of the situation's suits
        ("seen_suits", np.int64, SUITS),  # the reverse
    ],
    align=True,
)


def constants_record(rules: RuleSet) -> Any:
    """An array of one record."""
    record, order = np.zeros(1, CONSTANTS), [*map(rules.SUITS.index, suit_order(type(rules)))]
    record["house"], record["tails"] = house(rules), [tails(rules, dice) for dice in range(DICE)]
    record["game_suits"][0, : len(order)] = order
    record["seen_suits"][0, : len(order)] = np.argsort(order)
    return record


@kernel
def fill_situation(game: Game, rules: Rules, constants: Constants, seen: Situation) -> None:
    """What the seat that is asked knows."""
    seen.suits, seen.players, seen.total = rules.suits, game.still_in, game.total
    seen.mode, seen.stake, seen.must_raise = game.mode, game.stake, game.must_raise
    seen.on_turn, seen.may_reveal = game.asked == game.turn, k.may_reveal(game, rules)
    for call in range(CALL_COUNT):
        seen.may_call[call] = k.may_call(game, rules, call)
    seat, places, seen.hidden = int64(game.asked), 0, 0
    for place in range(game.still_in):
        places |= place << 4 * seat
        seen.scores[place] = game.scores[seat]
        seen.dice[place] = seen.in_cup[place] = rules.cup_size[game.scores[seat]]
        for face in range(6):
            seen.in_cup[place] -= game.open[seat, face]
        seen.hidden += seen.in_cup[place] if place else 0
        seat = k.after(game, seat)
    for entry in range(HOUSE):
        seen.house[entry] = constants.house[entry]
    for entry in range(2 * TAIL):
        seen.tails[entry] = constants.tails[seen.hidden, entry]
    for index in range(rules.suits):
        suit = constants.game_suits[index]
        face, wild = rules.face[suit], rules.wild[game.mode, suit]
        seen.low[index], seen.high[index] = k.next_counts(game, rules, suit)
        seen.wild[index], seen.own[index] = wild >= 0, game.cups[seat, face]
        seen.held[index] = k.cup_count(game, rules, seat, face, wild)
        seen.own_shown[index], seen.shown[index] = k.open_count(game, seat, face, wild), 0
        for other in range(game.players):
            seen.shown[index] += k.open_count(game, other, face, wild)
    seen.made = game.made
    for index in range(game.made):
        seen.bid_counts[index] = game.bids[index, 0]
        seen.bid_suits[index] = constants.seen_suits[game.bids[index, 1]]
        seen.bid_places[index] = places >> 4 * int64(game.bids[index, 2]) & 15


@inlined
def uniform(game: Game) -> float:
    return k.draw(game, 1 << 20) / (1 << 20)


@kernel
def take_action(game: Game, rules: Rules, constants: Constants, action: int) -> bool:
    """Play an action as `list_choices` gives them. True if that ended the round."""
    if action < FIRST_REVEAL:
        return k.make_call(game, rules, action)
    if action >= FIRST_RAISE:
        k.make_bid(game, rules, action // PER_COUNT, constants.game_suits[action % PER_COUNT])
        return False
    suit = constants.game_suits[action - FIRST_REVEAL]
    for face in (rules.face[suit], rules.wild[game.mode, suit]):
        if face >= 0:
            game.picked[face] = game.cups[game.turn, face]
    k.reveal(game, rules)
    return False

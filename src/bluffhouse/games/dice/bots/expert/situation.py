"""What the seat that is asked knows, in the form that the table network's features are made from.

Places count clockwise from the seat itself, over the players still in, and suits are numbered as
`suit_order` lists them. Training compiles `fill_situation`, and the bot runs it as it is.
"""

from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from bluffhouse.games.dice.compiled import position
from bluffhouse.games.dice.compiled.records import Game, for_python, game_of
from bluffhouse.games.dice.encoding import dice_encoding
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.arrays import BIDS, CALLS, SEATS, SUITS, Rules, rule_table
from bluffhouse.games.dice.rules.moves import CHALLENGE, Suit
from bluffhouse.games.dice.rules.rule_set import RuleSet

Situation = Any  # one record of SITUATION
Constants = Any  # one record of CONSTANTS

RULE_FLAGS, OPTION_ENTRIES = 9, 12
RULE_FEATURES = RULE_FLAGS + OPTION_ENTRIES
CALL_COUNT = len(CALLS)

SITUATION = np.dtype(
    [
        *[(name, np.int64) for name in ("suits", "players", "total", "hidden", "mode", "stake")],
        *[(name, np.int64) for name in ("on_turn", "must_raise", "may_reveal", "made")],
        ("rule_features", np.float32, RULE_FEATURES),
        ("may_call", np.int64, CALL_COUNT),
        # By place.
        *[(name, np.int64, SEATS) for name in ("scores", "dice", "in_cup")],
        # By suit: whether a face is wild for it, and the counts that may be bid on it.
        *[(name, np.int64, SUITS) for name in ("wild", "low", "high")],
        # The cup's dice of its face; what the cup, the seat's open dice and all open dice count.
        *[(name, np.int64, SUITS) for name in ("own", "held", "own_shown", "shown")],
        # By bid, oldest first.
        *[
            (name, np.int64, BIDS)
            for name in ("bid_counts", "bid_suits", "bid_ranks", "bid_places")
        ],
    ],
    align=True,
)
# What the network needs of a rule set beyond the rule table.
CONSTANTS = np.dtype(
    [
        ("rule_features", np.float32, RULE_FEATURES),
        ("game_suits", np.int64, SUITS),  # the game's number for each of the situation's suits
        ("seen_suits", np.int64, SUITS),  # the reverse
    ],
    align=True,
)
_LENGTHS = {
    name: SITUATION[name].shape[0] for name in SITUATION.names or () if SITUATION[name].shape
}


@cache
def suit_order(rules: type[RuleSet]) -> tuple[Suit, ...]:
    """Five plain faces, then the face that can be wild, then any pure suits. What a network has
    learnt of one game then carries over to another."""
    return tuple(sorted(rules.SUITS, key=lambda suit: (suit.zhai, suit.face == rules.WILD)))


@lru_cache(maxsize=256)
def rule_features(rules: RuleSet) -> list[float]:
    """What the rules do, in terms that all the games share, and then the game's own options."""
    too_high, exact = rules.payout(CHALLENGE, -2), rules.payout(CHALLENGE, 0)
    capped, encoding = rules.most_held < rules.MOST_DICE, dice_encoding(rules.GAME)
    options = zip(encoding.encode_options(rules), encoding.high.tolist(), strict=False)
    entries = [value / most for value, most in options]
    assert len(entries) <= OPTION_ENTRIES
    return [
        capped * rules.dice / 5,
        too_high.bidder == -1,
        exact.bidder > 0,
        not (exact.bidder or exact.others),
        rules.reveals,
        bool(rules.interruptions),
        exact.bidder_opens,
        too_high.bidder_opens,
        capped,
        *entries,
        *[0] * (OPTION_ENTRIES - len(entries)),
    ]


def constants_of(rules: RuleSet) -> Any:
    """An array of one record."""
    record, order = np.zeros(1, CONSTANTS), [*map(rules.SUITS.index, suit_order(type(rules)))]
    record["rule_features"] = rule_features(rules)
    record["game_suits"][0, : len(order)] = order
    record["seen_suits"][0, : len(order)] = np.argsort(order)
    return record


def fill_situation(game: Game, rules: Rules, constants: Constants, seen: Situation) -> None:
    seen.suits, seen.players, seen.total = rules.suits, game.still_in, game.total
    seen.mode, seen.stake, seen.must_raise = game.mode, game.stake, game.must_raise
    seen.on_turn, seen.may_reveal = game.asked == game.turn, position.may_reveal(game, rules)
    for call in range(CALL_COUNT):
        seen.may_call[call] = position.may_call(game, rules, call)
    for entry in range(RULE_FEATURES):
        seen.rule_features[entry] = constants.rule_features[entry]
    seat, places, seen.hidden = game.asked, 0, 0  # each seat's place is in four bits
    for place in range(game.still_in):
        places |= place << 4 * seat
        seen.scores[place] = game.scores[seat]
        seen.dice[place] = seen.in_cup[place] = rules.cup_size[game.scores[seat]]
        for face in range(6 if rules.reveals else 0):
            seen.in_cup[place] -= game.open[seat, face]
        seen.hidden += seen.in_cup[place] if place else 0
        seat = position.after(game, seat)
    for index in range(rules.suits):
        suit = constants.game_suits[index]
        face, wild = rules.face[suit], rules.wild[game.mode, suit]
        seen.low[index], seen.high[index] = position.next_counts(game, rules, suit)
        seen.wild[index], seen.own[index] = wild >= 0, game.cups[seat, face]
        seen.held[index] = position.cup_count(game, rules, seat, face, wild)
        seen.own_shown[index], seen.shown[index] = position.open_count(game, seat, face, wild), 0
        for other in range(game.players if rules.reveals else 0):
            seen.shown[index] += position.open_count(game, other, face, wild)
    seen.made = game.made
    for index in range(game.made):
        bid = game.bids[index, 0]
        seen.bid_counts[index] = rules.bid_count[bid]
        seen.bid_suits[index] = constants.seen_suits[rules.bid_suit[bid]]
        seen.bid_ranks[index] = rules.rank[game.mode, bid]
        seen.bid_places[index] = places >> 4 * game.bids[index, 1] & 15


@lru_cache(maxsize=64)
def _tables(rules: RuleSet) -> tuple[Rules, Constants]:
    return for_python(rule_table(rules)), for_python(constants_of(rules))


def situation(view: View) -> tuple[Rules, Situation]:
    rules, constants = _tables(view.options)
    seen = SimpleNamespace(**{name: [0] * length for name, length in _LENGTHS.items()})
    fill_situation(game_of(view), rules, constants, seen)
    return rules, seen

"""The compiled parts of training at tables: gathering decisions, playing them, and judging them.

`tables` is `Tables.arrays`: the games, whether each is still playing its round, which rule set it
plays, and the rule sets' records and constants.
"""

from typing import Any

import numpy as np

from bluffhouse.games.dice.bots.expert import situation
from bluffhouse.games.dice.bots.expert import table_features as f
from bluffhouse.games.dice.bots.expert.situation import (
    SITUATION,
    Constants,
    Situation,
    fill_situation,
)
from bluffhouse.games.dice.compiled import position, stepper
from bluffhouse.games.dice.compiled.jit import helper, int64, kernel, share
from bluffhouse.games.dice.compiled.records import Game
from bluffhouse.games.dice.rules.arrays import CHALLENGE, DECLINE, Rules
from bluffhouse.games.dice.training.styles import choose_in_style, uniform

share(situation)

LEARNER, STYLE = range(2)  # who plays a seat
SECRETS_PER_SUIT = 3
TRACE_DECAY = 0.85


@kernel
def start_games(tables: Any, which: Any) -> None:
    games, _, kinds, rules, _ = tables
    for index in which:
        stepper.start_game(games[index], rules[kinds[index]])


@kernel
def describe_positions(tables: Any, out: Any, scores: Any, seats: Any) -> None:
    """For each game at a round's start: its features, and its scores and seats from the opener."""
    games, _, kinds, _, constants = tables
    for index in range(len(games)):
        game = games[index]
        seat = game.turn
        for place in range(game.still_in):
            scores[index, place], seats[index, place] = game.scores[seat], seat
            seat = position.after(game, seat)
        f.describe_position(constants[kinds[index]].rule_features, scores[index], out[index])


@helper
def _take_action(game: Game, rules: Rules, constants: Constants, action: int) -> bool:
    """Play an action as `list_choices` gives them. True if that ended the round."""
    if action < f.FIRST_REVEAL:
        return stepper.make_call(game, rules, action)
    if action >= f.FIRST_RAISE:
        count, suit = f.raise_of(action)
        stepper.make_bid(game, rules, int64(rules.bid_number[count, constants.game_suits[suit]]))
        return False
    suit = constants.game_suits[action - f.FIRST_REVEAL]
    for face in (rules.face[suit], rules.wild[game.mode, suit]):
        if face >= 0:
            game.picked[face] = game.cups[game.turn, face]
    stepper.reveal(game, rules)
    return False


@kernel
def play_styles(tables: Any, roles: Any, styles: Any, choices: int) -> None:
    """Play on in each game until its round ends or it asks a seat that is not scripted."""
    games, playing, kinds, rules, constants = tables
    seen, actions = np.empty(1, SITUATION), np.empty(choices, np.int16)
    for index in range(len(games)):
        game, kind = games[index], kinds[index]
        while playing[index] and roles[index, game.asked] == STYLE:
            fill_situation(game, rules[kind], constants[kind], seen[0])
            f.list_choices(seen[0], actions)
            action = choose_in_style(game, rules[kind], styles[index, game.asked], seen[0], actions)
            playing[index] = not _take_action(game, rules[kind], constants[kind], action)


@helper
def _showdown(game: Game, rules: Rules, call: int, caller: int, bidder: int, surplus: int) -> float:
    """Roughly what the asked seat gains in a showdown, in dice or lives, against its mean rival."""
    gain = 0.0
    for seat in range(game.players):
        change = position.payout(game, rules, call, surplus, position.role(seat, caller, bidder))
        change = max(change, -game.scores[seat], -3)
        gain += change if seat == game.asked else -change / (game.still_in - 1)
    return gain


@helper
def _describe_secrets(
    game: Game, rules: Rules, suits: Any, seen: Situation, actions: Any, out: Any
) -> None:
    """What only the critic sees: how each choice would fare in a showdown, and the nearest cups."""
    seat, bidder, following = (
        int64(game.asked),
        int64(game.bidder),
        position.after(game, game.asked),
    )
    if game.bid >= 0:
        surplus = position.found(game, rules, rules.bid_suit[game.bid]) - rules.bid_count[game.bid]
        caller = int64(position.caller_of(game))
        for call in range(DECLINE):
            if actions[call] >= 0:
                out[call] = _showdown(game, rules, call, caller, bidder, surplus)
    turns = f.rotation(seen)
    for slot in range(seen.suits):
        index, at = f.rotate(slot, turns), len(actions) + SECRETS_PER_SUIT * slot
        suit = suits[index]
        surplus = position.found(game, rules, suit) - f.lowest_count(seen, index)
        for step in range(f.REACH):
            choice = f.FIRST_RAISE + slot * f.REACH + step
            if actions[choice] >= 0:
                out[choice] = _showdown(game, rules, CHALLENGE, following, seat, surplus - step)
        out[at] = f.clip(surplus, 4) * 2
        for entry, other in ((1, following), (2, bidder)):
            if other >= 0:
                held = position.cup_count(
                    game, rules, other, rules.face[suit], rules.wild[game.mode, suit]
                )
                out[at + entry] = f.clip(held - 1, 4) * 3


@kernel
def describe_decisions(tables: Any, which: Any, features: Any, actions: Any, secrets: Any) -> None:
    games, _, kinds, rules, constants = tables
    seen = np.empty(1, SITUATION)
    for row, index in enumerate(which):
        game, kind = games[index], kinds[index]
        fill_situation(game, rules[kind], constants[kind], seen[0])
        f.describe(rules[kind], seen[0], features[row])
        f.list_choices(seen[0], actions[row])
        suits = constants[kind].game_suits
        _describe_secrets(game, rules[kind], suits, seen[0], actions[row], secrets[row])


@kernel
def draw_choices(
    games: Any, which: Any, legal: Any, policy: Any, explore: float
) -> tuple[Any, Any]:
    """A choice for each game, and its chance by the policy over its chance with exploring."""
    chosen, ratios = np.empty(len(which), np.int64), np.empty(len(which), np.float32)
    for row, index in enumerate(which):
        even, left = explore / legal[row].sum(), uniform(games[index])
        for choice in range(legal.shape[1]):
            if legal[row, choice] and left >= 0:
                chance = (1 - explore) * policy[row, choice] + even
                chosen[row], ratios[row] = choice, policy[row, choice] / max(chance, 1e-9)
                left -= chance
    return chosen, ratios


@kernel
def play_actions(tables: Any, which: Any, actions: Any) -> None:
    games, playing, kinds, rules, constants = tables
    for row, index in enumerate(which):
        kind = kinds[index]
        playing[index] = not _take_action(games[index], rules[kind], constants[kind], actions[row])


@kernel
def advantages(decisions: Any, values: Any, rewards: Any, mirrored: Any) -> Any:
    """How much better each decision turned out than the critic's value for it, by Retrace.

    Where the learner duels with itself, the table is `mirrored`: what one side expects the other
    loses, so the luck of the reply drops out too.
    """
    games, seats, _, _, _, policy, chosen, ratios = decisions
    returns, out = rewards.copy(), np.empty(len(games), np.float32)
    for row in range(len(games) - 1, -1, -1):
        game, seat = games[row], seats[row]
        out[row] = returns[game, seat] - values[row, chosen[row]]
        expected = TRACE_DECAY * min(ratios[row], 1) * out[row]
        for choice in range(policy.shape[1]):
            expected += policy[row, choice] * values[row, choice]
        if mirrored[game]:
            returns[game] = -expected
        returns[game, seat] = expected
    return out

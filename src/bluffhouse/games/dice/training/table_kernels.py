"""The compiled parts of training at tables: gathering decisions, playing them, and judging them.

`tables` is `Tables.arrays`: the games, whether each is still playing its round, which rule set it
plays, and the rule sets' records and constants.
"""

from typing import Any

import numpy as np

from bluffhouse.games.dice.bots.expert.situation import SITUATION, Situation
from bluffhouse.games.dice.compiled import records as r
from bluffhouse.games.dice.compiled import stepper as k
from bluffhouse.games.dice.compiled.jit2 import int64, kernel
from bluffhouse.games.dice.compiled.records import Game, Rules
from bluffhouse.games.dice.rules.arrays import MOST_SURPLUS
from bluffhouse.games.dice.training.compiled import features as f
from bluffhouse.games.dice.training.situations import fill_situation, take_action, uniform
from bluffhouse.games.dice.training.styles import choose_in_style

LEARNER, STYLE, RIVAL = range(3)  # who plays a seat
SECRETS_PER_SUIT = 3
TRACE_DECAY = 0.85


@kernel
def start_games(tables: Any, which: Any) -> None:
    games, _, kinds, rules, _ = tables
    for index in which:
        k.start_game(games[index], rules[kinds[index]])


@kernel
def describe_positions(tables: Any, out: Any, scores: Any, seats: Any) -> None:
    """For each game at a round's start: its features, and its scores and seats from the opener."""
    games, _, kinds, _, constants = tables
    for index in range(len(games)):
        game = games[index]
        seat = game.turn
        for place in range(game.still_in):
            scores[index, place], seats[index, place] = game.scores[seat], seat
            seat = k.after(game, seat)
        f.describe_position(constants[kinds[index]].house, scores[index], out[index])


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
            action = choose_in_style(game, styles[index, game.asked], seen[0], actions)
            playing[index] = not take_action(game, rules[kind], constants[kind], action)


@kernel
def _showdown(game: Game, rules: Rules, call: int, caller: int, bidder: int, surplus: int) -> float:
    """Roughly what the asked seat gains in a showdown, in dice or lives, against its mean rival."""
    gain = 0.0
    for seat in range(game.players):
        role = 0 if seat == caller else 1 if seat == bidder else 2
        change = max(rules.payout[call, MOST_SURPLUS + surplus, role], -game.scores[seat], -3)
        gain += change if seat == game.asked else -change / (game.still_in - 1)
    return gain


@kernel
def _describe_secrets(
    game: Game, rules: Rules, suits: Any, seen: Situation, actions: Any, out: Any
) -> None:
    """What only the critic sees: how each choice would fare in a showdown, and the nearest cups."""
    seat, bidder, following = int64(game.asked), int64(game.bidder), k.after(game, game.asked)
    if game.bid >= 0:
        surplus = k.found(game, rules, game.suit) - game.count
        caller = game.doubler if game.stake > 1 else seat
        for call in (r.CHALLENGE, r.CALZA, r.SPOT_ON, r.DOUBLE, r.ACCEPT, r.REDOUBLE):
            if actions[call] >= 0:
                settled = call if call < r.DOUBLE else r.CHALLENGE
                stake = game.stake * (2 if call in (r.DOUBLE, r.REDOUBLE) else 1)
                out[call] = min(stake, 3) * _showdown(game, rules, settled, caller, bidder, surplus)
    turns = f.rotation(seen)
    for slot in range(seen.suits):
        index, at = f.rotate(slot, turns), len(actions) + SECRETS_PER_SUIT * slot
        suit = suits[index]
        surplus = k.found(game, rules, suit) - f.lowest_count(seen, index)
        for step in range(f.REACH):
            choice = f.FIRST_RAISE + slot * f.REACH + step
            if actions[choice] >= 0:
                out[choice] = _showdown(game, rules, r.CHALLENGE, following, seat, surplus - step)
        out[at] = f.clip(surplus, 4) * 2
        for entry, other in ((1, following), (2, bidder)):
            if other >= 0:
                held = k.cup_count(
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
        f.describe(seen[0], features[row])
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
        playing[index] = not take_action(games[index], rules[kind], constants[kind], actions[row])


@kernel
def surprises(decisions: Any, values: Any, rewards: Any, mirrored: Any) -> Any:
    """How much better each decision turned out than the critic's value for it, by Retrace.

    Where the learner duels with itself, the table is `mirrored`: what one side expects the other
    loses, so the luck of the reply drops out too.
    """
    games, seats, _, _, policy, chosen, ratios = decisions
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

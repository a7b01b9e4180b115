"""The compiled parts of training: gathering decisions, playing them, and judging them."""

from typing import Any

import numpy as np

from bluffhouse.games.dice.batch.jit import inlined, kernel
from bluffhouse.games.dice.batch.kernels import Game, after, found, observe, start_game
from bluffhouse.games.dice.training.compiled import features as f
from bluffhouse.games.dice.training.styles import play_style, take_choice, uniform
from bluffhouse.games.liars_dice import encoding as e

LEARNER, STYLE, RIVAL = range(3)  # who plays a seat
SECRETS = f.CHOICES + 18
TRACE_DECAY = 0.85


@kernel
def start_games(games: Any, which: Any) -> None:
    for index in which:
        start_game(games[index])


@kernel
def describe_positions(games: Any, out: Any, dice: Any, seats: Any) -> None:
    """For each game at a round's start: its features, and its dice and seats from the opener on."""
    for index in range(len(games)):
        game = games[index]
        seat = game.turn
        for place in range(e.SEATS):
            dice[index, place], seats[index, place] = game.dice[seat], seat
            seat = after(game, seat)
            if seat == game.turn:
                break
        f.describe_position(game.rules, dice[index], out[index])


@kernel
def play_styles(games: Any, playing: Any, roles: Any, styles: Any) -> None:
    """Play on in each game until its round ends or it asks a seat that is not scripted."""
    seen, actions = np.empty(e.SIZE, np.int8), np.empty(f.CHOICES, np.int16)
    for index in range(len(games)):
        game = games[index]
        while playing[index] and roles[index, game.asked] == STYLE:
            observe(game, seen)
            f.list_choices(seen, actions)
            playing[index] = not play_style(game, styles[index, game.asked], seen, actions)


@kernel
def waiting_for(games: Any, playing: Any, roles: Any, role: int) -> Any:
    which, count = np.empty(len(games), np.int64), 0
    for index in range(len(games)):
        if playing[index] and roles[index, games[index].asked] == role:
            which[count] = index
            count += 1
    return which[:count]


@inlined
def _payoff(game: Game, loser: int, dice: int, rivals: int) -> float:
    """Roughly what the asked seat gains, in dice, if a seat loses so many."""
    lost = min(1 if game.rules[e.PENALTY_ONE] else dice, game.dice[loser], 3)
    return float(-lost if loser == game.asked else lost / rivals)


@inlined
def _showdown(game: Game, spare: int, bidder: int, challenger: int, rivals: int) -> float:
    if spare == 0 and not (game.rules[e.EXACT_TRANSFER] or game.rules[e.EXACT_CHALLENGER]):
        return 1.0 if bidder == game.asked else -1 / rivals
    return _payoff(game, bidder if spare < 0 else challenger, max(abs(spare), 1), rivals)


@kernel
def _describe_secrets(game: Game, actions: Any, rivals: int, out: Any) -> None:
    """What only the critic sees: how each choice would fare in a showdown, and the nearest cups."""
    seat, following = game.asked, after(game, game.asked)
    if game.bid >= 0:
        spare = found(game, game.bid % 6) - game.bid // 6 - 1
        if seat == game.turn:
            out[e.CHALLENGE] = _showdown(game, spare, game.bidder, seat, rivals)
        else:
            out[e.CALZA] = _payoff(game, seat, abs(spare), rivals) if spare else 1.0
    for slot in range(6):
        face = f.face_at(slot, game.bid)
        spare = found(game, face) - f.lowest_count(face, game.bid, game.total)
        for step in range(f.REACH):
            choice = f.FIRST_RAISE + slot * f.REACH + step
            if actions[choice] >= 0:
                out[choice] = _showdown(game, spare - step, seat, following, rivals)
        out[f.CHOICES + slot] = f.clip(spare, 4) * 2
        for at, other in ((6, following), (12, np.int64(game.bidder))):
            if other >= 0:
                wild = game.cups[other, e.STARS] if face != e.STARS else 0
                out[f.CHOICES + at + slot] = f.clip(game.cups[other, face] + wild - 1, 4) * 3


@kernel
def describe_decisions(games: Any, which: Any, features: Any, actions: Any, secrets: Any) -> None:
    seen = np.empty(e.SIZE, np.int8)
    for row, index in enumerate(which):
        observe(games[index], seen)
        f.describe(seen, features[row])
        f.list_choices(seen, actions[row])
        _describe_secrets(games[index], actions[row], f.count_table(seen)[0] - 1, secrets[row])


@kernel
def play_choices(
    games: Any, playing: Any, which: Any, actions: Any, policy: Any, explore: float
) -> tuple[Any, Any]:
    """Draw and play a choice in each game. Gives each, and its chance by the policy over its
    chance once exploring is counted."""
    chosen, ratios = np.empty(len(which), np.int64), np.empty(len(which), np.float32)
    for row, index in enumerate(which):
        legal = 0
        for choice in range(f.CHOICES):
            legal += actions[row, choice] >= 0
        left = uniform(games[index])
        for choice in range(f.CHOICES):
            if actions[row, choice] >= 0 and left >= 0:
                chance = (1 - explore) * policy[row, choice] + explore / legal
                chosen[row], ratios[row] = choice, policy[row, choice] / max(chance, 1e-9)
                left -= chance
        playing[index] = not take_choice(games[index], actions[row, chosen[row]])
    return chosen, ratios


@kernel
def play_actions(games: Any, playing: Any, which: Any, actions: Any) -> None:
    for row, index in enumerate(which):
        playing[index] = not take_choice(games[index], actions[row])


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
        for choice in range(f.CHOICES):
            expected += policy[row, choice] * values[row, choice]
        if mirrored[game]:
            returns[game] = -expected
        returns[game, seat] = expected
    return out


@kernel
def reach_weights(games: Any, seats: Any, ratios: Any, tables: int) -> Any:
    """How much likelier each decision is to come up if the other seats do not explore."""
    reach, out = np.ones((tables, e.SEATS), np.float32), np.empty(len(games), np.float32)
    for row in range(len(games)):
        game, seat = games[row], seats[row]
        out[row] = reach[game, seat]
        reach[game] *= ratios[row]
        reach[game, seat] = out[row]
    return out

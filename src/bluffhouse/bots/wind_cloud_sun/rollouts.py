"""Playing a sampled position to the end of its round, and judging who is winning there."""

from math import exp, sqrt
from random import Random

from bluffhouse.bots.wind_cloud_sun import weather, worth
from bluffhouse.bots.wind_cloud_sun.normal import best_move
from bluffhouse.games.wind_cloud_sun.components import NPC
from bluffhouse.games.wind_cloud_sun.dealing import npc_cards, take_outcome
from bluffhouse.games.wind_cloud_sun.goods import Events
from bluffhouse.games.wind_cloud_sun.moves import NpcWeather
from bluffhouse.games.wind_cloud_sun.rules import take_move
from bluffhouse.games.wind_cloud_sun.state import Seat, State

SPREAD = 1.15  # with one round left, a lead of this many coins makes a win e times as likely
TIE_BREAK = 0.3


def play_out(state: State, rng: Random) -> None:
    """Let `normal` play every seat until the round is over. The state changes in place."""
    events: Events = []
    while state.phase not in ("markets", "over"):
        if state.phase == "npc":
            undealt = npc_cards(state.round, state.seats[NPC].last_weather)
            take_outcome(state, NpcWeather(tuple(rng.sample(undealt, 3))), events)
        elif state.acting is None:
            seat = state.to_move[0]
            take_move(state, seat, weather.choose(state, seat, rng), events)
        else:
            move = best_move(state, state.acting, state.choices, rng)
            take_move(state, state.to_move[0], move, events)


def win_chance(state: State, seat: int) -> float:
    """A seat's chance of winning, estimated between two rounds."""
    if state.winner is not None:
        return float(state.winner == seat)
    left = state.options.rounds - state.round + 1
    markets = state.options.markets
    # A deck with higher prices makes a coin count for less.
    price = max(1.0, sum([m.corn + m.sugar + m.dye for m in markets]) / (4 * len(markets)))
    spread = SPREAD * price * sqrt(left)
    prospects = [
        _prospects(held, left, price)
        + TIE_BREAK * ((number - state.first_farmer) % state.players) / state.players
        for number, held in enumerate(state.seats[: state.players])
    ]
    best = max(prospects)
    weights = [exp((value - best) / spread) for value in prospects]
    return weights[seat] / sum(weights)


def _prospects(seat: Seat, rounds_left: int, price: float) -> float:
    specials = sorted((worth.SPECIALS[clover.special] for clover in seat.clovers), reverse=True)
    # One clover is used a round. Those beyond that are kept, and score more together.
    kept = max(0, len(specials) - rounds_left)
    clovers = sum(specials[:rounds_left]) + kept * (kept + 2) / 2
    tokens = seat.xs * worth.X + (0, 0.5, 0.65)[seat.triangles]
    return seat.coins + clovers + tokens + len(seat.plants) * worth.KEPT_PLANT * price

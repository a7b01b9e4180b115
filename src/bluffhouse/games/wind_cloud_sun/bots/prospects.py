"""Who is winning between two rounds.

The figures are in coins. They come from regressing final scores on what each player held at a
round's start, over 9,000 games between `normal` bots on the usual cards, and are rounded.
"""

from math import exp, sqrt

from bluffhouse.games.wind_cloud_sun.bots.worth import house_bonus
from bluffhouse.games.wind_cloud_sun.engine.components import BLANK
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE, State

SPECIALS = {"big": 2.8, "tax": 2.8, "port": 1.5, "black": 1.3, "free": 1.2, BLANK: 1.2, None: 2.0}
SPECIALS_IN_LAST_ROUND = SPECIALS | {"big": 2.1, "tax": 2.4, "black": 1.4, "free": 1.4}
CLOVERS_TOGETHER = (0, 0, 0.4, 1.7, 4.0)
TRIANGLES = (0, 0.7, 1.0)
X = 1.0
PLANT = 1.3
TIED_DUEL = -0.55  # two who have tied hold the same two cards, so they often tie again
TIE_BREAK = 0.3

SPREAD = 1.22  # with one round left, a lead of this many coins makes a win e times as likely
BALANCE_FADE = 1.15  # how much the balance rule shrinks a lead each round


def win_chance(state: State, seat: int) -> float:
    if state.winner is not None:
        return float(state.winner == seat)
    options = state.options
    left = options.rounds - state.round + 1
    # A deck with higher prices makes a coin count for less.
    prices = [market.corn + market.sugar + market.dye for market in options.markets]
    dearness = max(1.0, sum(prices) / (4 * len(prices)))
    spread = SPREAD * dearness * sqrt(left) * BALANCE_FADE ** (options.balance * (left - 1))
    prospects = [_prospects(state, number, left, dearness) for number in range(state.players)]
    best = max(prospects)
    weights = [exp((value - best) / spread) for value in prospects]
    return weights[seat] / sum(weights)


def _prospects(state: State, number: int, rounds_left: int, dearness: float) -> float:
    seat = state.seats[number]
    specials = SPECIALS if rounds_left > 1 else SPECIALS_IN_LAST_ROUND
    value = seat.coins + seat.xs * X + TRIANGLES[seat.triangles]
    value += len(seat.plants) * PLANT * dearness
    bonus = house_bonus(state.options)
    value += sum([specials[clover.special] + bonus[clover.special] for clover in seat.clovers])
    value += CLOVERS_TOGETHER[min(len(seat.clovers), len(CLOVERS_TOGETHER) - 1)]
    for step, rival in enumerate(CLOCKWISE[number][1:]):
        mine, theirs = seat.last_weather, state.seats[rival].last_weather
        if rival < state.players and mine and theirs and mine[step] == theirs[2 - step]:
            value += TIED_DUEL
    tie_break = TIE_BREAK if state.options.ties == "later" else -TIE_BREAK
    return value + tie_break * ((number - state.first_farmer) % state.players) / state.players

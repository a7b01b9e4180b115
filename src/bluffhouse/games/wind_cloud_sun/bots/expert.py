"""The strongest bot. It samples what it cannot see, plays each move to the round's end, and
estimates the chance of winning from there."""

from collections.abc import Sequence
from math import exp
from random import Random

from bluffhouse.games.wind_cloud_sun.bots import weather
from bluffhouse.games.wind_cloud_sun.bots.evaluation import win_chance
from bluffhouse.games.wind_cloud_sun.bots.memory import Memory
from bluffhouse.games.wind_cloud_sun.bots.normal import best_move
from bluffhouse.games.wind_cloud_sun.bots.rollouts import RivalWeather, play_out, rival_weathers
from bluffhouse.games.wind_cloud_sun.engine.moves import Move
from bluffhouse.games.wind_cloud_sun.engine.rules import take_move
from bluffhouse.games.wind_cloud_sun.engine.view import View

# Samples of the secrets for each move. Less is hidden once the weather is revealed.
SAMPLES = {"weather": 24, "stash": 12, "harvest": 16, "balance": 16, "keep": 4}
LATER_SAMPLES = 8
MOST_ROLLOUTS = 120  # for all moves together
CLOSE_CHANCES = (
    0.05  # two layouts whose winning chances are nearer than this get three times the samples
)
TEMPERATURE = (
    0.006  # a layout that is better by this share of its winning chance is e times as likely
)
LEAST_CHANCE = 0.005  # so that no layout can ever be ruled out


class ExpertBot:
    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    def choose(self, view: View) -> Move | None:
        if view.seat is None or len(view.legal) < 2:
            return view.legal[0] if view.legal else None
        if view.acting is None:
            return self._weather(view, view.seat)
        usual = best_move(view, view.acting, view.legal, self.rng)
        values = move_values(view, self.rng.getrandbits(64))
        return max(values, key=lambda move: (values[move], move == usual))

    def _weather(self, view: View, seat: int) -> Move:
        if view.seats[seat].last_weather is None:
            return weather.choose(view, seat, self.rng)
        values = move_values(view, self.rng.getrandbits(64))
        if max(values.values()) - min(values.values()) < CLOSE_CHANCES:
            again = move_values(view, self.rng.getrandbits(64), 2 * SAMPLES["weather"])
            values = {move: (value + 2 * again[move]) / 3 for move, value in values.items()}
        best = max(values.values())
        weights = [
            max(LEAST_CHANCE, exp((value - best) / (TEMPERATURE * best + 1e-9)))
            for value in values.values()
        ]
        return self.rng.choices(list(values), weights)[0]


def move_values(
    view: View, seed: int = 0, samples: int | None = None, moves: Sequence[Move] | None = None
) -> dict[Move, float]:
    """The seat's estimated chance of winning after each move. All use the same samples."""
    if view.seat is None or not view.legal:
        return {}
    totals = dict.fromkeys(moves or view.legal, 0.0)
    samples = samples or min(
        SAMPLES.get(view.phase, LATER_SAMPLES), 1 + MOST_ROLLOUTS // len(totals)
    )
    guesses: list[tuple[RivalWeather, float]] = [({}, 1 / samples)] * samples
    if view.acting is None:
        guesses = rival_weathers(view, view.seat, samples)
    rng, rollout_rng, memory = Random(seed), Random(), Memory(view)
    for rivals, weight in guesses:
        state = memory.sample(rng)
        for rival, cards in rivals.items():
            state.seats[rival].weather = cards
        state.to_move = (view.seat,)
        shared = rng.getrandbits(32)
        for move in totals:
            trial = state.copy()
            rollout_rng.seed(shared)
            take_move(trial, view.seat, move, [])
            play_out(trial, view.seat, rollout_rng)
            totals[move] += weight * win_chance(trial, view.seat)
    return {move: round(total, 12) for move, total in totals.items()}

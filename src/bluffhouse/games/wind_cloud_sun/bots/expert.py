"""The strongest bot: it samples what it cannot see, and tries each move to the round's end."""

from collections.abc import Sequence
from math import exp
from random import Random

from bluffhouse.games.wind_cloud_sun.bots import weather
from bluffhouse.games.wind_cloud_sun.bots.normal import best_move
from bluffhouse.games.wind_cloud_sun.bots.prospects import win_chance
from bluffhouse.games.wind_cloud_sun.bots.rollouts import choose_for_rivals, play_out
from bluffhouse.games.wind_cloud_sun.engine.moves import Move
from bluffhouse.games.wind_cloud_sun.engine.rules import take_move
from bluffhouse.games.wind_cloud_sun.engine.sampling import sample
from bluffhouse.games.wind_cloud_sun.engine.view import View

# Samples of the secrets for each move. Less is hidden once the weather is revealed.
SAMPLES = {"weather": 48, "stash": 12}
LATER_SAMPLES = 8
MOST_ROLLOUTS = 160  # for all moves together
MIXING = 0.012  # a layout that is better by this share of its winning chance is e times as likely
LEAST_CHANCE = 0.03  # so that no layout can ever be ruled out


class ExpertBot:
    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    def choose(self, view: View) -> Move | None:
        if view.seat is None or len(view.legal) < 2:
            return view.legal[0] if view.legal else None
        if view.acting is None:
            return self._weather(view, view.seat)
        usual = best_move(view, view.acting, view.legal, self.rng)
        if view.phase in ("stash", "keep"):
            return usual  # these pay off in later rounds, beyond a rollout's end
        values = move_values(view, self.rng.getrandbits(64))
        return max(values, key=lambda move: (values[move], move == usual))

    def _weather(self, view: View, seat: int) -> Move:
        if view.seats[seat].last_weather is None:
            return weather.choose(view, seat, self.rng)
        values = move_values(view, self.rng.getrandbits(64))
        best = max(values.values())
        weights = [
            max(LEAST_CHANCE, exp((value - best) / (MIXING * best + 1e-9)))
            for value in values.values()
        ]
        return self.rng.choices(list(values), weights)[0]


def move_values(
    view: View, seed: int = 0, effort: int = 1, moves: Sequence[Move] | None = None
) -> dict[Move, float]:
    """The seat's estimated chance of winning after each move. All moves meet the same samples."""
    if view.seat is None or not view.legal:
        return {}
    totals = dict.fromkeys(moves or view.legal, 0.0)
    samples = effort * max(
        1, min(SAMPLES.get(view.phase, LATER_SAMPLES), MOST_ROLLOUTS // len(totals))
    )
    rng, luck = Random(seed), Random()
    for number in range(samples):
        state = sample(view, rng)
        if view.acting is None:
            choose_for_rivals(state, view.seat, (number + rng.random()) / samples)
        shared = rng.getrandbits(32)
        for move in totals:
            trial = state.copy()
            luck.seed(shared)
            take_move(trial, view.seat, move, [])
            play_out(trial, luck)
            totals[move] += win_chance(trial, view.seat)
    return {move: total / samples for move, total in totals.items()}

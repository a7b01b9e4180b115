"""What a move cost, by playing it and the expert's choice out on the same samples."""

from math import sqrt
from statistics import fmean, stdev

from bluffhouse.core.coaching import Judgement
from bluffhouse.core.messages import Message
from bluffhouse.games.wind_cloud_sun.bots import weather
from bluffhouse.games.wind_cloud_sun.bots.expert import move_values
from bluffhouse.games.wind_cloud_sun.engine.moves import Move
from bluffhouse.games.wind_cloud_sun.engine.view import View

NOTES = (Message("coach.market.note"),)
BATCHES = 8
T_CRITICAL = 2.365  # the two-sided 95% point of Student's t for eight batches


def judge(view: View, move: Move, least: float) -> Judgement | None:
    if view.phase == "weather" and _is_fair_guess(view, move):
        return None
    values = move_values(view, _seed(view))
    better = max(values, key=values.__getitem__)
    if values[better] - values[move] < least / 2:
        return None
    # The best of many noisy values looks better than it is, so the gap is measured afresh.
    gaps = [batch[better] - batch[move] for batch in batches(view, [better, move])]
    cost, margin = fmean(gaps), T_CRITICAL * stdev(gaps) / sqrt(BATCHES)
    kind = Message(f"wind-cloud-sun.phase.{view.phase}")
    return Judgement(better, cost, margin, kind=kind) if cost >= least and cost > margin else None


def batches(view: View, moves: list[Move]) -> list[dict[Move, float]]:
    """The moves' values on each batch of samples. One view always has the same samples."""
    return [move_values(view, _seed(view) + 1 + n, moves=moves) for n in range(BATCHES)]


def _seed(view: View) -> int:
    return len(view.history) * (BATCHES + 1)


def _is_fair_guess(view: View, move: Move) -> bool:
    """Whether a layout holds up against rivals who choose at random, as people may.

    The rollouts' rivals are bots with habits, and failing to outguess those is no mistake.
    """
    assert view.seat is not None
    chances = weather.chances(view, view.seat)
    return chances[view.legal.index(move)] >= max(chances) / 2

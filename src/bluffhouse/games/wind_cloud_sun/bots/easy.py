"""A bot that a beginner can beat: it takes the coins in front of it and plans nothing."""

from random import Random

from bluffhouse.games.wind_cloud_sun.engine.moves import PASS, Move
from bluffhouse.games.wind_cloud_sun.engine.view import View

OVERLOOKS_OFFERS = 0.5


class EasyBot:
    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    def choose(self, view: View) -> Move | None:
        if not view.legal:
            return None
        most = max(map(view.pays, view.legal))
        if view.phase == "offer" and (most <= 0 or self.rng.random() < OVERLOOKS_OFFERS):
            return PASS
        return self.rng.choice([move for move in view.legal if view.pays(move) == most])

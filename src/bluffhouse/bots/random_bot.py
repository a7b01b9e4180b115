"""The bot that plays any game, badly."""

from random import Random

from bluffhouse.core.game import Move, View

INTERRUPT_CHANCE = 0.1


class RandomBot:
    """Takes any legal move with equal chance, and now and then an interruption."""

    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    def choose(self, view: View) -> Move | None:
        if view.seat not in view.to_move and (
            not view.legal or self.rng.random() >= INTERRUPT_CHANCE
        ):
            return None
        return view.legal[int(self.rng.random() * len(view.legal))]

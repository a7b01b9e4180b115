"""The public face of the batch simulator."""

from collections.abc import Mapping
from typing import Any

from bluffhouse.games.dice.compiled.simulator import Simulator

__all__ = ["Batch"]


class Batch(Simulator):
    """Games at like tables, each waiting for one action. A game that ends starts again at once.

    `observations`, `masks` and `seats` describe the decisions that are due. They and `winners`
    are read-only, and each step overwrites them.
    """

    def __init__(
        self,
        games: int,
        players: int = 2,
        options: Mapping[str, Any] | None = None,
        seed: int | None = None,
        *,
        game: str = "liars-dice",
    ) -> None:
        super().__init__(game, games, players, options, seed)

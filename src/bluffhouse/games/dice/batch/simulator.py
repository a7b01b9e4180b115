"""Thousands of games of Liar's Dice, stepped at once."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bluffhouse.core.errors import BluffhouseError, IllegalMove, excerpt
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.dice.batch import kernels
from bluffhouse.games.liars_dice.encoding import ACTIONS, SIZE, encode_options

__all__ = ["Batch"]


class Batch:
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
    ) -> None:
        if type(games) is not int or games < 1:
            raise BluffhouseError("batch.games", value=excerpt(games))
        table = Playthrough("liars-dice", players, options)
        self._rng = np.random.default_rng(seed)
        self._games = np.zeros(games, kernels.GAME)
        self._games["random"] = self._rng.integers(2**64, size=games, dtype=np.uint64)
        self._games["rules"] = list(encode_options(table.state.options))
        self._games["players"] = table.players
        self._observations = np.zeros((games, SIZE), np.int8)
        self._masks = np.zeros((games, ACTIONS), np.bool_)
        self._winners = np.full(games, -1, np.int8)
        kernels.start_all(self._games, self._observations, self._masks)

    @property
    def observations(self) -> NDArray[np.int8]:
        return _read_only(self._observations)

    @property
    def masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game."""
        return _read_only(self._masks)

    @property
    def seats(self) -> NDArray[np.int8]:
        """The seat that each game is asking."""
        return _read_only(self._games["asked"])

    @property
    def winners(self) -> NDArray[np.int8]:
        """The winner of each game that the last step ended, and -1 for the others."""
        return _read_only(self._winners)

    def step(self, actions: ArrayLike) -> None:
        """Take one action in every game. If any is illegal, no game changes."""
        chosen = np.asarray(actions)
        if chosen.shape != self._games.shape or chosen.dtype.kind not in "iu":
            raise IllegalMove("batch.actions", games=len(self._games))
        chosen = np.ascontiguousarray(chosen, np.int64)
        game = kernels.step_all(self._games, chosen, self._observations, self._masks, self._winners)
        if game >= 0:
            raise IllegalMove("batch.illegal", game=game, action=int(chosen[game]))

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, all equally likely."""
        actions = np.empty(len(self._games), np.int64)
        kernels.choose_all(self._games, self._masks, self._rng.random(len(actions)), actions)
        return actions


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = array.view()
    view.flags.writeable = False
    return view

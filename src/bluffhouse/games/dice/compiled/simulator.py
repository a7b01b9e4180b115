"""Thousands of dice games, stepped at once."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bluffhouse.core.errors import BluffhouseError, IllegalMove, excerpt
from bluffhouse.core.integers import plain_int
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.dice.compiled import observation
from bluffhouse.games.dice.compiled.jit import announcing_compilation
from bluffhouse.games.dice.compiled.records import new_games
from bluffhouse.games.dice.encoding import dice_encoding
from bluffhouse.games.dice.rules.arrays import CALLS, DECLINE, rule_table
from bluffhouse.games.dice.rules.rule_set import RuleSet


class Simulator:
    def __init__(
        self,
        game: str,
        games: int,
        players: int,
        options: Mapping[str, Any] | None,
        seed: int | None,
    ) -> None:
        games = plain_int(games)
        if type(games) is not int or games < 1:
            raise BluffhouseError("batch.games", value=excerpt(games))
        table = Playthrough(game, players, options)
        rules = table.state.options
        if not isinstance(rules, RuleSet):
            raise BluffhouseError("batch.game", game=game)
        encoding, record = dice_encoding(game), rule_table(rules)
        layout = encoding.layout
        at = observation.narrowed(layout, record[0], table.players)
        calls = np.array([*map(CALLS.index, rules.CALLS), DECLINE])
        self._table = record, tuple(at), calls, *observation.usual_masks(record[0], at, calls)
        self._rng = np.random.default_rng(seed)
        self._games = new_games(games, self._rng)
        self._games["players"] = table.players
        self._observations = np.zeros((games, layout.size), np.int8)
        self._observations[:, : at.cup] = list(encoding.encode_options(rules))
        self._masks = np.zeros((games, layout.actions), np.bool_)
        self._words = observation.as_words(self._masks, at.actions)
        self._winners = np.empty(games, np.int8)
        with announcing_compilation():
            self._step(np.empty(0, np.int64))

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
        game = self._step(np.ascontiguousarray(chosen, np.int64))
        if game >= 0:
            raise IllegalMove("batch.illegal", game=game, action=int(chosen[game]))

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, all equally likely."""
        chances = self._rng.random(len(self._games))
        actions: NDArray[np.int64] = observation.choose_all(self._masks, self._words, chances)
        return actions

    def _step(self, actions: NDArray[np.int64]) -> int:
        outputs = self._observations, self._masks, self._words, self._winners
        return observation.step_all(self._games, self._table, actions, outputs)


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = array.view()
    view.flags.writeable = False
    return view

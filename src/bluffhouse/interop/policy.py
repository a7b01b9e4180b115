"""What a learning agent is shown, and a bot made of its policy."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bluffhouse.core.encoding import Encoding
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.game import Move
from bluffhouse.interop.rules import Rules, check_action

Policy = Callable[[NDArray[np.float32], NDArray[np.int8]], Any]


def observation(encoding: Encoding, view: Any, pending: Sequence[int]) -> NDArray[np.float32]:
    return np.asarray(encoding.observe(view, pending), np.float32)


def action_mask(encoding: Encoding, legal: Sequence[int]) -> NDArray[np.int8]:
    mask = np.zeros(encoding.actions, np.int8)
    mask.put(legal, 1)
    return mask


class PolicyBot:
    """Plays by `policy(observation, action_mask) -> action`, with the arrays of an environment."""

    def __init__(self, game: str, policy: Policy) -> None:
        rules = Rules(game)
        self._encoding = rules.encoding  # a game's encoding is the same at every table
        self._game, self._options_type = game, type(rules.unplayed.view(None).options)
        self._policy = policy

    def choose(self, view: Any) -> Move | None:
        encoding = self._encoding
        if type(view.options) is not self._options_type:
            raise BluffhouseError("interop.other-game", game=self._game)
        if not view.legal:
            return None
        chosen: list[int] = []
        while not encoding.complete(view, chosen):
            legal = encoding.legal(view, chosen)
            action = self._policy(observation(encoding, view, chosen), action_mask(encoding, legal))
            chosen.append(check_action(action, legal))
        return encoding.move(view, chosen)

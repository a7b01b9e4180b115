"""What a learning agent is shown, and a bot made of its policy."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from math import inf, prod
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bluffhouse.core.encoding import Encoding
from bluffhouse.core.errors import BluffhouseError, IllegalMove, excerpt
from bluffhouse.core.game import Move
from bluffhouse.core.integers import plain_int
from bluffhouse.interop.rules import Rules, check_action
from bluffhouse.locales import say

Policy = Callable[[NDArray[np.float32], NDArray[np.int8]], Any]


def observation(encoding: Encoding, view: Any, pending: Sequence[int]) -> NDArray[np.float32]:
    return np.asarray(encoding.observe(view, pending), np.float32)


def action_mask(encoding: Encoding, legal: Sequence[int]) -> NDArray[np.int8]:
    mask = np.zeros(encoding.actions, np.int8)
    mask.put(legal, 1)
    return mask


class PolicyBot:
    """Plays by `policy(observation, action_mask)`, with the arrays of an environment.

    The policy returns an action, or a probability for every action.
    """

    def __init__(self, game: str, policy: Policy, seed: int | None = None) -> None:
        rules = Rules(game)
        self._encoding = rules.encoding  # a game's encoding is the same at every table
        self._game, self._options_type = game, type(rules.unplayed.view(None).options)
        self._policy, self._rng = policy, Random(plain_int(seed))
        self._gives_chances = False

    def choose(self, view: Any) -> Move | None:
        if not self._may_move(view):
            return None
        chosen: list[int] = []
        while not self._encoding.complete(view, chosen):
            answer = self._ask(view, chosen)
            if isinstance(answer, dict):
                (answer,) = self._rng.choices([*answer], [*answer.values()])
            chosen.append(answer)
        return self._encoding.move(view, chosen)

    def strategy(self, view: Any) -> dict[Move | None, float]:
        """The chance of each move. Raises NotImplementedError if the policy gives only actions."""
        return dict(self._moves(view, [], 1.0)) if self._may_move(view) else {None: 1.0}

    def strategies(
        self, view: Any, cups: Sequence[tuple[int, ...]]
    ) -> tuple[list[Move | None], list[list[float]]]:
        """What `strategy` would be in a dice game, with each of these cups as the view's own."""
        rows = [self.strategy(replace(view, cup=cup)) for cup in cups]
        moves = list(dict.fromkeys(chain(*rows)))
        return moves, [[row.get(move, 0.0) for move in moves] for row in rows]

    def _may_move(self, view: Any) -> bool:
        if type(view.options) is not self._options_type:
            raise BluffhouseError("interop.other-game", game=self._game)
        return bool(view.legal)

    def _moves(
        self, view: Any, chosen: list[int], so_far: float
    ) -> Iterator[tuple[Move | None, float]]:
        """The moves that begin with the `chosen` actions, and their chances."""
        answer = self._ask(view, chosen)
        if not isinstance(answer, dict):
            if not self._gives_chances:  # so it may have sampled this action itself
                raise NotImplementedError(say("interop.no-probabilities"))
            answer = {answer: 1.0}
        for action, chance in answer.items():
            if self._encoding.complete(view, actions := [*chosen, action]):
                yield self._encoding.move(view, actions), so_far * chance
            else:
                yield from self._moves(view, actions, so_far * chance)

    def _ask(self, view: Any, chosen: Sequence[int]) -> int | dict[int, float]:
        encoding = self._encoding
        legal = encoding.legal(view, chosen)
        answer = self._policy(observation(encoding, view, chosen), action_mask(encoding, legal))
        if isinstance(answer, list | tuple) or prod(np.shape(answer)) != 1:
            self._gives_chances = True
            return _legal_chances(answer, encoding.actions, legal)
        return check_action(answer, legal)


def _legal_chances(given: Any, actions: int, legal: list[int]) -> dict[int, float]:
    with suppress(TypeError, ValueError):
        chances = np.asarray(given).astype(float).reshape(actions)[legal]
        if chances.min() >= 0 and 0 < (total := chances.sum()) < inf:
            shares = zip(legal, (chances / total).tolist(), strict=True)
            return {action: chance for action, chance in shares if chance}
    shown = excerpt(" ".join(repr(given).split()), 80)
    raise IllegalMove("interop.probabilities", actions=actions, given=shown)

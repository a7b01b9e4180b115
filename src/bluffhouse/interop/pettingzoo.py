"""The games as PettingZoo environments. See docs/bot-authors/interop.md."""

from collections.abc import Mapping
from operator import index
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bluffhouse.core.bot import Bot, BotFactory
from bluffhouse.core.errors import BluffhouseError, OutOfTurn, excerpt
from bluffhouse.core.extras import require
from bluffhouse.core.game import Move
from bluffhouse.core.match import Match
from bluffhouse.core.records import Record
from bluffhouse.interop.policy import action_mask, observation
from bluffhouse.interop.rules import MAX_STEPS, Rules, check_action

require("pettingzoo")

from gymnasium import spaces  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402

__all__ = ["env"]

RENDER_MODES = ["ansi", "human"]

Observation = dict[str, NDArray[Any]]
Opponents = Mapping[int, str | Bot]


def env(
    game: str,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    opponents: Opponents | None = None,
    max_steps: int = MAX_STEPS,
    render_mode: str | None = None,
) -> "Environment":
    """An AEC environment. The seats in `opponents` are played by bots, and the rest are agents."""
    return Environment(Rules(game, players, options, max_steps), opponents or {}, render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """It checks the order of calls itself, as PettingZoo's wrapper would cost a third of a step."""

    agent_selection: str
    _match: Match
    _declined: list[int]  # the seats that have let the standing bid go
    _asked: int | None  # the agent's seat that is to act; the next three are its own
    _view: Any
    _pending: list[int]
    _legal: list[int]

    def __init__(self, rules: Rules, opponents: Opponents, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            mode = excerpt(render_mode)
            raise BluffhouseError("interop.render-mode", mode=mode, modes=RENDER_MODES)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"bluffhouse_{rules.game.name.replace('-', '_')}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self._rules = rules
        self._opponents = _check_opponents(rules, opponents)
        self._seats = {f"player_{n}": n for n in range(rules.players) if n not in opponents}
        self.possible_agents = list(self._seats)
        self.action_spaces = {a: spaces.Discrete(rules.encoding.actions) for a in self._seats}
        self.observation_spaces = {agent: _observation_space(rules) for agent in self._seats}
        self._rng: Random | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start an episode. `options` is PettingZoo's argument, and has no effect."""
        if seed is not None or self._rng is None:
            seed = Random().getrandbits(64) if seed is None else index(seed)
            self._rng = Random(seed)
            self._bots = {
                seat: build(seed=self._rng.getrandbits(32))
                for seat, build in self._opponents.items()
            }
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._steps = 0
        self._start(self._rng.getrandbits(64) if seed is None else seed)
        # Bots can knock an agent out before any agent has acted, which PettingZoo does not allow.
        while self._finished_agents():
            self._start(self._rng.getrandbits(64))
        self._show()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._check_reset()
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> Any:
        self._check_reset()
        return super().last(observe)

    def observe(self, agent: str) -> Observation:
        self._check_reset()
        encoding, seat = self._rules.encoding, self._seats[agent]
        if seat == self._asked:
            view, pending, legal = self._view, self._pending, self._legal
        else:
            view, pending, legal = self._match.view(seat), [], []
        return {
            "observation": observation(encoding, view, pending),
            "action_mask": action_mask(encoding, legal),
        }

    def step(self, action: Any) -> None:
        self._check_reset()
        if not self.agents:
            raise OutOfTurn("core.game-over")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        encoding, view, pending = self._rules.encoding, self._view, self._pending
        pending.append(check_action(action, self._legal))
        self._steps += 1
        self._cumulative_rewards[agent] = 0.0
        if encoding.complete(view, pending):
            self._answer(view.seat, encoding.move(view, pending))
            self._play_on()
        else:
            self._legal = encoding.legal(view, pending)
        self._retire()
        self._show()

    def record(self) -> Record:
        """The episode so far, with every secret."""
        self._check_reset()
        return self._match.record()

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        self._check_reset()
        if self.render_mode is None:
            raise BluffhouseError("interop.no-render-mode", modes=RENDER_MODES)
        text = "\n".join(self._rules.adapter.view_lines(self._match.view()))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _check_reset(self) -> None:
        if self._rng is None:
            raise BluffhouseError("interop.not-reset")

    def _start(self, seed: int) -> None:
        rules = self._rules
        self._match = Match(rules.game.name, rules.players, rules.options, seed)
        self._declined = []
        self._play_on()

    def _answer(self, seat: int, move: Move | None) -> None:
        if move is None and seat in self._match.state.may_interrupt:
            self._declined.append(seat)
        else:
            self._match.play(seat, move)
            self._declined = []

    def _play_on(self) -> None:
        """Let the bots play until an agent is asked or the game is over."""
        match = self._match
        self._asked = None
        self._pending = []
        while not match.finished:
            seat = self._rules.next_actor(match.state, self._declined)
            view = match.view(seat)
            if seat not in self._bots:
                self._asked, self._view = seat, view
                self._legal = self._rules.encoding.legal(view)
                self.agent_selection = f"player_{seat}"
                return
            self._answer(seat, self._bots[seat].choose(view))

    def _finished_agents(self) -> list[str]:
        if self._match.finished:
            return self.agents
        in_play = self._rules.game.in_play(self._match.state)
        return [agent for agent in self.agents if self._seats[agent] not in in_play]

    def _retire(self) -> None:
        """Pay and terminate the agents whose game is over, and truncate the rest at the limit."""
        finished = self._finished_agents()
        out_of_steps = self._steps >= self._rules.max_steps
        if not finished and not out_of_steps:
            return
        returns = self._rules.returns(self._match.state)
        for agent in self.agents:
            if agent in finished:
                self.terminations[agent] = True
                self.rewards[agent] = returns[self._seats[agent]]
            else:
                self.truncations[agent] = out_of_steps
        if out_of_steps:
            self._legal = []
        self._accumulate_rewards()
        self._deads_step_first()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()


def _observation_space(rules: Rules) -> spaces.Dict:
    high = rules.encoding.high.astype(np.float32)
    return spaces.Dict(
        {
            "observation": spaces.Box(0, high, dtype=np.float32),
            "action_mask": spaces.Box(0, 1, (rules.encoding.actions,), np.int8),
        }
    )


def _check_opponents(rules: Rules, opponents: Opponents) -> dict[int, BotFactory]:
    if not isinstance(opponents, Mapping):
        raise BluffhouseError("interop.opponents")
    for seat in opponents:
        rules.check_seat(seat)
    if len(opponents) == rules.players:
        raise BluffhouseError("interop.no-agent")
    return {seat: rules.bot_factory(opponents[seat]) for seat in sorted(opponents)}

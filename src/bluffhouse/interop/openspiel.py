"""Importing this module registers the games in OpenSpiel. See docs/bot-authors/interop.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from random import Random
from typing import Any

import numpy as np

from bluffhouse.core.bot import Bot
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.extras import require
from bluffhouse.core.records import Record
from bluffhouse.core.registry import GAMES, folder_name
from bluffhouse.core.registry import load_game as load_engine
from bluffhouse.interop.episode import Episode, Setup
from bluffhouse.interop.parameters import default_parameters, read_parameters, write_parameters
from bluffhouse.interop.resampling import resample
from bluffhouse.interop.rules import MAX_STEPS, Rules
from bluffhouse.locales import say

require("openspiel")

import pyspiel  # noqa: E402

__all__ = ["load_game", "make_bot"]

CHANCE = int(pyspiel.PlayerId.CHANCE)
TERMINAL = int(pyspiel.PlayerId.TERMINAL)


def load_game(
    game: str,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    max_steps: int = MAX_STEPS,
) -> "Game":
    """An OpenSpiel game, from options as the rest of Bluffhouse spells them."""
    parameters = write_parameters(Rules(game, players, options, max_steps))
    return CLASSES[game](parameters)


def make_bot(game: "Game", bot: str | Bot = "normal", seed: int | None = None) -> "Opponent":
    """A level, a `my_bot.py:MyBot` or any object with `choose(view)`, as an OpenSpiel bot."""
    return Opponent(game.setup.rules.bot_factory(bot)(seed=seed))


class Game(pyspiel.Game):  # type: ignore[misc]
    name: str  # Bluffhouse's own, set by each game's subclass

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        rules = read_parameters(load_engine(self.name), params or {})
        self.setup = Setup(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=rules.encoding.actions,
            max_chance_outcomes=len(self.setup.pieces),
            num_players=rules.players,
            min_utility=-1 / (rules.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=rules.max_steps,
        )
        super().__init__(_game_type(self.name), info, write_parameters(rules))

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_string, (str(self),)

    def new_initial_state(self) -> "State":
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.setup.rules.adapter.MOST_PIECES * self.setup.rules.max_steps

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "Observer | None":
        """One seat's observer or a spectator's. There is none for private information alone."""
        if isinstance(kind, dict):  # with no kind, OpenSpiel's C++ passes the parameters first
            kind, params = None, kind
        if params:
            raise BluffhouseError("interop.observer-parameters", given=excerpt(params))
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return None
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return Observer(self.setup.rules, private, kind.perfect_recall)


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.episode: Episode = game.setup.start

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (self.get_game(), self.episode.actions)

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __str__(self) -> str:
        """The steps so far with every secret, and what has happened since the last."""
        episode = self.episode
        declined = [f"{seat} decline" for seat in episode.declined]
        unfinished = map(partial(self._action_to_string, _actor(episode)), episode.pending)
        return "\n".join([*episode.spellings(), *declined, *unfinished])

    def current_player(self) -> int:
        return TERMINAL if self.episode.over else _actor(self.episode)

    def is_terminal(self) -> bool:
        return self.episode.over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.episode.chances()

    def returns(self) -> list[float]:
        episode, rules = self.episode, self.episode.setup.rules
        return rules.returns(episode.state) if episode.over else [0.0] * rules.players

    def record(self) -> Record:
        """The game so far, with every secret. An unfinished move or deal is left out."""
        return self.episode.record()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """A state that `player` cannot tell from this one, its secrets drawn afresh."""
        other = State(self.get_game())
        resample(self.episode, player, Random(sampler()), other._play)
        return other

    def _play(self, actions: Iterable[int]) -> Episode:
        for action in actions:
            self.apply_action(action)
        return self.episode

    def _legal_actions(self, player: int) -> Sequence[int]:
        return self.episode.legal

    def _apply_action(self, action: int) -> None:
        self.episode = self.episode.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        setup = self.episode.setup
        return setup.pieces[action] if player == CHANCE else setup.rules.encoding.name(action)


class Observer:
    """With perfect recall it gives a string alone, since a game's length has no useful bound."""

    def __init__(self, rules: Rules, private: bool, perfect_recall: bool) -> None:
        self._rules = rules
        self._private = private
        self.tensor = None if perfect_recall else np.zeros(rules.encoding.high.shape, np.float32)
        self.dict = {} if perfect_recall else {"observation": self.tensor}

    def set_from(self, state: State, player: int) -> None:
        if self.tensor is not None:
            episode, seat = state.episode, player if self._private else None
            view, pending = episode.view(seat), episode.pending_for(seat)
            self.tensor[:] = self._rules.encoding.observe(view, pending)

    def string_from(self, state: State, player: int) -> str:
        episode, seat = state.episode, player if self._private else None
        if self.tensor is None:
            lines = episode.information_state(seat)
        else:
            lines = self._rules.adapter.view_lines(episode.view(seat))
        unfinished = map(self._rules.encoding.name, episode.pending_for(seat))
        return "\n".join(["spectator" if seat is None else f"seat {seat}", *lines, *unfinished])


class Opponent(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, bot: Bot) -> None:
        super().__init__()
        self._bot = bot
        self._spelling: tuple[int, ...] = ()

    def restart_at(self, state: State) -> None:
        """A view carries its history, so there is nothing to forget."""

    def step(self, state: State) -> int:
        episode, rules = state.episode, state.episode.setup.rules
        if episode.over or episode.seat is None:
            return int(pyspiel.INVALID_ACTION)
        done = len(episode.pending)
        if not done:
            view = episode.view(episode.seat, history=True)
            move = self._bot.choose(view)
            if isinstance(move, str):
                move = rules.game.read_move(move)
            if move is not None or episode.seat in view.to_move:
                rules.game.apply(episode.state, episode.seat, move)  # names what is wrong with it
            self._spelling = rules.encoding.spell(view, move)
        elif self._spelling[:-1][:done] != episode.pending:
            return episode.legal[0]  # somebody else began this move
        return self._spelling[done]


def _actor(episode: Episode) -> int:
    return CHANCE if episode.seat is None else episode.seat


def _replay(game: Game, actions: Sequence[int]) -> State:
    state = State(game)
    state._play(actions)
    return state


def _from_string(text: str) -> Any:
    return pyspiel.load_game(text)  # unpickling imports this module, which registers the games


@cache
def _game_type(name: str) -> Any:
    engine = load_engine(name)
    return pyspiel.GameType(
        short_name=f"bluffhouse_{folder_name(name)}",
        long_name=f"Bluffhouse {say(f'{name}.title')}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=engine.players[-1],
        min_num_players=engine.players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=default_parameters(engine),
    )


# OpenSpiel lets go of what is registered after Python has shut down. Freeing a function then
# aborts the process, but a class refers to itself and so is never freed.
CLASSES: dict[str, type[Game]] = {name: type("Game", (Game,), {"name": name}) for name in GAMES}
for _name, _class in CLASSES.items():
    pyspiel.register_game(_game_type(_name), _class)

"""Fixed opponents for a learner whose only aim is to beat them."""

from typing import Any

import numpy as np

from bluffhouse.bots import Bot
from bluffhouse.core.messages import History
from bluffhouse.games.dice.bots.expert_network import ExpertNetworks
from bluffhouse.games.dice.training.kernels import play_actions
from bluffhouse.games.dice.training.tables import Numbers, Rival, Tables
from bluffhouse.games.liars_dice import GAME
from bluffhouse.games.liars_dice import encoding as e
from bluffhouse.games.liars_dice.moves import FACES
from bluffhouse.games.liars_dice.state import State


def network_rival(brain: ExpertNetworks) -> Rival:
    """A policy network, playing as the expert plays it."""
    return lambda tables, which: tables.decide(which, brain.policy, polished=True)


def bot_rival(bot: Bot) -> Rival:
    """Any bot that needs no history from earlier rounds. It is asked through the engine's view."""
    options = GAME.initial(2, {option.name: option.default for option in GAME.schema(2)}).options

    def choose(game: Any) -> int:
        turn = int(game["turn"])
        state = State(
            options,
            scores=(scores := tuple(game["dice"][:2].tolist())),
            bidding=options.bidding(scores),
            cups=tuple(tuple(np.repeat(FACES, cup).tolist()) for cup in game["cups"][:2]),
            shown=((), ()),
            round=1,
            on_turn=turn,
            bids=tuple(
                (seat, e.ALL_BIDS[bid]) for bid, seat in game["bids"][: game["made"]].tolist()
            ),
            to_move=(turn,),
        )
        view = GAME.view(state, turn, History())
        return e.ENCODING.spell(view, bot.choose(view))[0]

    def play(tables: Tables, which: Numbers) -> None:
        actions = np.array([choose(game) for game in tables.games[which]], np.int64)
        play_actions(tables.games, tables.playing, which, actions)

    return play

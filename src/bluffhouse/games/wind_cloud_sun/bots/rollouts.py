"""Playing a sampled position to the end of its round."""

from random import Random

from bluffhouse.games.wind_cloud_sun.bots import weather
from bluffhouse.games.wind_cloud_sun.bots.normal import best_move
from bluffhouse.games.wind_cloud_sun.engine.choices import weathers
from bluffhouse.games.wind_cloud_sun.engine.components import NPC
from bluffhouse.games.wind_cloud_sun.engine.dealing import npc_cards, take_outcome
from bluffhouse.games.wind_cloud_sun.engine.goods import Events
from bluffhouse.games.wind_cloud_sun.engine.moves import NpcWeather
from bluffhouse.games.wind_cloud_sun.engine.rules import take_move
from bluffhouse.games.wind_cloud_sun.engine.state import State


def play_out(state: State, rng: Random) -> None:
    """Let `normal` play every seat until the round is over. The state changes in place."""
    events: Events = []
    while state.phase not in ("markets", "over"):
        if state.phase == "npc":
            undealt = npc_cards(state.round, state.seats[NPC].last_weather)
            take_outcome(state, NpcWeather(tuple(rng.sample(undealt, 3))), events)
        elif state.acting is None:
            seat = state.to_move[0]
            take_move(state, seat, weather.choose(state, seat, rng), events)
        else:
            move = best_move(state, state.acting, state.choices, rng)
            take_move(state, state.to_move[0], move, events)


def choose_for_rivals(state: State, seat: int, luck: float) -> None:
    """Give the other players weather as `normal` mixes it, whether they have chosen or not.

    One number from 0 to 1 settles them all, so evenly spaced numbers cover the ways evenly.
    """
    for rival in range(state.players):
        if rival != seat:
            layouts = weathers(state.seats[rival].last_weather)
            for layout, chance in zip(layouts, weather.chances(state, rival), strict=True):
                state.seats[rival].weather = layout.cards
                if luck < chance:
                    break
                luck -= chance
            luck /= chance
    state.to_move = (seat,)

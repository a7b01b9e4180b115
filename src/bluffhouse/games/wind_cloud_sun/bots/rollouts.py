"""Playing a sampled position to the end of its round."""

from itertools import product
from math import prod
from random import Random

from bluffhouse.games.wind_cloud_sun.bots import weather
from bluffhouse.games.wind_cloud_sun.bots.evaluation import special_premiums
from bluffhouse.games.wind_cloud_sun.bots.normal import best_move
from bluffhouse.games.wind_cloud_sun.engine.choices import weathers
from bluffhouse.games.wind_cloud_sun.engine.components import NPC
from bluffhouse.games.wind_cloud_sun.engine.dealing import npc_cards, take_outcome
from bluffhouse.games.wind_cloud_sun.engine.goods import Events
from bluffhouse.games.wind_cloud_sun.engine.moves import Draw, Move, NpcWeather
from bluffhouse.games.wind_cloud_sun.engine.rules import take_move
from bluffhouse.games.wind_cloud_sun.engine.state import State
from bluffhouse.games.wind_cloud_sun.engine.view import View

RivalWeather = dict[int, tuple[str, ...]]  # by seat

CHOSEN_PREMIUM = 0.6  # a card that another farmer stashed gets this share of the best premium


def play_out(state: State, searcher: int, rng: Random) -> None:
    """Let `normal` play every seat until the round is over. The state changes in place."""
    events: Events = []
    while state.phase not in ("markets", "over"):
        if state.phase == "npc":
            undealt = npc_cards(state.round, state.seats[NPC].last_weather)
            take_outcome(state, NpcWeather(tuple(rng.sample(undealt, 3))), events)
        elif state.acting is None:
            seat = state.to_move[0]
            take_move(state, seat, weather.choose(state, seat, rng), events)
        elif state.phase == "harvest" and state.acting == searcher:
            take_move(state, searcher, _remembered_draw(state), events)
        else:
            move = best_move(state, state.acting, state.choices, rng)
            take_move(state, state.to_move[0], move, events)


def _remembered_draw(state: State) -> Move:
    """The farmer harvests first, so the top of the deck is still as it put it back."""
    premiums = special_premiums(state.options)

    def premium(move: Move) -> float:
        assert isinstance(move, Draw)
        if move.place is None:
            return premiums[state.deck[0]]
        card = state.stash[move.place]
        if card.by == state.farmer:
            return premiums[card.special]
        return 0 if card.by is None else CHOSEN_PREMIUM * max(premiums.values())

    return max(state.choices, key=premium)


def rival_weathers(view: View, seat: int, samples: int) -> list[tuple[RivalWeather, float]]:
    """About this many guesses at the other players' weather, with weights that add up to 1.

    Every combination is there, as often as `normal` would play it but at least once.
    """
    mixes = [
        [
            ((rival, layout.cards), chance)
            for layout, chance in zip(
                weathers(view.seats[rival].last_weather), weather.chances(view, rival), strict=True
            )
        ]
        for rival in range(view.players)
        if rival != seat
    ]
    guesses = []
    for combination in product(*mixes):
        chance = prod([chance for _, chance in combination])
        count = max(1, round(samples * chance))
        guesses += [(dict([played for played, _ in combination]), chance / count)] * count
    return guesses

"""Wind Cloud Sun's implementation of the `Game` protocol."""

from collections.abc import Mapping, Sequence
from typing import Any

from bluffhouse.core.messages import Event, History
from bluffhouse.games.wind_cloud_sun.engine import dealing, parsing, presenting, rules
from bluffhouse.games.wind_cloud_sun.engine.goods import EVENT
from bluffhouse.games.wind_cloud_sun.engine.options import PRESETS, Options, schema
from bluffhouse.games.wind_cloud_sun.engine.sampling import sample
from bluffhouse.games.wind_cloud_sun.engine.state import State
from bluffhouse.games.wind_cloud_sun.engine.view import View, view

PAUSES = {EVENT + "duel-won": 0.3, EVENT + "duel-tied": 0.3}  # for each of the six duels


class WindCloudSun:
    name = "wind-cloud-sun"
    players = range(3, 5)
    default_players = 4
    presets = PRESETS

    schema = staticmethod(schema)
    deal = staticmethod(dealing.deal)
    read_outcome = staticmethod(parsing.read_outcome)
    apply_outcome = staticmethod(dealing.apply_outcome)
    read_move = staticmethod(parsing.read_move)
    legal = staticmethod(rules.legal)
    apply = staticmethod(rules.apply)
    view = staticmethod(view)
    present = staticmethod(presenting.present)
    present_own = staticmethod(presenting.present_own)
    describe = staticmethod(presenting.describe)
    sample = staticmethod(sample)

    def initial(self, players: int, options: Mapping[str, Any]) -> State:
        return rules.initial(players, Options.of(options))

    def in_play(self, state: State) -> tuple[int, ...]:
        return tuple(range(state.players))

    def open_view(self, state: State) -> View:
        return view(state, None, History(), all_open=True)

    def pause(self, events: Sequence[Event]) -> float:
        return sum(PAUSES.get(event.key, 0.0) for event in events)

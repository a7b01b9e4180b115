"""Liar's Dice as the rest of Bluffhouse meets it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from bluffhouse.core.messages import Event, History, Message
from bluffhouse.core.options import Option
from bluffhouse.games.liars_dice import reading, rules
from bluffhouse.games.liars_dice.moves import Bid, Move, Reveal
from bluffhouse.games.liars_dice.options import SCHEMA, Options
from bluffhouse.games.liars_dice.state import State, still_in
from bluffhouse.games.liars_dice.view import View, sample, view

PAUSES = {
    "liars-dice.event.challenge": 5.5,
    "liars-dice.event.calza": 5.5,
    "liars-dice.event.reveal": 1.0,
    "liars-dice.event.reveal-all": 1.0,
}


class LiarsDice:
    name = "liars-dice"
    players = range(2, 7)
    default_players = 4

    deal = staticmethod(rules.deal)
    read_outcome = staticmethod(reading.read_outcome)
    apply_outcome = staticmethod(rules.apply_outcome)
    read_move = staticmethod(reading.read_move)
    legal = staticmethod(rules.legal)
    apply = staticmethod(rules.apply)
    view = staticmethod(view)
    sample = staticmethod(sample)

    def schema(self, players: int) -> tuple[Option, ...]:
        return SCHEMA

    def initial(self, players: int, options: Mapping[str, Any]) -> State:
        return rules.initial(players, Options(**options))

    def in_play(self, state: State) -> tuple[int, ...]:
        return still_in(state.scores)

    def open_view(self, state: State) -> View:
        return replace(view(state, None, History()), cups=state.cups)

    def present(self, view: View) -> dict[str, Any]:
        shown = asdict(view)
        del shown["legal"], shown["history"]
        shown["extra_seats"] = ()
        return shown

    def describe(self, move: Move) -> Message:
        if isinstance(move, Bid):
            return Message("liars-dice.move.bid", asdict(move))
        if isinstance(move, Reveal):
            return Message("liars-dice.move.reveal", asdict(move))
        return Message(f"liars-dice.move.{move}")

    def pause(self, events: Sequence[Event]) -> float:
        return sum(PAUSES.get(event.key, 0.0) for event in events)

"""Liar's Dice as the rest of Bluffhouse meets it."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import asdict, replace

from bluffhouse.core.messages import Event, History, Message
from bluffhouse.core.options import Option
from bluffhouse.games.liars_dice import parsing, rules
from bluffhouse.games.liars_dice.moves import STAR, Bid, Move, Reveal
from bluffhouse.games.liars_dice.options import SCHEMA, Options
from bluffhouse.games.liars_dice.state import State, still_in
from bluffhouse.games.liars_dice.track import track
from bluffhouse.games.liars_dice.view import View, sample, view

PAUSES = {
    "liars-dice.event.bid": 0.5,
    "liars-dice.event.challenge": 7.0,  # as long as the page shows the open cups
    "liars-dice.event.calza": 7.0,
    "liars-dice.event.reveal": 1.0,
    "liars-dice.event.reveal-all": 1.0,
}


@cache
def _spaces(dice: int) -> Raw:
    """The board's spaces in order: `3` holds the bids 3x1 to 3x5, and `2*` holds 2x*."""
    names = (f"{bid.count}{'*' if bid.face == STAR else ''}" for bid in track(dice))
    return Raw(encode([*dict.fromkeys(names)]))


@lru_cache(maxsize=2048)
def _encoded(value: object) -> Raw:
    """For what goes to every seat after every move, and seldom changes."""
    return Raw(encode(value))


class LiarsDice:
    name = "liars-dice"
    players = range(2, 7)
    default_players = 4
    presets: Mapping[str, Mapping[str, Any]] = {"classic": {}}

    deal = staticmethod(rules.deal)
    read_outcome = staticmethod(parsing.read_outcome)
    apply_outcome = staticmethod(rules.apply_outcome)
    read_move = staticmethod(parsing.read_move)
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
        shown["track"] = _spaces(sum(view.scores))
        shown["options"], shown["showdown"] = _encoded(view.options), _encoded(view.showdown)
        return shown

    def describe(self, move: Move) -> Message:
        if isinstance(move, Bid):
            return Message("liars-dice.move.bid", asdict(move))
        if isinstance(move, Reveal):
            return Message("liars-dice.move.reveal", asdict(move))
        return Message(f"liars-dice.move.{move}")

    def pause(self, events: Sequence[Event]) -> float:
        return sum(PAUSES.get(event.key, 0.0) for event in events)

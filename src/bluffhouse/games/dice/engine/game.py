"""A dice game as the rest of Bluffhouse meets it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.messages import Event, History, Message
from bluffhouse.core.options import Option, check_options
from bluffhouse.core.registry import GAMES, load_game, load_spec
from bluffhouse.games.dice.engine import steps as engine
from bluffhouse.games.dice.engine.parsing import read_move, read_outcome
from bluffhouse.games.dice.engine.presenting import present, present_own
from bluffhouse.games.dice.engine.state import State, still_in
from bluffhouse.games.dice.engine.view import View, sample, view
from bluffhouse.games.dice.rules.moves import Bid, Move, Outcome, Reveal
from bluffhouse.games.dice.rules.rule_set import RuleSet

# Seconds, by the last word of an event's key. A showdown lasts while the page shows the cups.
PAUSES = {
    "bid": 0.5,
    "reveal": 1.0,
    "reveal-all": 1.0,
    "straight": 1.5,
    "palifico": 1.5,
    "cup": 0.5,
    "double": 2.0,
    "redouble": 2.0,
    **dict.fromkeys(("found-fewer", "found-exact", "found-more"), 7.0),
}


class DiceGame:
    default_players = 4

    deal = staticmethod(engine.deal)
    apply_outcome = staticmethod(engine.apply_outcome)
    legal = staticmethod(engine.legal)
    apply = staticmethod(engine.apply)
    view = staticmethod(view)
    present = staticmethod(present)
    present_own = staticmethod(present_own)
    sample = staticmethod(sample)

    def __init__(self, rule_set: type[RuleSet]) -> None:
        self.rule_set = rule_set
        self._schemas = {players: rule_set.schema(players) for players in rule_set.PLAYERS}
        self.name, self.players, self.presets = rule_set.GAME, rule_set.PLAYERS, rule_set.PRESETS

    def schema(self, players: int) -> tuple[Option, ...]:
        return self._schemas[players]

    def rules(self, options: Mapping[str, Any]) -> RuleSet:
        """The rule set for every option, each already checked."""
        if "hands" in options:
            options = {**options, "hands": tuple(options["hands"])}
        return _interned(self.rule_set(**options))

    def initial(self, players: int, options: Mapping[str, Any]) -> State:
        return engine.initial(players, self.rules(options))

    def read_move(self, text: str) -> Move:
        return read_move(self.rule_set, text)

    def read_outcome(self, text: str) -> Outcome:
        return read_outcome(self.rule_set, text)

    def in_play(self, state: State) -> tuple[int, ...]:
        return still_in(state.scores)

    def open_view(self, state: State) -> View:
        return replace(view(state, None, History()), cups=state.cups)

    def describe(self, move: Move) -> Message:
        if isinstance(move, Bid):
            return Message(f"{self.name}.move.bid", self.rule_set.bid_args(move))
        if isinstance(move, Reveal):
            return Message(f"{self.name}.move.reveal", asdict(move))
        return Message(f"{self.name}.move.{move}")

    def pause(self, events: Sequence[Event]) -> float:
        return sum(PAUSES.get(event.key.rpartition(".")[2], 0.0) for event in events)


def dice_game(name: str) -> DiceGame:
    found = load_game(name)
    if not isinstance(found, DiceGame):
        games = [other for other in GAMES if load_spec(other).family == "dice"]
        raise BluffhouseError("solver.not-dice", game=name, games=games)
    return found


def rule_set(game: str, options: Mapping[str, Any] | None = None, players: int = 2) -> RuleSet:
    """A dice game's rule set, given any of its options."""
    found = dice_game(game)
    return found.rules(check_options(found.schema(players), options))


@lru_cache(maxsize=1024)
def _interned(rules: RuleSet) -> RuleSet:
    """The first of equal rule sets. Caches find it by identity, without comparing options."""
    return rules

"""A bot that plays the strategy that `solve --save` wrote."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from bluffhouse.core.bot import BotFactory, Levels
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.games.dice.duel.solved import duel_position, table_name
from bluffhouse.games.dice.duel.solver.positions import read_position
from bluffhouse.games.dice.engine.game import dice_game, rule_set
from bluffhouse.games.dice.engine.unseen import moves_of
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Move


class Saved(Struct):
    game: str
    position: str
    options: dict[str, Any]
    strategy: dict[str, dict[str, dict[str, Annotated[float, Meta(gt=0, le=1)]]]]


def saved_bot(data: Mapping[str, Any], levels: Levels) -> BotFactory:
    saved = msgspec.convert(data, Saved)
    bot = partial(SavedBot, saved, levels["expert"])
    bot()  # checks the position and the options
    return bot


class SavedBot:
    """The file covers one position. The expert plays the others."""

    def __init__(self, saved: Saved, other: Callable[..., Any], seed: int | None = None) -> None:
        self._saved, self._other, self._rng = saved, other(seed=seed), Random(seed)
        self._position = read_position(saved.position)
        self._rules = rule_set(saved.game, saved.options)

    def choose(self, view: View) -> Move | None:
        chances = self.strategy(view)
        return self._rng.choices([*chances], [*chances.values()])[0]

    def strategy(self, view: View) -> Mapping[Move | None, float]:
        rules, position = view.options, self._position
        if view.bidding.players != 2 or not view.legal or duel_position(view) != position:
            other: Mapping[Move | None, float] = self._other.strategy(view)
            return other
        if rules != self._rules and table_name(rules, position) != table_name(
            self._rules, position
        ):
            raise BluffhouseError("lab.bot.other-rules", position=self._saved.position)
        line = " ".join(str(move).removeprefix("bid ") for _, move in moves_of(view))
        if not (listed := self._saved.strategy.get(line, {}).get(rules.spell(view.cup))):
            return {rules.calls_at(view.stake)[0]: 1.0}
        read, total = dice_game(rules.GAME).read_move, sum(listed.values())
        return {read(move): chance / total for move, chance in listed.items()}

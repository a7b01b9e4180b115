"""A fixed opponent for a learner whose only aim is to beat it."""

from functools import lru_cache
from typing import Any

import numpy as np
from msgspec.structs import replace

from bluffhouse.core.messages import History
from bluffhouse.games.dice.bots.expert.situation import suit_order
from bluffhouse.games.dice.bots.expert.table_features import PER_COUNT
from bluffhouse.games.dice.compiled.records import CALLS
from bluffhouse.games.dice.engine import steps as engine
from bluffhouse.games.dice.engine.view import View, view
from bluffhouse.games.dice.rules.moves import FACES, Bid, Dice, Move
from bluffhouse.games.dice.rules.probability import cups
from bluffhouse.games.dice.rules.rule_set import RuleSet
from bluffhouse.games.dice.training.tables import Numbers

SEAT = 1
REMEMBERED = 50_000  # public positions


class BotRival:
    """A bot in duels whose only moves are bids and challenges. It is shown no earlier round."""

    def __init__(self, bot: Any, rules: RuleSet, seed: int) -> None:
        self.bot, self.rules, self.rng = bot, rules, np.random.default_rng(seed)
        self.queries = 0
        self._rows = {
            bytes(map(cup.count, FACES)): (row, cup)
            for size in range(1, rules.dice + 1)
            for row, cup in enumerate(cups(size))
        }
        self._plan = lru_cache(maxsize=REMEMBERED)(self._ask_for_every_cup)

    def __call__(self, games: Any) -> Numbers:
        self.queries += len(games)
        scores, made = map(tuple, games["scores"][:, :2].tolist()), games["made"].tolist()
        held, draws = games["cups"][:, SEAT], self.rng.random(len(games)).tolist()
        actions = []
        for pair, count, bids, faces, draw in zip(
            scores, made, games["bids"], held, draws, strict=True
        ):
            (row, cup), line = self._rows[faces.tobytes()], bids[:count].tobytes()
            if hasattr(self.bot, "strategies"):
                choices, bounds = self._plan(pair, line)
                actions.append(choices[bounds[row].searchsorted(draw, "right")])
            else:
                actions.append(self._action(self.bot.choose(self._view(pair, line, cup))))
        return np.array(actions, np.int64)

    def _ask_for_every_cup(self, scores: tuple[int, ...], line: bytes) -> tuple[list[int], Any]:
        possible = cups(self.rules.cup_size(scores[SEAT]))
        moves, chances = self.bot.strategies(self._view(scores, line, possible[0]), possible)
        made = np.flatnonzero(chances.any(axis=0))
        bounds = chances[:, made].cumsum(axis=1)[:, :-1].astype(np.float32)
        return [self._action(moves[move]) for move in made], bounds

    def _view(self, scores: tuple[int, ...], line: bytes, cup: Dice) -> View:
        rules, records = self.rules, zip(line[::3], line[1::3], line[2::3], strict=True)
        state = replace(
            engine.initial(2, rules),
            scores=scores,
            bidding=rules.bidding(scores),
            cups=((), cup),
            round=1,
            on_turn=SEAT,
            bids=tuple(
                (seat, rules.bid(count, rules.SUITS[suit])) for count, suit, seat in records
            ),
            to_move=(SEAT,),
        )
        return view(state, SEAT, History())

    def _action(self, move: Move) -> int:
        if isinstance(move, Bid):
            return PER_COUNT * move.count + suit_order(type(self.rules)).index(move.suit)
        return CALLS.index(move)

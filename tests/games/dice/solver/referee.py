"""Exact best responses, worked out on the game's own engine and sharing no code with the solver."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
from msgspec.structs import replace

from bluffhouse.core.messages import History
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.liars_dice import GAME
from bluffhouse.games.liars_dice.moves import CHALLENGE, FACES


def rolls(dice):
    counts = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=dice))
    return list(counts), np.array(list(counts.values())) / 6**dice


def best_response(position, options, me, policy, following):
    """What seat `me` can make of a round that seat 0 opens, with `policy` in the other seat.

    `policy(view)` gives each move's chance, and `following(position, whether I open)` gives what a
    later position is worth to me.
    """
    game = Playthrough("liars-dice", 2, options)
    start = replace(game.state, scores=position, round=1, to_move=(0,))
    (my_cups, my_chances), (their_cups, their_chances) = (
        rolls(position[me]),
        rolls(position[1 - me]),
    )

    def dealt(state, mine, theirs):
        return replace(state, cups=(theirs, mine) if me else (mine, theirs))

    def worth(state):
        after, _ = GAME.apply(state, state.on_turn, CHALLENGE)
        if after.winner is not None:
            return 1 if after.winner == me else -1
        opener = after.on_turn
        return following((after.scores[opener], after.scores[1 - opener]), opener == me)

    @cache
    def showdown(seat, bid):
        state = replace(start, bids=((seat, bid),), on_turn=1 - seat, to_move=(1 - seat,))
        return np.array([[worth(dealt(state, a, b)) for b in their_cups] for a in my_cups])

    def after(state, move, reach):
        if move == CHALLENGE:
            return showdown(*state.bids[-1]) @ reach
        return walk(GAME.apply(state, state.on_turn, move)[0], reach)

    def walk(state, reach):
        if state.on_turn == me:
            return np.maximum.reduce([after(state, move, reach) for move in GAME.legal(state, me)])
        flows = {}
        for cup in reach.nonzero()[0]:
            view = GAME.view(dealt(state, (), their_cups[cup]), 1 - me, History())
            chances = policy(view)
            assert abs(sum(chances.values()) - 1) < 1e-5
            for move, chance in chances.items():
                flows.setdefault(move, np.zeros(len(reach)))[cup] = reach[cup] * chance
        return sum(after(state, move, flow) for move, flow in flows.items())

    return my_chances @ walk(start, their_chances)

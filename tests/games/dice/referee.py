"""Exact best responses, worked out on the engine with no code of the solver's or `exploit`'s."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
from msgspec.structs import replace

from bluffhouse.core.messages import History
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.dice.rules.moves import DOUBLE, FACES, REDOUBLE, Bid


def rolls(dice):
    counts = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=dice))
    return list(counts), np.array(list(counts.values())) / 6**dice


def best_response(name, options, position, me, policy, following):
    """What seat `me` can make of a round that seat 0 opens, with `policy` in the other seat.

    `policy(view)` gives each move's chance, and `following(position, whether I open)` gives what a
    later position is worth to me.
    """
    table = Playthrough(name, 2, options)
    game, rules = table.game, table.state.options
    start = replace(
        table.state, scores=position, bidding=rules.bidding(position), round=1, to_move=(0,)
    )
    my_cups, my_chances = rolls(rules.cup_size(position[me]))
    their_cups, their_chances = rolls(rules.cup_size(position[1 - me]))

    def dealt(state, mine, theirs):
        return replace(state, cups=(theirs, mine) if me else (mine, theirs))

    def worth(state, call):
        after, _ = game.apply(state, state.on_turn, call)
        if after.winner is not None:
            return 1 if after.winner == me else -1
        opener = after.on_turn
        return following((after.scores[opener], after.scores[1 - opener]), opener == me)

    @cache
    def showdown(state, call):
        return np.array([[worth(dealt(state, a, b), call) for b in their_cups] for a in my_cups])

    def after(state, move, reach):
        if isinstance(move, Bid) or move in (DOUBLE, REDOUBLE):
            return walk(game.apply(state, state.on_turn, move)[0], reach)
        return showdown(replace(state, bids=state.bids[-1:]), move) @ reach

    def walk(state, reach):
        if state.on_turn == me:
            return np.maximum.reduce([after(state, move, reach) for move in game.legal(state, me)])
        flows = {}
        for cup in reach.nonzero()[0]:
            view = game.view(dealt(state, (), their_cups[cup]), 1 - me, History())
            chances = policy(view)
            assert abs(sum(chances.values()) - 1) < 1e-5
            for move, chance in chances.items():
                flows.setdefault(move, np.zeros(len(reach)))[cup] = reach[cup] * chance
        return sum(after(state, move, flow) for move, flow in flows.items())

    return my_chances @ walk(start, their_chances)


def whole_game(name, options, policy):
    """A function from a position, and whether I open it, to what a best response makes of it."""

    @cache
    def value(position, i_open):
        return best_response(name, options, position, int(not i_open), policy, value)

    return value

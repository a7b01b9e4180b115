"""What a dice move cost: exactly in a solved endgame, and by the best bot's estimate elsewhere."""

from bluffhouse.core.coaching import Judgement
from bluffhouse.games.dice.bots.scripted.normal import BLUFF_BUDGET
from bluffhouse.games.dice.bots.scripted.payoffs import Payoffs
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Move

# A move that the expert makes this often is part of sound play, whatever the estimate says.
SOUND = 0.05
EFFORT = 4


def by_expert(view: View, move: Move) -> Judgement | None:
    # Late, so that a server that only shows chances never loads NumPy.
    from bluffhouse.games.dice.bots.expert.bot import ExpertBot, move_values
    from bluffhouse.games.dice.duel import solved

    strategy = ExpertBot().strategy(view)
    if strategy.get(move, 0) >= SOUND:
        return None
    if exact := solved.win_chances(view):
        best = max(exact.values())
        # Of the moves that are as good as the best, name the one that the expert makes most.
        equals = [other for other, chance in exact.items() if chance > best - 0.005]
        better = max(equals, key=lambda other: (strategy.get(other, 0), exact[other]))
        return Judgement(better, exact[better] - exact[move], exact=True)
    # The expert's usual move, not the best-looking one, which would collect the noise.
    usual = max(strategy, key=strategy.__getitem__)
    values = move_values(view, effort=EFFORT, moves=[usual, move])
    return Judgement(usual, values[usual] - values[move])


def by_normal(view: View, move: Move) -> Judgement | None:
    """Takes each die or life on the table to be worth an equal share of the game."""
    judge = Payoffs(view)
    moves = [*judge.likely_moves()] if view.seat in view.to_move else [None, *view.legal]
    better = max(moves, key=judge.value)
    loss = judge.value(better) - judge.value(move)
    return Judgement(better, min(loss / sum(view.scores), 1)) if loss > BLUFF_BUDGET else None

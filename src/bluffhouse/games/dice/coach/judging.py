"""What a dice move cost: exactly in a solved endgame, and by the best bot's estimate elsewhere."""

from bluffhouse.core.coaching import Judgement
from bluffhouse.games.dice.bots.scripted.normal import BLUFF_BUDGET
from bluffhouse.games.dice.bots.scripted.payoffs import Payoffs
from bluffhouse.games.dice.coach.reasons import SOUND
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Move


def by_expert(view: View, move: Move) -> Judgement | None:
    # Late, so that a server that only shows chances never loads NumPy.
    from bluffhouse.games.dice.bots.expert.bot import ExpertBot
    from bluffhouse.games.dice.coach.analysis import Analysis

    # Nobody is blamed for playing as the expert does.
    if ExpertBot().strategy(view).get(move, 0) >= SOUND:
        return None
    analysis = Analysis(view)
    return Judgement(analysis.best, analysis.cost(move), exact=analysis.exact)


def by_normal(view: View, move: Move) -> Judgement | None:
    """Takes each die or life on the table to be worth an equal share of the game."""
    judge = Payoffs(view)
    moves = [*judge.likely_moves()] if view.seat in view.to_move else [None, *view.legal]
    better = max(moves, key=judge.value)
    loss = judge.value(better) - judge.value(move)
    return Judgement(better, min(loss / sum(view.scores), 1)) if loss > BLUFF_BUDGET else None

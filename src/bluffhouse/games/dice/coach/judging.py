"""What a dice move cost: exactly in a solved endgame, and by the expert's estimate elsewhere."""

from bluffhouse.coach.protocol import Judgement
from bluffhouse.core.messages import Message
from bluffhouse.games.liars_dice.moves import Move
from bluffhouse.games.liars_dice.view import View

NOTES = (Message("coach.dice.note-exact"), Message("coach.dice.note-bluff"))
# A move that the expert makes this often is part of sound play, whatever the estimate says.
SOUND = 0.05
EFFORT = 4


def judge(view: View, move: Move, least: float) -> Judgement | None:
    # Late, so that a server that only shows chances never loads NumPy.
    from bluffhouse.games.dice.bots import solved
    from bluffhouse.games.dice.bots.expert import ExpertBot, move_values

    strategy = ExpertBot().strategy(view)
    if strategy.get(move, 0) >= SOUND:
        return None
    if exact := solved.win_chances(view):
        best = max(exact.values())
        # Of the moves that are as good as the best, name the one that the expert makes most.
        equals = [other for other, chance in exact.items() if chance > best - 0.005]
        better = max(equals, key=lambda other: (strategy.get(other, 0), exact[other]))
        judgement = Judgement(better, exact[better] - exact[move], exact=True)
    else:
        # The expert's usual move, not the best-looking one, which would collect the noise.
        usual = max(strategy, key=strategy.__getitem__)
        values = move_values(view, effort=EFFORT, moves=[usual, move])
        judgement = Judgement(usual, values[usual] - values[move])
    return judgement if judgement.cost >= least else None

"""The coach for the dice games."""

from bluffhouse.coach.protocol import Judgement
from bluffhouse.core.messages import Message
from bluffhouse.games.dice.coach import judging, odds, words
from bluffhouse.games.dice.moves import Move
from bluffhouse.games.dice.view import View


class DiceCoach:
    facts = staticmethod(odds.facts)
    why = staticmethod(words.why)
    knew = staticmethod(words.knew)
    summarise = staticmethod(words.summarise)

    def __init__(self, expert: bool) -> None:
        self.expert = expert
        costs = "coach.dice.note-exact" if expert else "coach.dice.note-rough"
        self.NOTES = (Message(costs), Message("coach.dice.note-bluff"))

    def judge(self, view: View, move: Move, least: float) -> Judgement | None:
        judgement = (judging.by_expert if self.expert else judging.by_normal)(view, move)
        return judgement if judgement and judgement.cost >= least else None

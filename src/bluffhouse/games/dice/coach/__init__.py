"""The coach for the dice games."""

from bluffhouse.core.coaching import Judgement
from bluffhouse.core.messages import Message
from bluffhouse.games.dice.coach import judging, odds, words
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Move


class DiceCoach:
    facts = staticmethod(odds.facts)
    why = staticmethod(words.why)
    knew = staticmethod(words.knew)
    summarise = staticmethod(words.summarise)

    def __init__(self, game: str, expert: bool) -> None:
        self.game, self.expert = game, expert

    @property
    def NOTES(self) -> tuple[Message, ...]:
        from bluffhouse.games.dice.duel.solved import table_file  # late, as in `judging`

        costs = "exact" if table_file(self.game).exists() else "estimated"
        notes = costs if self.expert else "rough", "bluff"
        return tuple(Message(f"coach.dice.note-{note}") for note in notes)

    def judge(self, view: View, move: Move, least: float) -> Judgement | None:
        judgement = (judging.by_expert if self.expert else judging.by_normal)(view, move)
        return judgement if judgement and judgement.cost >= least else None

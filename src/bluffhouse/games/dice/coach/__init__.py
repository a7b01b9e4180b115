"""The coach for the dice games."""

from msgspec.structs import replace

from bluffhouse.core.coaching import Judgement
from bluffhouse.core.messages import Message
from bluffhouse.games.dice.coach import judging, odds, reasons, themes, words
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Move


class DiceCoach:
    facts = staticmethod(odds.facts)
    summarise = staticmethod(words.summarise)

    def __init__(self, game: str, expert: bool, special: str) -> None:
        self.game, self.expert, self.special = game, expert, special

    @property
    def NOTES(self) -> tuple[Message, ...]:
        from bluffhouse.games.dice.duel.solved import table_file  # late, as in `judging`

        costs = "exact" if table_file(self.game).exists() else "estimated"
        notes = costs if self.expert else "rough", "bluff"
        return tuple(Message(f"coach.dice.note-{note}") for note in notes)

    def why(self, view: View, move: Move | None) -> Message:
        return reasons.why(self._read(view), move)

    def knew(self, view: View, move: Move, better: Move | None) -> list[Message]:
        return words.knew(self._read(view), move, better)

    def _read(self, view: View) -> reasons.Reading:
        from bluffhouse.games.dice.coach.reading import ExpertReading  # late, as in `judging`

        return ExpertReading(view) if self.expert else reasons.Reading(view)

    def judge(self, view: View, move: Move, least: float) -> Judgement | None:
        judgement = (judging.by_expert if self.expert else judging.by_normal)(view, move)
        if not judgement or judgement.cost < least:
            return None
        kind, theme = themes.kind_of(view, move, judgement.better, self.special)
        return replace(judgement, kind=kind, theme=theme)

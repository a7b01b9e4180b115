"""The study board of one dice game. What needs NumPy is imported late, so that replays do not."""

from random import Random

from bluffhouse.core.study import Answer, Studied, StudyPosition
from bluffhouse.games.dice.coach import positions
from bluffhouse.games.dice.engine.view import View


class DiceStudy:
    position_of = staticmethod(positions.position_of)
    view_of = staticmethod(positions.view_of)

    def answer(self, view: View) -> Answer:
        from bluffhouse.games.dice.coach.analysis import Analysis

        return Analysis(view).answer()

    def board(self, position: StudyPosition) -> Studied:
        from bluffhouse.games.dice.coach.board import board

        return board(position)

    def deal(self, position: StudyPosition, rng: Random) -> list[str]:
        from bluffhouse.games.dice.coach.reading import ExpertReading

        view = positions.view_of(position | {"cup": position["cup"] or ""})
        ranges = ExpertReading(view).ranges
        cups = {seat: rng.choices(it.cups, it.chances.tolist())[0] for seat, it in ranges.items()}
        return positions.steps_to(view, cups, rng)

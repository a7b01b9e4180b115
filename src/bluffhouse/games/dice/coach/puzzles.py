"""A dice puzzle's answer: each move's winning chance, and the reason for the best."""

from bluffhouse.core.coaching import percent
from bluffhouse.core.messages import Message
from bluffhouse.games.dice.coach.analysis import Analysis
from bluffhouse.games.dice.coach.reading import ExpertReading
from bluffhouse.games.dice.coach.reasons import why
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Move


def chances(view: View) -> tuple[dict[Move | None, float], bool]:
    analysis = Analysis(view)
    return {move: analysis.wins(move) for move in analysis.ranked(analysis.moves)}, analysis.exact


def reasons(view: View, best: Move | None, exact: bool) -> list[Message]:
    """The hint's reason, and what the bidding says of the standing bid."""
    reading = ExpertReading(view)
    lines = [why(reading, best)]
    if view.bid and "read" not in lines[0].args:
        plain, read = (percent(odds.chance_true(view.bid)) for odds in (reading.sight, reading))
        args = {"bid": view.options.name(view.bid), "plain": plain, "read": read}
        key = "standing-plain" if plain == read else "standing" if exact else "standing-estimate"
        lines.append(Message(f"coach.dice.puzzle.{key}", args))
    return lines

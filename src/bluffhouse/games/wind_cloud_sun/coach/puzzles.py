"""A turning point as a puzzle."""

from statistics import fmean

from bluffhouse.core.messages import Message
from bluffhouse.games.wind_cloud_sun.coach.judging import batches
from bluffhouse.games.wind_cloud_sun.coach.reasons import why
from bluffhouse.games.wind_cloud_sun.engine.moves import Move
from bluffhouse.games.wind_cloud_sun.engine.view import View


def chances(view: View) -> tuple[dict[Move, float], bool]:
    values = batches(view, list(view.legal))
    return {move: fmean(batch[move] for batch in values) for move in view.legal}, False


def reasons(view: View, best: Move, exact: bool) -> list[Message]:
    return [why(view, best)]

"""The coach for Wind Cloud Sun."""

from bluffhouse.games.wind_cloud_sun.coach.judging import NOTES, judge
from bluffhouse.games.wind_cloud_sun.coach.reasons import why
from bluffhouse.games.wind_cloud_sun.coach.words import describe, facts, knew, summarise

__all__ = ["NOTES", "describe", "facts", "judge", "knew", "summarise", "why"]

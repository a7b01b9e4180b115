"""The coach for Wind Cloud Sun."""

from bluffhouse.games.wind_cloud_sun.coach.judging import NOTES, judge
from bluffhouse.games.wind_cloud_sun.coach.words import facts, knew, summarise, why

__all__ = ["NOTES", "facts", "judge", "knew", "summarise", "why"]

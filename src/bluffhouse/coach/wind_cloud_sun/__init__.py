"""The coach for Wind Cloud Sun."""

from bluffhouse.coach.wind_cloud_sun.judging import NOTES, judge
from bluffhouse.coach.wind_cloud_sun.words import facts, knew, summarise, why

__all__ = ["NOTES", "facts", "judge", "knew", "summarise", "why"]

"""Hints during a game, and a review after it."""

from bluffhouse.coach.hints import Hint, facts, hint
from bluffhouse.coach.reviews import review

__all__ = ["Hint", "facts", "hint", "review"]

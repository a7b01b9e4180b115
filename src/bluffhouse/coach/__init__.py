"""Hints during a game, and a review after it."""

from bluffhouse.coach.hints import Hint, analyse, facts, hint
from bluffhouse.coach.reviews import review

__all__ = ["Hint", "analyse", "facts", "hint", "review"]

"""Hints during a game, and a review after it. Each game's part is a package of its own here."""

from bluffhouse.coach.hints import Hint, facts, hint
from bluffhouse.coach.reviews import review

__all__ = ["Hint", "facts", "hint", "review"]

"""The coach for Liar's Dice."""

from bluffhouse.games.dice.coach.judging import NOTES, judge
from bluffhouse.games.dice.coach.odds import facts
from bluffhouse.games.dice.coach.words import knew, summarise, why

__all__ = ["NOTES", "facts", "judge", "knew", "summarise", "why"]

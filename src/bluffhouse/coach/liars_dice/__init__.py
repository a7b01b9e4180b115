"""The coach for Liar's Dice."""

from bluffhouse.coach.liars_dice.judging import NOTES, judge
from bluffhouse.coach.liars_dice.odds import facts
from bluffhouse.coach.liars_dice.words import knew, summarise, why

__all__ = ["NOTES", "facts", "judge", "knew", "summarise", "why"]

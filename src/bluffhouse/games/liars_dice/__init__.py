"""Liar's Dice, by Richard Borg."""

from bluffhouse.games.liars_dice.game import LiarsDice
from bluffhouse.games.liars_dice.moves import STAR, Bid, Calza, Challenge, Reveal

GAME = LiarsDice()

__all__ = ["STAR", "Bid", "Calza", "Challenge", "Reveal"]

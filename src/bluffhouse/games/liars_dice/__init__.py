"""Liar's Dice, by Richard Borg."""

from bluffhouse.games.dice.engine.game import DiceGame
from bluffhouse.games.liars_dice.moves import STAR, Bid, Calza, Challenge, Reveal
from bluffhouse.games.liars_dice.rules import Rules

GAME = DiceGame(Rules)

__all__ = ["STAR", "Bid", "Calza", "Challenge", "Reveal"]

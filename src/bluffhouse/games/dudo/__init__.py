"""Dudo, which is sold as Perudo."""

from bluffhouse.games.dice.game import DiceGame
from bluffhouse.games.dice.moves import Calza, Challenge, SpotOn
from bluffhouse.games.dudo.rules import Bid, Rules

GAME = DiceGame(Rules)

__all__ = ["Bid", "Calza", "Challenge", "SpotOn"]

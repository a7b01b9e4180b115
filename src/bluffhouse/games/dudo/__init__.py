"""Dudo, which is sold as Perudo."""

from bluffhouse.games.dice.engine.game import DiceGame
from bluffhouse.games.dice.rules.moves import Calza, Challenge, SpotOn
from bluffhouse.games.dudo.rules import Bid, Rules

GAME = DiceGame(Rules)

__all__ = ["Bid", "Calza", "Challenge", "SpotOn"]

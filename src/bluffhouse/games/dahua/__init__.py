"""Bar dice, as played in Taiwan, Hong Kong and mainland China."""

from bluffhouse.games.dahua.rules import Bid, Rules
from bluffhouse.games.dice.engine.game import DiceGame
from bluffhouse.games.dice.rules.moves import Accept, Challenge, Concede, Double, Redouble

GAME = DiceGame(Rules)

__all__ = ["Accept", "Bid", "Challenge", "Concede", "Double", "Redouble"]

"""The bots that play any dice game. An expert is added to them where one has been trained."""

from bluffhouse.bots import Levels
from bluffhouse.bots.random_bot import RandomBot
from bluffhouse.games.dice.bots.easy import EasyBot
from bluffhouse.games.dice.bots.normal import NormalBot
from bluffhouse.games.dice.bots.odds import OddsBot

LEVELS: Levels = {"random": RandomBot, "easy": EasyBot, "odds": OddsBot, "normal": NormalBot}

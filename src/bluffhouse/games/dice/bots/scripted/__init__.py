"""The bots that play any dice game. An expert is added to them where one has been trained."""

from bluffhouse.bots.random_bot import RandomBot
from bluffhouse.core.bot import Levels
from bluffhouse.games.dice.bots.scripted.easy import EasyBot
from bluffhouse.games.dice.bots.scripted.normal import NormalBot
from bluffhouse.games.dice.bots.scripted.odds import OddsBot

LEVELS: Levels = {"random": RandomBot, "easy": EasyBot, "odds": OddsBot, "normal": NormalBot}

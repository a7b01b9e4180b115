"""The bots for Wind Cloud Sun."""

from bluffhouse.bots.random_bot import RandomBot
from bluffhouse.core.bot import Levels
from bluffhouse.games.wind_cloud_sun.bots.easy import EasyBot
from bluffhouse.games.wind_cloud_sun.bots.expert import ExpertBot
from bluffhouse.games.wind_cloud_sun.bots.normal import NormalBot

LEVELS: Levels = {"random": RandomBot, "easy": EasyBot, "normal": NormalBot, "expert": ExpertBot}

"""The bots for Wind Cloud Sun."""

from bluffhouse.bots.random_bot import RandomBot
from bluffhouse.bots.wind_cloud_sun.easy import EasyBot
from bluffhouse.bots.wind_cloud_sun.expert import ExpertBot
from bluffhouse.bots.wind_cloud_sun.normal import NormalBot

LEVELS = {"random": RandomBot, "easy": EasyBot, "normal": NormalBot, "expert": ExpertBot}

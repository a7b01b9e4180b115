"""The bots for Liar's Dice."""

from bluffhouse.bots.liars_dice.easy import EasyBot
from bluffhouse.bots.liars_dice.expert import ExpertBot
from bluffhouse.bots.liars_dice.normal import NormalBot
from bluffhouse.bots.liars_dice.odds import OddsBot
from bluffhouse.bots.random_bot import RandomBot

LEVELS = {
    "random": RandomBot,
    "easy": EasyBot,
    "odds": OddsBot,
    "normal": NormalBot,
    "expert": ExpertBot,
}

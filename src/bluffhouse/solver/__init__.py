"""The public face of the dice games' solver and of `exploit`."""

from bluffhouse.games.dice.exploit.report import Report, exploit
from bluffhouse.games.dice.game import dice_game

__all__ = ["Report", "dice_game", "exploit"]

"""The parts of Dudo."""

from bluffhouse.games.dice.spec import dice_spec
from bluffhouse.games.dudo import GAME

OPTIONS = ("dice", "ones=wild", "ones=plain", "raises=strict", "palifico", "calza", "spot_on")

SPEC = dice_spec(GAME, OPTIONS, ("mode", "had_palifico"), expert=True, themes=("aces", "palifico"))

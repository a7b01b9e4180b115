"""The parts of bar dice."""

from bluffhouse.games.dahua import GAME
from bluffhouse.games.dice.spec import dice_spec

OPTIONS = (
    *("dice", "lives", "ending=first-out", "zhai=plus-two", "zhai=off", "minimum", "full_cups"),
    *("straight=zero", "straight=plain", "jump", "doubling"),
)

SPEC = dice_spec(GAME, OPTIONS, ("mode",), expert=True, themes=("zhai", "doubling"))

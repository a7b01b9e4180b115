"""The parts of Liar's Dice."""

from bluffhouse.games.dice.spec import dice_spec
from bluffhouse.games.liars_dice import GAME

OPTIONS = (
    *("dice", "penalty=one", "exact=transfer", "exact=challenger", "reroll", "calza"),
    *("opener=winner", "opener=loser", "cap"),
)

SPEC = dice_spec(GAME, OPTIONS, expert=True, themes=("stars",))

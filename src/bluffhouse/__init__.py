"""Play and study Liar's Dice and Wind Cloud Sun. See docs/bot-authors/library.md."""

from bluffhouse.bots import make_bot
from bluffhouse.coach.hints import analyse
from bluffhouse.core.errors import BluffhouseError, IllegalMove, OutOfTurn, UnreadableMove
from bluffhouse.core.match import Match

__all__ = [
    "BluffhouseError",
    "IllegalMove",
    "Match",
    "OutOfTurn",
    "UnreadableMove",
    "analyse",
    "make_bot",
]

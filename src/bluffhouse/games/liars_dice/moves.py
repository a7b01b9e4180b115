"""The moves of Liar's Dice, whose dice have a star in place of the six."""

from bluffhouse.games.dice.rules import moves
from bluffhouse.games.dice.rules.moves import CALZA, CHALLENGE, Calza, Challenge

__all__ = ["BOX", "CALZA", "CHALLENGE", "STAR", "Bid", "Calza", "Challenge", "Reveal", "Roll"]

STAR = 6
BOX = 30  # the dice that the box holds
STAR_SIGNS = "?12345*"


class Bid(moves.Bid, frozen=True):
    SIGNS = STAR_SIGNS

    @property
    def rank(self) -> int:
        """Grows along the track: k stars lie between (2k-1)x5 and (2k)x1."""
        return 12 * self.count if self.face == STAR else 6 * self.count + self.face


class Reveal(moves.Reveal, frozen=True):
    SIGNS = STAR_SIGNS


class Roll(moves.Roll, frozen=True):
    SIGNS = STAR_SIGNS

"""Moves and chance outcomes. `str()` of each is its spelling in a record."""

from msgspec import Struct

from bluffhouse.core.errors import UnreadableMove, excerpt

STAR = 6
FACES = (1, 2, 3, 4, 5, STAR)
BOX = 30  # the dice that the box holds

Dice = tuple[int, ...]  # sorted, so stars come last


def spell(dice: Dice) -> str:
    return "".join(["?12345*"[die] for die in dice])


def _is_face(value: object) -> bool:
    return type(value) is int and 1 <= value <= STAR


class Bid(Struct, frozen=True, gc=False):
    """A claim that at least `count` of all the dice show `face`."""

    count: int
    face: int

    def __post_init__(self) -> None:
        if type(self.count) is not int or not _is_face(self.face):
            raise UnreadableMove("core.not-a-move", value=excerpt(repr(self)))

    def __str__(self) -> str:
        return f"bid {self.count}x{'?12345*'[self.face]}"

    @property
    def rank(self) -> int:
        """Grows along the track: k stars lie between (2k-1)x5 and (2k)x1."""
        return 12 * self.count if self.face == STAR else 6 * self.count + self.face


class Challenge(Struct, frozen=True, gc=False):
    def __str__(self) -> str:
        return "challenge"


class Calza(Struct, frozen=True, gc=False):
    def __str__(self) -> str:
        return "calza"


class Reveal(Struct, frozen=True, gc=False):
    """Lay `dice` open and roll the rest of the cup again."""

    dice: Dice

    def __post_init__(self) -> None:
        dice = self.dice
        if type(dice) is not tuple or not all(map(_is_face, dice)) or dice != tuple(sorted(dice)):
            raise UnreadableMove("core.not-a-move", value=excerpt(repr(self)))

    def __str__(self) -> str:
        return f"reveal {spell(self.dice)}"


class Start(Struct, frozen=True, gc=False):
    seat: int

    def __str__(self) -> str:
        return f"start {self.seat}"


class Roll(Struct, frozen=True, gc=False):
    seat: int
    dice: Dice

    def __str__(self) -> str:
        return f"roll {self.seat} {spell(self.dice)}"


CHALLENGE = Challenge()
CALZA = Calza()

Move = Bid | Challenge | Calza | Reveal
Outcome = Start | Roll

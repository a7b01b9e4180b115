"""Moves and chance outcomes. `str()` of each is its spelling in a record."""

from typing import ClassVar, NamedTuple, TypeGuard

from msgspec import Struct

from bluffhouse.core.errors import UnreadableMove, excerpt

FACES = (1, 2, 3, 4, 5, 6)

Dice = tuple[int, ...]  # sorted


class Suit(NamedTuple):
    """What a bid is on: a face, and in bar dice whether the bid is marked as pure."""

    face: int
    zhai: bool = False


SUIT_OF = {face: Suit(face) for face in FACES}


class WithFaces(Struct, frozen=True, gc=False):
    """A step that names faces. A game whose dice are not 1 to 6 has subclasses with its `SIGNS`."""

    SIGNS: ClassVar[str] = "?123456"

    @classmethod
    def spell(cls, dice: Dice) -> str:
        return "".join([cls.SIGNS[die] for die in dice])


def _is_face(value: object) -> bool:
    return type(value) is int and 1 <= value <= 6


class Bid(WithFaces, frozen=True, cache_hash=True):
    """A claim that at least `count` of all the dice count for `face`."""

    count: int
    face: int

    def __post_init__(self) -> None:
        if type(self.count) is not int or not _is_face(self.face):
            raise UnreadableMove("core.not-a-move", value=excerpt(repr(self)))

    def __str__(self) -> str:
        return f"bid {self.spelling}"

    @property
    def spelling(self) -> str:
        return f"{self.count}x{self.SIGNS[self.face]}"

    @property
    def suit(self) -> Suit:
        return SUIT_OF[self.face]


class Reveal(WithFaces, frozen=True):
    """Lay `dice` open and roll the rest of the cup again."""

    dice: Dice

    def __post_init__(self) -> None:
        dice = self.dice
        if type(dice) is not tuple or not all(map(_is_face, dice)) or dice != tuple(sorted(dice)):
            raise UnreadableMove("core.not-a-move", value=excerpt(repr(self)))

    def __str__(self) -> str:
        return f"reveal {self.spell(self.dice)}"


class Call(Struct, frozen=True, gc=False):
    """A move that is one word."""

    WORD: ClassVar[str]

    def __str__(self) -> str:
        return self.WORD


class Challenge(Call, frozen=True):
    WORD = "challenge"


class Calza(Call, frozen=True):
    WORD = "calza"


class SpotOn(Call, frozen=True):
    WORD = "spot-on"


class Double(Call, frozen=True):
    WORD = "double"


class Accept(Call, frozen=True):
    WORD = "accept"


class Concede(Call, frozen=True):
    WORD = "concede"


class Redouble(Call, frozen=True):
    WORD = "redouble"


class Start(Struct, frozen=True, gc=False):
    """With `scores`, the game starts from a position that was set up, not from its beginning."""

    seat: int
    scores: tuple[int, ...] = ()
    palifico: bool = False

    def __str__(self) -> str:
        position = ["with", *map(str, self.scores)] if self.scores else []
        return " ".join([f"start {self.seat}", *position, *["palifico"] * self.palifico])


class Roll(WithFaces, frozen=True):
    seat: int
    dice: Dice

    def __str__(self) -> str:
        return f"roll {self.seat} {self.spell(self.dice)}"


CHALLENGE, CALZA, SPOT_ON = Challenge(), Calza(), SpotOn()
DOUBLE, ACCEPT, CONCEDE, REDOUBLE = Double(), Accept(), Concede(), Redouble()

Move = Bid | Call | Reveal
Outcome = Start | Roll


def ends_round(move: Move | None) -> TypeGuard[Call]:
    return isinstance(move, Call) and move not in (DOUBLE, REDOUBLE)

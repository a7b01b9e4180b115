"""What a game supplies for the study board, and what the board is told."""

from random import Random
from typing import Any, Literal, Protocol, TypedDict

from msgspec import Struct

from bluffhouse.core.messages import Message

Source = Literal["solved", "estimate"]


class StudyPosition(TypedDict):
    """A round as one player knows it. Seat 0 opened it."""

    game: str
    options: dict[str, Any]
    scores: list[int]  # each seat's dice, or its lives
    palifico: bool
    seat: int
    cup: str | None  # that seat's, as it is now
    moves: list[str]  # such as `3x4`, `reveal33`, `double`, or `3:double` out of turn by player 3


class ValuedMove(Struct):
    move: str | None  # None is not to interrupt
    words: Message
    wins: float  # the chance of winning the game after it
    played: float  # the expert's chance of making it
    sound: bool  # as good as the best, or too near it to tell


class BidTrue(Struct):
    by_dice: float
    by_bidding: float


class Answer(Struct):
    """To the question what is best here."""

    source: Source
    bid_true: BidTrue | None
    moves: list[ValuedMove]  # the sensible ones, the best first
    why: Message


class LastMove(Struct):
    """The player's own, if they have just made one."""

    made: ValuedMove
    best: ValuedMove
    source: Source


class Share(Struct):
    """How often a move, or a kind of move, is made."""

    words: Message
    played: float


class RivalMove(Share):
    move: str


class Holding(Struct):
    seat: int
    faces: list[float]  # how many of each the cup holds on average, given its bids
    usual: float  # and without them


class KindOfCup(Struct):
    kind: Message
    yours: bool
    ways: list[Share]


class Studied(Struct, omit_defaults=True):
    """The parts from `facts` on need the player's cup."""

    view: Any
    legal: list[str]  # what can be entered: the moves of the seat on turn, and the player's own
    legal_on_turn: list[str]
    endings: list[str]  # the calls that end a round
    on_turn: int
    hidden: list[int]  # the dice in each cup
    may_reveal: bool
    highest_score: int
    has_palifico: bool
    facts: dict[str, Any] | None = None
    truth: Message | None = None  # the standing bid's chances
    answer: Answer | None = None
    last_move: LastMove | None = None
    rival_moves: list[RivalMove] = []
    holdings: list[Holding] = []
    by_cup: list[KindOfCup] = []


class GameStudy(Protocol):
    """A position that cannot arise is refused, with the reason."""

    def position_of(self, view: Any) -> StudyPosition: ...

    def view_of(self, position: StudyPosition) -> Any: ...

    def answer(self, view: Any) -> Answer:
        """For a seat that has a legal move."""

    def board(self, position: StudyPosition) -> Studied:
        """All that the study page shows."""

    def deal(self, position: StudyPosition, rng: Random) -> list[str]:
        """A record's steps that lead there, with secrets that fit. Its seat becomes seat 0."""

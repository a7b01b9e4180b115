"""Moves and chance outcomes. `str()` of each is its spelling in a record."""

from msgspec import Struct


class Move(Struct, frozen=True, gc=False, tag_field="kind", tag=str.lower):
    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    def __str__(self) -> str:
        return " ".join((self.kind, *self._words()))

    def _words(self) -> tuple[str, ...]:
        return ()


class Stash(Move, frozen=True, gc=False):
    cards: tuple[str, ...]  # the one kept, then the others as they go back, top first

    def _words(self) -> tuple[str, ...]:
        return self.cards


class Weather(Move, frozen=True, gc=False):
    cards: tuple[str, ...]  # against the next three seats clockwise

    def _words(self) -> tuple[str, ...]:
        return self.cards


class Draw(Move, frozen=True, gc=False):
    place: int | None  # in the stash, or None for the deck

    def _words(self) -> tuple[str, ...]:
        return ("deck",) if self.place is None else ("stash", str(self.place))


class Sell(Move, frozen=True, gc=False):
    goods: tuple[str, ...]

    def _words(self) -> tuple[str, ...]:
        return self.goods


class Offer(Move, frozen=True, gc=False):
    plant: str
    host: int

    def _words(self) -> tuple[str, ...]:
        return (f"{self.plant}@{self.host}",)


class Accept(Move, frozen=True, gc=False):
    pass


class Refuse(Move, frozen=True, gc=False):
    pass


class Use(Move, frozen=True, gc=False):
    """Give up the clover that holds `special`, for that special's power or for the basic one."""

    special: str
    basic: bool = False
    plants: tuple[str, ...] = ()
    hosts: tuple[int, ...] = ()  # Free Trade: where each plant is sold

    def _words(self) -> tuple[str, ...]:
        if self.basic:
            return "basic", self.special
        if self.hosts:
            return self.special, *map("{}@{}".format, self.plants, self.hosts)
        return self.special, *self.plants


class Keep(Move, frozen=True, gc=False):
    plant: str

    def _words(self) -> tuple[str, ...]:
        return (self.plant,)


class Pass(Move, frozen=True, gc=False):
    pass


ACCEPT, REFUSE, PASS = Accept(), Refuse(), Pass()


class Start(Struct, frozen=True, gc=False):
    seat: int

    def __str__(self) -> str:
        return f"start {self.seat}"


class Deck(Struct, frozen=True, gc=False):
    cards: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(("deck", *self.cards))


class MarketDraw(Struct, frozen=True, gc=False):
    seat: int
    name: str

    def __str__(self) -> str:
        return f"market {self.seat} {self.name}"


class NpcWeather(Struct, frozen=True, gc=False):
    cards: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(("npc", *self.cards))


Outcome = Start | Deck | MarketDraw | NpcWeather

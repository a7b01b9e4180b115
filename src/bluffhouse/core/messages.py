"""Messages, kept as keys and arguments until the terminal or the page translates them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, overload

from msgspec import Struct


class Message(Struct, frozen=True, gc=False):
    key: str
    args: dict[str, Any] = {}


class Event(Message, frozen=True, gc=False):
    """Something that happened. It is public unless `only` names the one seat that may see it."""

    only: int | None = None


def seen_by(seat: int | None, events: Iterable[Event]) -> list[Event]:
    """The events that a seat may see, or with no seat a spectator."""
    seen = []
    for event in events:  # there are usually so few that a loop beats a comprehension
        if event.only is None or event.only == seat:
            seen.append(event)
    return seen


class History(Sequence[Event]):
    """The events that one seat has seen so far: a fixed window on a shared list that only grows."""

    __slots__ = ("_events", "_length")

    def __init__(self, events: Sequence[Event] = ()) -> None:
        self._events = events
        self._length = len(events)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return [self._events[place] for place in range(self._length)[index]]
        return self._events[range(self._length)[index]]

    def __iter__(self) -> Iterator[Event]:
        return islice(self._events, self._length)

    def __reversed__(self) -> Iterator[Event]:
        return map(self._events.__getitem__, reversed(range(self._length)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and list(self) == list(other)

    def __reduce__(self) -> tuple[type["History"], tuple[list[Event]]]:
        return History, (list(self),)

    def __repr__(self) -> str:
        return f"<History of {self._length} events>"

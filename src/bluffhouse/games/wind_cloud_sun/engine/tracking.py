"""Following the special cards round the table, as a seat can from the events that it has seen.

Each card has a numbered place, at first its position in the deck. Places move between the deck,
the stash and the clovers in public; what is secret is the kind of card in each.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bluffhouse.core.messages import Event
from bluffhouse.games.wind_cloud_sun.engine.components import BLANK, SEATS


class Clue(NamedTuple):
    """A card of `kind` is among `places`, and is put in the first of them.

    With no kind, a farmer has rearranged the cards in those places unseen, and stashed the first.
    """

    places: tuple[int, ...]
    kind: str | None = None


class Tracked(NamedTuple):
    """What was seen, in order, and where the places are now."""

    clues: tuple[Clue, ...]
    deck: list[int]
    stash: list[int]
    ready: list[list[int]]  # under each seat's clovers
    new: list[list[int]]


def track(size: int, seen: Iterable[Event]) -> Tracked:
    clues: list[Clue] = []
    deck, stash = list(range(size)), list[int]()
    ready: list[list[int]] = [[] for _ in range(SEATS)]
    new: list[list[int]] = [[] for _ in range(SEATS)]
    looked_at: list[int] = []
    from_stash = None
    for event in seen:
        args = event.args
        match event.key.rpartition(".")[2]:
            case "round":
                ready = [old + gained for old, gained in zip(ready, new, strict=True)]
                new = [[] for _ in range(SEATS)]
            case "look":
                clues += _in_order(deck, args["specials"])
            case "stash":
                looked_at = deck[:3]
                clues.append(Clue(tuple(looked_at)))
                stash.append(deck.pop(0))
            case "stash-seen" | "stash-last":
                clues += _in_order(looked_at, (args["kept"], *args["returned"]))
            case "draw-stash":
                place = args["place"]
                from_stash = stash[place]
                stash[place : place + 1], deck = deck[:1], deck[1:]
            case "clover":
                new[args["seat"]].append(deck.pop(0) if from_stash is None else from_stash)
                from_stash = None
            case "clover-special":
                clues.append(Clue((new[args["seat"]][-1],), args["special"]))
            case "npc-clovers" | "pass-clover":
                shown = [special for special in args["specials"] if special != BLANK]
                for place, special in enumerate(shown):
                    clues.append(Clue(tuple(ready[args["seat"]][place:]), special))
            case kind if kind.startswith("use") and args["special"] != BLANK:
                clues.append(Clue(tuple(ready[args["seat"]]), args["special"]))
                deck.append(ready[args["seat"]].pop(0))
    return Tracked(tuple(clues), deck, stash, ready, new)


def look(top: Sequence[str], farmer: int | None) -> Event:
    """The farmer's look at the top of the deck, which the view shows and no real event tells."""
    return Event("look", {"specials": top}, farmer)


def _in_order(places: list[int], specials: Sequence[str]) -> list[Clue]:
    return [Clue((place,), special) for place, special in zip(places, specials, strict=False)]

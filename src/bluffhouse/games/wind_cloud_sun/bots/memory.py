"""Guessing the hidden specials from all that a seat has seen, and not only from what it sees now.

A guess deals the cards at random and replays the seat's clues, swapping cards to make each one
true. What the seat knows for certain is always kept. This is far quicker than the exact draw of
`shuffling.py`, and it can suppose that farmers tend to stash good cards.
"""

from random import Random

from bluffhouse.games.wind_cloud_sun.bots import worth
from bluffhouse.games.wind_cloud_sun.engine.components import BLANK, Clover, Stashed
from bluffhouse.games.wind_cloud_sun.engine.sampling import sample
from bluffhouse.games.wind_cloud_sun.engine.state import State
from bluffhouse.games.wind_cloud_sun.engine.tracking import Clue, Tracked, look, track
from bluffhouse.games.wind_cloud_sun.engine.view import View

# How much is known of the card in a place. A shuffled one was rearranged along with a seen one.
UNSEEN, SHUFFLED, CERTAIN = range(3)
STASH_TOLERANCE = 0.5  # a farmer may stash a card that is up to this many coins worse than the best


class Memory:
    def __init__(self, view: View) -> None:
        self.view = view
        tracked = track(len(view.options.specials), [*view.history, look(view.top, view.seat)])
        # A view may come without its history, as one from an adapter can.
        self.tracked = tracked if _matches_view(tracked, view) else None

    def sample(self, rng: Random) -> State:
        """A whole position that agrees with the view. The seat must be to move."""
        view, tracked = self.view, self.tracked
        state = sample(view, rng)
        if tracked is None:
            return state
        kinds = self._guess(tracked.clues, rng)
        state.deck = tuple([kinds[place] for place in tracked.deck])
        stash = zip(tracked.stash, view.stash, strict=True)
        state.stash = tuple([Stashed(kinds[place], card.by) for place, card in stash])
        for number, seat in enumerate(view.seats):
            if any(clover.special is None for clover in seat.clovers):
                ready = [Clover(kinds[place], True) for place in tracked.ready[number]]
                new = [Clover(kinds[place], False) for place in tracked.new[number]]
                blanks = [clover for clover in seat.clovers if clover.special == BLANK]
                clovers = sorted(ready + new + blanks, key=lambda clover: not clover.ready)
                state.seats[number].clovers = tuple(clovers)
        return state

    def _guess(self, clues: tuple[Clue, ...], rng: Random) -> list[str]:
        """The kind of card in each place."""
        values = worth.clovers(self.view.options)
        kinds = list(self.view.options.specials)
        rng.shuffle(kinds)
        known = [UNSEEN] * len(kinds)
        for places, kind in clues:
            if kind is not None:
                _place_card(kind, places, kinds, known, rng)
                continue
            cards = [kinds[place] for place in places]
            rng.shuffle(cards)
            best = max(cards, key=lambda card: values[card] + STASH_TOLERANCE * rng.random())
            cards.remove(best)
            level = SHUFFLED if any(known[place] for place in places) else UNSEEN
            for place, card in zip(places, (best, *cards), strict=True):
                kinds[place], known[place] = card, level
        return kinds


def remembered_top(view: View) -> str | None:
    """The top card of the deck, if this seat saw it go there and nobody has moved it since."""
    tracked = Memory(view).tracked
    if tracked is None or not tracked.deck:
        return None
    clues = [clue for clue in tracked.clues if tracked.deck[0] in clue.places]
    return clues[-1].kind if clues else None


def _place_card(
    kind: str, places: tuple[int, ...], kinds: list[str], known: list[int], rng: Random
) -> None:
    """Put a card of this kind in the first place, moving no certain card out of `places`."""
    if matching := [place for place in places if kinds[place] == kind]:
        found = max(matching, key=known.__getitem__)
    else:
        found = min(places, key=known.__getitem__)
        others = [n for n, card in enumerate(kinds) if card == kind and known[n] != CERTAIN]
        source = rng.choice([n for n in others if known[n] == known[found]] or others)
        kinds[source] = kinds[found]
    kinds[found], known[found] = kinds[places[0]], known[places[0]]
    kinds[places[0]], known[places[0]] = kind, CERTAIN


def _matches_view(tracked: Tracked, view: View) -> bool:
    held = [sum(clover.special != BLANK for clover in seat.clovers) for seat in view.seats]
    followed = [len(old + new) for old, new in zip(tracked.ready, tracked.new, strict=True)]
    return (len(tracked.deck), len(tracked.stash), followed) == (view.deck, len(view.stash), held)

"""Shuffling a deck so that it agrees with everything that one player has seen of its cards.

Each card lies in a numbered place. A layout gives the kind in each place, or None where no clue
has yet fixed it. The clues are taken in order, keeping the layouts that fit with their
probabilities; one final layout is then drawn and traced back to the start.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest
from itertools import permutations
from random import Random

from bluffhouse.games.wind_cloud_sun.engine.tracking import Clue

BEAM_WIDTH = 300  # the layouts kept after each clue, unless none of them lasts to the end

Cards = tuple[str, ...]
Places = tuple[int, ...]
Layout = tuple[str | None, ...]
# For each layout, the ways to reach it: from which layout, by which rearrangement, how probably.
Ways = dict[Layout, list[tuple[Layout, Places, float]]]


def deal_to_fit(cards: Cards, clues: tuple[Clue, ...], rng: Random) -> tuple[Cards, list[Cards]]:
    """The cards by place at the start, and the new order after each unseen rearrangement."""
    stages = _stages(cards, clues)
    layout: Layout = (None,) * len(cards)
    if stages:
        (layout,) = rng.choices(list(stages[-1]), list(map(_weight, stages[-1].values())))
    unseen = list((Counter(cards) - Counter(filter(None, layout))).elements())
    rng.shuffle(unseen)
    kinds = [kind or unseen.pop() for kind in layout]
    orders = []
    for clue, stage in zip(reversed(clues), reversed(stages), strict=True):
        ways = stage[layout]
        ((layout, sources, _),) = rng.choices(ways, [weight for _, _, weight in ways])
        moved = tuple([kinds[place] for place in clue.places])
        if clue.kind is None:
            orders.append(moved)
        for source, kind in zip(sources, moved, strict=True):
            kinds[source] = kind
    return tuple(kinds), orders[::-1]


@lru_cache(maxsize=4)  # a search resamples one position many times
def _stages(cards: Cards, clues: tuple[Clue, ...], width: int = BEAM_WIDTH) -> list[Ways]:
    stages = []
    weights: dict[Layout, float] = {(None,) * len(cards): 1.0}
    for clue in clues:
        ways: Ways = {}
        for layout, weight in weights.items():
            for after, sources, chance in _follow(cards, layout, clue):
                ways.setdefault(after, []).append((layout, sources, weight * chance))
        if not ways:
            return _stages(cards, clues, 4 * width)
        if len(ways) > width:
            ways = dict(nlargest(width, ways.items(), key=lambda item: _weight(item[1])))
        stages.append(ways)
        weights = {layout: _weight(found) for layout, found in ways.items()}
    return stages


def _weight(ways: list[tuple[Layout, Places, float]]) -> float:
    return sum([weight for _, _, weight in ways])


def _follow(cards: Cards, layout: Layout, clue: Clue) -> Iterator[tuple[Layout, Places, float]]:
    """What a clue can make of a layout: each result, where its cards came from, and how likely."""
    places, kind = clue
    if kind is None:
        for sources in permutations(places):
            yield tuple(_rearranged(layout, places, sources)), sources, 1.0
        return
    spare = cards.count(kind) - layout.count(kind)
    for place in places:
        if layout[place] == kind or (layout[place] is None and spare):
            # The others are a hand, whose order means nothing: sorting it merges like layouts.
            others = sorted([p for p in places if p != place], key=lambda p: layout[p] or "")
            sources = (place, *others)
            after = _rearranged(layout, places, sources)
            after[places[0]] = kind
            yield tuple(after), sources, 1.0 if layout[place] else spare / layout.count(None)


def _rearranged(layout: Layout, places: Places, sources: Places) -> list[str | None]:
    after = list(layout)
    for place, source in zip(places, sources, strict=True):
        after[place] = layout[source]
    return after

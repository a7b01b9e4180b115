"""Who sits with whom."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import SystemRandom

from bluffhouse.server.clubs.club import Member
from bluffhouse.server.clubs.standings import EVEN

_rng = SystemRandom()


def table_sizes(people: int, most: int) -> list[int]:
    """As few tables as will do, as even as can be."""
    tables = -(-people // most)
    return [people // tables + (table < people % tables) for table in range(tables)]


def groups(
    people: Sequence[Member], most: int, fewest: int, scores: Mapping[int, float]
) -> list[list[Member]]:
    """Those with like scores sit together; with no scores, anybody. Seats are always random.

    A table with fewer than `fewest` gets bots, and goes to whoever has gone longest without one.
    """
    sizes = table_sizes(len(people), most)
    short = [size for size in sizes if size < fewest]
    queue = sorted(_rng.sample(people, len(people)), key=lambda member: member.with_bots)

    def seat(members: list[Member], sizes: list[int]) -> Iterator[list[Member]]:
        shuffled = _rng.sample(members, len(members))
        order = iter(sorted(shuffled, key=lambda member: -scores.get(member.id, EVEN)))
        for size in _rng.sample(sizes, len(sizes)):  # or the last would always have the smallest
            yield _rng.sample([*islice(order, size)], size)

    full = [size for size in sizes if size >= fewest]
    return [*seat(queue[sum(short) :], full), *seat(queue[: sum(short)], short)]

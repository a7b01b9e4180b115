"""Dealing people into tables."""

from collections.abc import Mapping, Sequence
from itertools import islice
from random import SystemRandom
from typing import Any

from bluffhouse.core.registry import load_game
from bluffhouse.server.clubs.club import Club, Member
from bluffhouse.server.clubs.standings import EVEN
from bluffhouse.server.hub import Hub
from bluffhouse.table import routes

_rng = SystemRandom()


def table_sizes(people: int, most: int) -> list[int]:
    """As few tables as will do, as even as can be."""
    tables = -(-people // most)
    return [people // tables + (table < people % tables) for table in range(tables)]


def groups(people: Sequence[Member], most: int, scores: Mapping[int, float]) -> list[list[Member]]:
    """Those with like scores sit together; with no scores, anybody. Seats are always random."""
    shuffled = _rng.sample(people, len(people))
    order = iter(sorted(shuffled, key=lambda member: -scores.get(member.id, EVEN)))
    return [_rng.sample([*islice(order, size)], size) for size in table_sizes(len(people), most)]


async def start_table(
    hub: Hub, club: Club, people: Sequence[Member], wanted: Mapping[str, Any], language: str
) -> str:
    """Start a game for these people, with bots only to reach its minimum. Returns its id."""
    game = load_game(wanted["game"])
    players = max(len(people), game.players[0])

    members = {member.digest: member.name for member in people}
    wanted = {**wanted, "players": players}
    furnish = routes.club_table(club.id, club.organiser, members, wanted, language)
    return (await hub.create(game.name, players, furnish)).id

"""Records and databases, small and large."""

import json
from functools import cache
from pathlib import Path
from random import Random

from bluffhouse import Match, make_bot
from bluffhouse.bots.driver import next_move
from bluffhouse.core.records import Record
from tests.server.clubs import Club
from tests.server.harness import DICE, WEATHER, Player, Server, ok

GAMES = {
    "short": (DICE, 2, {"dice": 2}),
    "market": (WEATHER, 4, {}),
    "long": ("dahua", 8, {"lives": 10}),
}


@cache
def record(size: str, seed: int = 1) -> Record:
    """A whole game between bots."""
    game, players, options = GAMES[size]
    match = Match(game, players, options=options, seed=seed)
    bots = {seat: make_bot(game, "normal", seat) for seat in range(players)}
    chance = Random(seed)
    while not match.finished:
        match.play(*next_move(match, bots, chance))
    return match.record()


def last_move_left(server: Server, size: str, seed: int = 1) -> tuple[Player, str]:
    """Store a game but for its last move. Returns that move, and who is to make it."""
    whole = record(size, seed)
    *steps, last = whole["steps"]
    seat, move = last.split(" ", 1)
    return server.seat_record(whole | {"steps": steps}, coach=True)[int(seat)], move


def write_record(path: Path) -> None:
    path.write_text(json.dumps(record(path.stem)), encoding="utf-8")


def write_database(path: Path) -> None:
    """A club, and as many finished games as the file's name says."""
    with Server(path.parent, database=path) as server:
        club = Club(server, ["Ann", "Bo"])
        for seed in range(int(path.stem)):
            player, move = last_move_left(server, "market", seed)
            ok(player.move(move))
        path.with_suffix(".codes").write_text(f"{club.id} {player.table}", encoding="utf-8")
        server.stop()

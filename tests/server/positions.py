"""Records that stop in known positions."""

from bluffhouse import Match
from tests.server.harness import DICE, WEATHER

NAMES = ["Ann", "Bo", "小白", "Dee"]


def dice(*cups, then=(), **options):
    """Seat 0 opens with these cups."""
    rolls = [f"roll {seat} {cup}" for seat, cup in enumerate(cups)]
    return {
        "format": 1,
        "game": DICE,
        "players": NAMES[: len(cups)],
        "options": {"dice": len(cups[0]), **options},
        "steps": ["start 0", *rolls, *then],
    }


def before_weather():
    match = Match(WEATHER, names=NAMES, seed=1)
    farmer = match.to_move[0]
    match.play(farmer, match.legal(farmer)[0])
    return match.record()

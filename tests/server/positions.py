"""Records that stop in known positions."""

from bluffhouse import Match
from bluffhouse.core.playthrough import Playthrough
from tests.server.harness import DICE, WEATHER

NAMES = ["Ann", "Bo", "小白", "Dee"]
LARGE_OPTIONS = {
    "markets": {f"{'風' * 36}{number}": {"corn": 1, "sugar": 1, "dye": 1} for number in range(50)}
}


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


def long_dice(steps, climb=False, players=4):
    """Every round's last bid is exact, so a die goes round the table and the game never ends.

    With `climb`, each round goes through nearly every bid first.
    """
    played = Playthrough(DICE, players, {"exact": "transfer"})
    played.apply_step("start 0")
    while len(played.steps) < steps:
        for seat, dice in enumerate(played.scores):
            played.apply_step(f"roll {seat} {'5' * dice}")
        last = f"bid {sum(played.scores)}x5"
        bids = [*map(str, played.legal(played.to_move[0]))]
        lower = bids[: bids.index(last)] if climb else []
        poorest = played.scores.index(min(played.scores))  # who must make the last bid
        skipped = (played.to_move[0] + len(lower) - poorest) % players
        for move in [*lower[skipped:], last, "challenge"]:
            played.apply_move(played.to_move[0], move)
    record = played.record()
    return record | {"steps": record["steps"][:steps]}


def before_weather():
    match = Match(WEATHER, names=NAMES, seed=1)
    farmer = match.to_move[0]
    match.play(farmer, match.legal(farmer)[0])
    return match.record()

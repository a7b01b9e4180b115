"""The experts' strength and speed: python -m benchmarks.experts [PART ...]"""

import json
import subprocess
import sys
from pathlib import Path
from random import Random
from time import perf_counter

from bluffhouse import Match, make_bot
from bluffhouse.bots.driver import asking_order
from bluffhouse.core.registry import load_game
from tests.games.dice.editions import DICE_GAMES
from tests.games.dice.referee import whole_game

GAME = "liars-dice"
# The game, the rival, the table's size, the games to play, and the flags for the rules.
ROWS = [
    *((game, "normal", 4, 4000, "") for game in DICE_GAMES),
    *((game, rival, 2, 1000, "") for game in DICE_GAMES for rival in ("normal", "odds", "easy")),
    *((game, "normal", 6, 600, "") for game in DICE_GAMES),
    (GAME, f"{Path(__file__).parents[1] / 'examples/dice_bot.py'}:DiceBot", 2, 1000, ""),
    *(
        (game, "normal", 4, 600, f"--preset {preset}")
        for game in DICE_GAMES
        for preset in [*load_game(game).presets][1:]
    ),
]


def run(*words):
    command = [sys.executable, "-m", "bluffhouse", *map(str, words), "--seed", "15", "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def wins(game, bot, rivals, games, flags=""):
    report = run("arena", game, bot, *rivals, *flags.split(), "--games", games)
    assert not report["forfeits"]
    return next(it for it in report["bots"] if it["name"] == Path(bot).name)["win_share"]


def spelt(share):
    return f"{share['value']:.1%} ({share['low']:.1%} to {share['high']:.1%}) of {share['of']}"


def arena():
    for game, rival, players, games, flags in ROWS:
        share = spelt(wins(game, "expert", [rival] * (players - 1), games, flags))
        print(
            f"{game}, {players - 1} {rival.rpartition(':')[2]}, {flags or 'default'}: {share}",
            flush=True,
        )


def exact():
    """Whole-game exploitability, by a best response that shares no code with the solver."""
    best = whole_game(GAME, {}, make_bot(GAME, "expert").strategy)
    for position in (1, 1), (2, 1), (1, 2):
        gap = (best(position, True) + best(position, False)) / 2
        print(f"{position[0]}v{position[1]}: exploitability {gap:.5f}")


def time():
    """Every move of the experts in a new process, so the first has to load what it needs."""
    tables = [*((game, 2, {}) for game in DICE_GAMES), (GAME, 6, {"reroll": True, "calza": True})]
    tables += [("dudo", 8, {"calza": True}), ("dahua", 8, {"jump": True, "doubling": True})]
    for game, players, options in [*tables, ("wind-cloud-sun", 3, {}), ("wind-cloud-sun", 4, {})]:
        seconds = []
        for seed in range(50 if game in DICE_GAMES else 10):
            match, bot = Match(game, players, options, seed), make_bot(game, "expert", seed)
            while not match.finished:
                for seat in asking_order(match, range(players), Random(seed)):
                    began = perf_counter()
                    move = bot.choose(match.view(seat))
                    seconds.append(perf_counter() - began)
                    if move is not None:
                        match.play(seat, move)
                        break
        mean, slowest = 1000 * sum(seconds) / len(seconds), 1000 * max(seconds)
        print(f"{game}, {players} players: {mean:.2f} ms a move, and at most {slowest:.1f} ms")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (arena, exact, time)}
    for name in sys.argv[1:] or parts:
        parts[name]()

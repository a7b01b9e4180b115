"""The experts' strength and speed: python -m benchmarks.experts [arena] [exact] [time]"""

import json
import subprocess
import sys
from pathlib import Path
from random import Random
from time import perf_counter

from bluffhouse import Match, make_bot
from bluffhouse.bots.driver import asking_order
from tests.games.dice.referee import whole_game

GAME = "liars-dice"
DICE_GAMES = (GAME, "dudo", "dahua")
STYLES = Path(__file__).with_name("dice_styles.py")
# For Liar's Dice: the rival, the table's size, the games, and the options.
ROWS = [
    ("odds", 2, 4000),
    ("normal", 2, 4000),
    ("easy", 2, 4000),
    (f"{STYLES.parents[1] / 'examples/dice_bot.py'}:DiceBot", 2, 4000),
    *(
        (f"{STYLES}:{name}", 2, 4000)
        for name in ("Creeper", "Sceptic", "Trusting", "Leaper", "Liar")
    ),
    ("normal", 4, 4000),
    ("normal", 6, 4002),
    ("normal", 2, 2000, "penalty=one"),
    ("normal", 2, 2000, "exact=transfer"),
    ("normal", 2, 2000, "reroll=true"),
    ("normal", 4, 2000, "calza=true"),
    ("normal", 4, 1000, "penalty=one", "exact=transfer", "reroll=true", "calza=true"),
]


def arena():
    for rival, players, games, *options in ROWS:
        command = [sys.executable, "-m", "bluffhouse", "arena", GAME, "expert"]
        command += [rival] * (players - 1) + ["--games", str(games), "--seed", "1", "--json"]
        command += [word for option in options for word in ("--option", option)]
        report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        assert not report["forfeits"]
        share = next(bot for bot in report["bots"] if bot["name"] == "expert")["win_share"]
        print(
            f"{players - 1} {rival.rpartition(':')[2]}, {' '.join(options) or 'default'}: "
            f"{share['value']:.1%} ({share['low']:.1%} to {share['high']:.1%}) of {share['of']}",
            flush=True,
        )


def exact():
    """Whole-game exploitability, by a best response that shares no code with the solver."""
    best = whole_game(GAME, {}, make_bot(GAME, "expert").strategy)
    for position in (1, 1), (2, 1), (1, 2):
        gap = (best(position, True) + best(position, False)) / 2
        print(f"{position[0]}v{position[1]}: exploitability {gap:.5f}")


def time():
    """Every move of both experts in a new process, so the first has to load what it needs."""
    tables = [(GAME, 2, {}), (GAME, 6, {"reroll": True, "calza": True})]
    for game, players, options in [*tables, ("wind-cloud-sun", 3, {}), ("wind-cloud-sun", 4, {})]:
        seconds = []
        for seed in range(100 if game == GAME else 10):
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
    for name in sys.argv[1:] or ["arena", "exact", "time"]:
        {"arena": arena, "exact": exact, "time": time}[name]()

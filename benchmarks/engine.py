"""Random play through `Match` on one core, and the time that `--help` takes."""

import statistics
import subprocess
import sys
import time

import bluffhouse


def steps_per_second(game: str, players: int, seconds: float = 4) -> float:
    """Every decision builds a view and asks the `random` bot. Chance steps count as steps."""
    bot = bluffhouse.make_bot(game, "random", seed=0)
    steps = seed = 0
    started = time.process_time()
    while time.process_time() - started < seconds:
        match = bluffhouse.Match(game, players, seed=(seed := seed + 1))
        while not match.finished:
            seat = match.to_move[0]
            match.play(seat, bot.choose(match.view(seat)))
        steps += len(match.steps)
    return steps / (time.process_time() - started)


def help_seconds() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "bluffhouse", "--help"], check=True, capture_output=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    for game, sizes in {"liars-dice": (2, 4, 6), "wind-cloud-sun": (3, 4)}.items():
        for players in sizes:
            print(f"{game}, {players} players: {steps_per_second(game, players):,.0f} steps/s")
    print(f"--help: {statistics.median(help_seconds() for _ in range(11)):.3f} s")

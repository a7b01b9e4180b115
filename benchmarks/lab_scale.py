"""The lab's speed on one core and on two, and its memory over ten times the games. Linux only.

python benchmarks/lab_scale.py [speed] [memory]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIMULATE = [sys.executable, "-m", "bluffhouse", "simulate", "wind-cloud-sun", "--players", "4"]
CORES = sorted(os.sched_getaffinity(0))


def run(cores, *words):
    """A whole command's report, its seconds, and what it and its workers used."""
    os.sched_setaffinity(0, CORES[:cores])  # the command inherits it, and starts that many workers
    started = time.perf_counter()
    command = [*SIMULATE, "--json", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        report = json.loads(process.stdout.read())
        _, _, usage = os.wait4(process.pid, 0)
    return report, time.perf_counter() - started, usage


def speed():
    one, alone, _ = run(1, "--games", 10_000)
    two, together, usage = run(2, "--games", 10_000)
    assert one == two, "the number of workers changed the result"
    cpu = usage.ru_utime + usage.ru_stime
    print(f"10,000 games between normal bots, one core:  {alone:.1f} s")
    print(f"10,000 games between normal bots, two cores: {together:.1f} s ({cpu:.1f} CPU-seconds)")
    print(f"Two cores are {alone / together:.2f} times as fast as one")


def memory():
    # One-round games keep this short.
    with tempfile.TemporaryDirectory() as folder:
        quick = ["--bots", "random", "--option", "rounds=1", "--csv", Path(folder, "games.csv")]
        for games in (10_000, 100_000):
            _, _, usage = run(2, "--games", games, *quick)
            print(f"{games:,} games: the largest process peaks at {usage.ru_maxrss / 1024:.1f} MB")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["speed", "memory"]:
        {"speed": speed, "memory": memory}[name]()

"""The server beside boardgame.io: python benchmarks/server/run.py [PART …]

The parts are speed, crowd, replays, length, stored and club. It needs Node, and installs
boardgame.io beside this file. The databases go here too, since /tmp may be in memory.
"""

import json
import secrets
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from clubs import club
from servers import HERE, bluffhouse, load, running

ROUNDS = 5  # the things compared take turns, so that a slow moment hits both


def in_turns(first, second, moves, rate=None):
    """The median of each figure for two loads."""
    rounds = [(first(moves, rate), second(moves, rate)) for _ in range(ROUNDS)]
    return [
        {key: median(r[key] for r in runs) for key in runs[0].keys() - {"delays"}}
        for runs in zip(*rounds, strict=True)
    ]


def speed(folder):
    with (
        load(bluffhouse(folder / "speed.db"), "dice") as ours,
        load(running("node", "peer.js"), "counting") as theirs,
    ):
        ours(5000), theirs(5000)  # Node's compiler needs this
        flat_out = in_turns(ours, theirs, 4000)
        paced = in_turns(ours, theirs, 1000, rate=500)
    for name, fast, steady in zip(("Bluffhouse", "boardgame.io"), flat_out, paced, strict=True):
        print(
            f"{name:13}flat out {fast['per_cpu']:.0f} moves per CPU-second"
            f" ({fast['per_second']:.0f}/s); at {steady['per_second']:.0f}/s,"
            f" median {steady['median']:.2f} ms, 99th percentile {steady['p99']:.2f} ms"
        )
    print(
        f"ratio        {flat_out[0]['per_cpu'] / flat_out[1]['per_cpu']:.2f} times the moves,"
        f" {paced[0]['median'] / paced[1]['median']:.2f} times the median delay"
    )


def crowd(folder):
    with load(bluffhouse(folder / "crowd.db"), "dice", 1000) as play:
        play(20_000)
        paced = play(15_000, rate=1000 / 3, scatter=True)
    print(
        f"crowd        1,000 tables, each with a move every 3 s: median {paced['median']:.1f} ms,"
        f" 99th percentile {paced['p99']:.1f} ms, in {paced['megabytes']:.0f} MB"
    )


def replays(folder):
    """Twelve different uploads at once, each of the longest record that is allowed."""
    sys.path.append(str(HERE.parents[1]))
    from tests.server.positions import long_dice

    record = long_dice(10_000, climb=True, players=6)
    bodies = [json.dumps(record | {"players": [f"P{it}", *"ABCDE"]}).encode() for it in range(12)]
    with load(bluffhouse(folder / "replays.db"), "dice") as play, ThreadPoolExecutor(12) as pool:
        calm, during = play(1000, rate=200), []
        opener = build_opener(ProxyHandler({}))

        def upload(body):
            with opener.open(f"{play.url}/api/replay", body) as answer:
                return len(answer.read())

        sizes = [pool.submit(upload, body) for body in bodies]
        while not all(size.done() for size in sizes):
            during.append(play(100, rate=200))
    print(
        f"replays      {len(bodies[0]) / 1e3:.0f} KB gives {sizes[0].result() / 1e6:.1f} MB;"
        f" twelve add {max(it['megabytes'] for it in during) - calm['megabytes']:.0f} MB;"
        f" other tables' median goes from {calm['median']:.1f} ms"
        f" to {median(it['median'] for it in during):.1f} ms,"
        f" and their slowest move takes {max(it['p99'] for it in during):.0f} ms"
    )


def length(folder):
    with (
        load(bluffhouse(folder / "short.db"), "endless", 10) as short,
        load(bluffhouse(folder / "long.db"), "endless", 10) as long,
    ):
        long(30_000)
        early, late = in_turns(short, long, 1000)
    print(
        f"length       {1e6 / early['per_cpu']:.0f} µs a move in a game's first 500 moves,"
        f" {1e6 / late['per_cpu']:.0f} µs after 3,000"
    )


def stored(folder):
    with load(bluffhouse(folder / "sample.db"), "dice") as play:
        play(6000)
    for games in (1000, 10_000):
        fill(folder / "sample.db", folder / f"{games}.db", games)
    with (
        load(bluffhouse(folder / "1000.db"), "dice") as small,
        load(bluffhouse(folder / "10000.db"), "dice") as large,
    ):
        few, many = in_turns(small, large, 3000)
    print(
        f"stored       {1e6 / few['per_cpu']:.0f} µs a move with 1,000 stored games,"
        f" {1e6 / many['per_cpu']:.0f} µs with 10,000"
    )


def fill(sample, database, games):
    """A database of this many copies of the sample's finished games."""
    shutil.copy(sample, database)
    with closing(sqlite3.connect(database)) as db, db:
        played = db.execute("SELECT id FROM tables WHERE first_version > 1").fetchall()
        for number in range(games):
            copy = secrets.token_hex(12)
            db.execute("INSERT INTO tables VALUES (?, ?, 'finished', 1, 0)", (copy, copy))
            db.execute(
                "INSERT INTO changes SELECT ?, version, number, at, steps, waiting, due, notices,"
                " setup, mover FROM changes WHERE table_id = ? AND number = 1",
                (copy, *played[number % len(played)]),
            )


def main():
    parts = {part.__name__: part for part in (speed, crowd, replays, length, stored, club)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part {unknown.pop()}. Choose from: {', '.join(parts)}.")
    if not (npm := shutil.which("npm")):
        sys.exit("This benchmark needs Node and npm.")
    if not (HERE / "node_modules").exists():
        subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=HERE, check=True, stdout=2)
    with tempfile.TemporaryDirectory(dir=HERE, prefix="scratch-") as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()

"""A club at its limits, with all its phones behind one address, beside a tenth of it."""

import json
import random
import secrets
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
from servers import bluffhouse, cpu_seconds, load, order, running, url_of

LIMITS_ON = "--trusted-proxy=127.0.0.1"  # and the phones give an address of their own
THINK_MS = 250  # far quicker than people


def evening(server, people, think):
    with running("node", "phones.js", url_of(server), str(people)) as phones:
        return order(phones, deals=1, think=think)


def make_club(folder, names, phones, games):
    """Its season is copies of one evening's games, with room for two more deals."""
    database, people = folder / f"club-{names}.db", folder / f"club-{names}.json"
    with bluffhouse(database) as server:
        http = httpx.Client(base_url=f"{url_of(server)}/api", trust_env=False)
        made = http.post("/clubs", json={"name": "League"}).json()
        path, tokens = f"/clubs/{made['club']}", []
        for number in range(names):
            added = http.post(f"{path}/members", json={"name": f"陳大文 Chan Tai Man {number}"})
            tokens.append(added.json()["token"])
        while len(tokens) > phones:
            http.delete(f"{path}/you", headers={"Authorization": f"Bearer {tokens.pop()}"})
        people.write_text(json.dumps(made | {"tokens": tokens}))
        evening(server, people, 0)
    chance = random.Random(1)
    with closing(sqlite3.connect(database)) as db, db:
        played = [id for (id,) in db.execute("SELECT table_id FROM club_games")]
        for number in range(games - 3 * len(played)):
            copy, original = secrets.token_hex(12), played[number % len(played)]
            db.execute("INSERT INTO tables VALUES (?, ?, 'finished', 1, 0)", (copy, copy))
            db.execute(
                "INSERT INTO changes SELECT ?, version, number, at, steps, waiting, due, notices,"
                " setup, mover FROM changes WHERE table_id = ?",
                (copy, original),
            )
            db.execute(
                "INSERT INTO club_games SELECT ?, club_id, season, 0, at - ?, game, ?, places,"
                " struck, edition FROM club_games WHERE table_id = ?",
                (copy, number, json.dumps(chance.sample(range(1, names + 1), 6)), original),
            )
    return database, people


def cpu_for_an_evening(database, people):
    with bluffhouse(database, LIMITS_ON) as server:
        before = cpu_seconds(server)
        evening(server, people, THINK_MS)
        return cpu_seconds(server) - before


def beside(play, job, *args):
    """A job's result, and how other tables fared meanwhile."""
    with ThreadPoolExecutor(1) as pool:
        running_job, delays = pool.submit(job, *args), []
        while not running_job.done():
            delays += play(100, rate=100, scatter=True)["delays"]
    delays.sort()
    others = f"{delays[len(delays) * 99 // 100]:.0f} ms, and slowest {delays[-1]:.0f} ms"
    return running_job.result(), f"other tables' 99th percentile {others}"


def delete(database, people):
    club, start = json.loads(people.read_text())["club"], time.perf_counter()
    command = ("-m", "bluffhouse", "tables", "delete", club, "--database", database)
    subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def club(folder):
    usual, full = make_club(folder, 20, 6, 200), make_club(folder, 200, 60, 2000)
    small, large = cpu_for_an_evening(*usual), cpu_for_an_evening(*full)
    print(
        f"club         a deal takes {small:.2f} CPU-seconds at 20 names, 6 phones and 200 games,"
        f" and {large / small:.1f} times that at ten times each"
    )
    with load(bluffhouse(full[0], LIMITS_ON), "dice") as play:
        seen, others = beside(play, evening, play.server, full[1], THINK_MS)
        print(
            f"             the larger: {seen['refused']} refused, the largest answer"
            f" {seen['largest'] / 1e3:.1f} KB, {others}"
        )
        seconds, others = beside(play, delete, *full)
        print(f"             deleting it: {seconds:.1f} s, {others}")

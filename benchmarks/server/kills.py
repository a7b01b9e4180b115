"""Kill the server in mid-play, again and again: python benchmarks/server/kills.py [KILLS]

Each life is a real server process on one SQLite file, ended by SIGKILL with moves in flight. They
are forked from a process that has done the imports, which would otherwise take most of the time.
"""

import asyncio
import json
import multiprocessing
import random
import signal
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from bluffhouse import Match, make_bot
from bluffhouse.core.registry import GAMES
from bluffhouse.server.run import serve
from bluffhouse.server.settings import Settings


def live(database, pipe):
    settings = Settings(port=0, database=database, limits=False, pace=0)
    serve(settings, lambda sharing, _: pipe.send(sharing.local_url), print)


def warm_up(database):
    """Import all that a server uses, by starting and stopping one and moving in each game."""
    serve(
        Settings(port=0, database=database), lambda *_: signal.raise_signal(signal.SIGTERM), print
    )
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for game in GAMES:
        match = Match(game)
        match.play(
            match.to_move[0], str(make_bot(game, "easy").choose(match.view(match.to_move[0])))
        )


class Player:
    """Plays one table after another against bots, and notes each move that is acknowledged."""

    def __init__(self, game):
        self.game, self.seat = game, None

    def sit(self, url):
        if self.seat is None:
            table = {"game": self.game, "name": "Ann", "level": "easy", "coach": False}
            body = json.dumps(table | {"start": True}).encode()
            with build_opener(ProxyHandler({})).open(f"{url}/api/tables", body) as answer:
                self.seat = json.load(answer)

    async def play(self, url, acknowledged):
        table, move = self.seat["table"], None
        with suppress(OSError, WebSocketException):
            async with connect(f"ws{url[4:]}/api/tables/{table}/live", proxy=None) as socket:
                await socket.send(json.dumps({"token": self.seat["token"]}))
                async for text in socket:
                    state = json.loads(text)
                    if state["type"] == "error":
                        assert state["status"] == 409, state  # a bot cut in first
                        move = None
                        continue
                    if "ack" in state:
                        acknowledged.append((table, state["version"], f"0 {move}"))
                        move = None
                    if state["finished"]:
                        self.seat = None
                        return
                    if move is None and 0 in state["waiting"]:
                        move = random.choice(state["legal"][:6])
                        await socket.send(json.dumps({"turn": state["turn"], "move": move}))


async def play_and_kill(server, url, players):
    acknowledged, enough = [], random.randint(1, 12)
    playing = asyncio.gather(*(player.play(url, acknowledged) for player in players))
    async with asyncio.timeout(300):
        while len(acknowledged) < enough and not playing.done():
            await asyncio.sleep(random.random() / 200)
    server.kill()
    await playing
    return acknowledged


def lost(database, moves):
    query = "SELECT steps FROM changes WHERE table_id = ? AND version = ?"
    with closing(sqlite3.connect(database)) as db:
        found = [db.execute(query, move[:2]).fetchone() or ("",) for move in moves]
    return {
        move for move, (steps,) in zip(moves, found, strict=True) if steps.split("\n")[0] != move[2]
    }


def main(kills):
    fork, players = multiprocessing.get_context("fork"), [Player(game) for game in GAMES]
    moves, latest, missing = [], [], set()
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent, prefix="scratch-") as folder:
        database = str(Path(folder, "kills.db"))
        warm_up(str(Path(folder, "warm.db")))
        for _ in range(kills):
            ours, theirs = fork.Pipe()
            server = fork.Process(target=live, args=(database, theirs))
            server.start()
            theirs.close()
            try:
                url = ours.recv()
                missing |= lost(database, latest)  # now that the server has recovered the file
                for player in players:
                    player.sit(url)
                latest = asyncio.run(play_and_kill(server, url, players))
            finally:
                server.kill()
                server.join()
            moves += latest
        missing |= lost(database, moves)
        with closing(sqlite3.connect(database)) as db:
            (verdict,) = db.execute("PRAGMA integrity_check").fetchone()
    print(
        f"{kills:,} kills, {len(moves):,} acknowledged moves, {len(missing)} lost; file: {verdict}"
    )
    sys.exit(bool(missing) or verdict != "ok")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)

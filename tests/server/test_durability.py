import random
import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import psutil
import pytest
from websockets.exceptions import WebSocketException

from bluffhouse import Match
from tests.server import positions
from tests.server.harness import DICE, WEATHER, Server, ok, play_out, refused, wait_for

KILLS = 20


class Regular:
    """Plays game after game against bots, and sends a move again until it is acknowledged."""

    def __init__(self, server, game, seed):
        self.server, self.game, self.rng = server, game, random.Random(seed)
        self.acknowledged = {}  # by table: (turn, move)
        self.players = []
        self.pending = None

    def play(self, stopping):
        player = None
        while player or not stopping.is_set():
            try:
                if player is None:
                    player = self.server.create(self.game, 4, start=True, clock=3600)
                    self.players.append(player)
                    self.acknowledged[player.table] = []
                self._finish(player)
                player = None
            except (OSError, httpx.TransportError, WebSocketException):
                if stopping.is_set() and self.server.process.poll() is not None:
                    raise
                time.sleep(0.1)

    def _finish(self, player):
        with player.connect() as socket:
            state = socket.first
            while self.pending or not state["finished"]:
                if self.pending is None and state["legal"]:
                    self.pending = state["turn"], self.rng.choice(state["legal"][:6])
                if self.pending is None:
                    state = socket.receive()
                    continue
                socket.send(turn=self.pending[0], move=self.pending[1])
                state = socket.answer()
                assert state.get("ack") == self.pending[0], state
                self.acknowledged[player.table].append(self.pending)
                self.pending = None


def check_moves(acknowledged, steps):
    for turn, move in acknowledged:
        # A turn is the number of steps before its question, which four may answer together.
        answers = steps[turn : turn + (4 if move.startswith("weather") else 1)]
        assert answers.count(f"0 {move}") == 1


def test_no_acknowledged_move_is_lost_or_doubled_when_the_server_is_killed(tmp_path):
    rng, stopping = random.Random(1), threading.Event()
    with Server(tmp_path) as server, ThreadPoolExecutor(4) as pool:
        regulars = [Regular(server, game, seed) for seed, game in enumerate([DICE, WEATHER] * 2)]
        playing = [pool.submit(regular.play, stopping) for regular in regulars]

        def acknowledged():
            tables = (item for regular in regulars for item in regular.acknowledged.copy().items())
            return {table: moves[:] for table, moves in tables}

        def total():
            return sum(map(len, acknowledged().values()))

        abandoned = []
        try:
            for kill in range(KILLS):
                enough = total() + rng.randint(5, 30)
                wait_for(lambda enough=enough: total() >= enough)
                if kill % 5 == 0:  # nobody will come back to these: only a clock can end them
                    record = positions.dice("1", "2", then=["0 bid 2x*"])
                    abandoned.append(server.seat_record(record, clock=5)[0])
                time.sleep(rng.random() / 30)
                server.kill()
                promised = acknowledged()
                server.start()
                steps = {table: [] for table in promised}
                for table, text in server.execute(
                    "SELECT table_id, steps FROM changes ORDER BY table_id, version"
                ):
                    steps.setdefault(table, []).extend(text.splitlines())
                for table, moves in promised.items():
                    check_moves(moves, steps[table])
        finally:
            stopping.set()
        for future in playing:
            future.result()
        for regular in regulars:
            for player in regular.players:
                record, moves = player.get("/record"), regular.acknowledged[player.table]
                check_moves(moves, record["steps"])
                assert sum(step.startswith("0 ") for step in record["steps"]) == len(moves)
                assert Match.from_record(record).finished
        for ann in abandoned:
            query = f"SELECT 1 FROM tables WHERE id = '{ann.table}' AND status = 'finished'"
            wait_for(lambda query=query: server.execute(query))
        assert server.log == ""


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.database, timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(server):
    """No file of the server's may grow."""
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (Path(f"{server.database}-wal").stat().st_size, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("trouble", [locked, full] if sys.platform == "linux" else [locked])
def test_a_failed_write_refuses_the_move_and_leaves_the_table_as_it_was(tmp_path, trouble):
    with Server(tmp_path) as server:
        ann, bo = server.seat_record(positions.dice("12", "34"))
        with bo.connect() as socket:
            before = ann.get()
            with trouble(server):
                answer = ann.move("bid 2x2")
                assert refused(answer) == (503, "server.not-stored")
                assert answer.headers["retry-after"]
                assert ann.get() == before
                assert refused(server.http.get("/health")) == (503, "server.not-stored")
            assert server.http.head("/health").status_code == 200
            ok(ann.move("bid 1x1"))
            assert socket.receive()["view"]["bids"] == [[0, {"count": 1, "face": 1}]]
        assert "The database failed" in server.log
        assert "2x2" not in server.log


def test_a_bot_tries_again_after_a_failed_write(tmp_path):
    with Server(tmp_path) as server:
        server.execute(
            "CREATE TRIGGER failing BEFORE INSERT ON changes WHEN NEW.version > 1"
            " BEGIN SELECT abs(-9223372036854775807 - 1); END"
        )
        ann, _ = server.seat_record(positions.dice("1", "2", then=["0 bid 2x*"]), {1: "easy"})
        wait_for(lambda: ann.get() and "The database failed" in server.log)
        server.execute("DROP TRIGGER failing")
        wait_for(lambda: ann.get()["finished"])


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE changes SET steps = '0 bid 99x9'",
        "UPDATE changes SET steps = 'start 0'",
        "UPDATE changes SET steps = ''",
        "UPDATE changes SET setup = '{\"code\": 7'",
        "UPDATE changes SET setup = NULL",
        "UPDATE changes SET notices = 'x'",
    ],
)
def test_a_damaged_table_says_so_and_stops_no_other(server, damage):
    ann, _ = server.seat_record(positions.dice("1", "2"), {1: "easy"})
    server.execute(f"{damage} WHERE table_id = '{ann.table}'")
    assert refused(ann.request("GET")) == (503, "server.damaged")
    with ann.connect() as socket:
        assert socket.first["key"] == "server.damaged"
    assert f"Table {ann.table} is damaged" in server.log
    ok(server.http.post("/api/summaries", json={"tables": [{"table": ann.table}]}))
    play_out(server.party(people=1, options={"dice": 1}))


def test_an_idle_table_leaves_memory_and_one_in_use_stays(brisk):
    idle, _ = brisk.seat_record(positions.dice("1", "2"))
    watched, _ = brisk.seat_record(positions.dice("1", "2"))
    with watched.connect():
        idle.get()
        # Only a table that is read again will show this.
        brisk.execute(
            "UPDATE changes SET steps = replace(steps, 'roll 0 1', 'roll 0 5')"
            f" WHERE table_id IN ('{idle.table}', '{watched.table}')"
        )

        def read_again():
            time.sleep(3)  # longer than --idle-seconds, which each request starts again
            return idle.get()["view"]["cup"] == [5]

        wait_for(read_again)
        assert watched.get()["view"]["cup"] == [1]

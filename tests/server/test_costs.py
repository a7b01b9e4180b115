"""No request may cost much more than it weighs."""

import asyncio
import json
import os
import socket as sockets
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from select import select

import msgspec
import psutil
import pytest

from bluffhouse import Match, coach
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.registry import GAMES
from bluffhouse.routes.frames import replay
from bluffhouse.routes.reports import LONGEST_REPLAY
from bluffhouse.server.api import limits
from bluffhouse.server.payer import UNCHARGED, payer
from bluffhouse.server.workers.queue import WorkQueue
from tests.server import positions
from tests.server.harness import PATIENCE, WEATHER, Server, ok, play_out, refused, wait_for

FINISHED = positions.dice("3", "*", then=["0 bid 2x3", "1 challenge"])
RELEASED_BOT = Path(__file__).parents[1] / "releases/0.1.0/examples/remote_bot.py"
# Runs the bot unchanged, but with a seat in a game that is already long.
ALREADY_SEATED = """
import io, runpy, sys, urllib.request
urllib.request.urlopen = lambda *_: io.StringIO(sys.argv[3])
runpy.run_path(sys.argv[2])
"""


def as_json(value):
    return json.loads(msgspec.json.encode(value))


@pytest.mark.parametrize("game", GAMES)
def test_a_replays_changes_add_up_to_every_view(game):
    match = Match(game, seed=1)
    while not match.finished and len(match.steps) < 150:
        seat = match.to_move[0]
        match.play(seat, match.legal(seat)[len(match.steps) % -2])
    record, holder = match.record(), {}
    played = Playthrough.before(record)
    for frame in as_json(replay(record))["frames"]:
        for path, value in frame["changes"]:
            *parents, last = "view", *path
            place = holder
            for key in parents:
                place = place[key]
            if isinstance(place, list):
                place[last : last + 1] = [value]
            else:
                place[last] = value
        list(played.follow(record["steps"][len(played.steps) : frame["step"]]))
        assert holder["view"] == as_json(played.game.present(played.game.open_view(played.state)))


def test_a_replay_grows_in_line_with_its_steps(server):
    record = positions.long_dice(1000, climb=True, players=6)
    zipped = server.http.post("/api/replay", json=record)
    plain = server.http.post("/api/replay", json=record, headers={"Accept-Encoding": ""})
    assert zipped.content == plain.content
    assert len(plain.content) < 400 * 1000
    assert zipped.num_bytes_downloaded < 2.1 * len(json.dumps(record))


def test_a_long_review_delays_no_table_hint_replay_or_short_review(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        process = psutil.Process(server.process.pid)
        long = positions.long_dice(LONGEST_REPLAY)
        waiting = pool.submit(server.http.post, "/api/review", json=long)
        lowest = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
        # On Windows, a venv's python.exe starts the real one as its child.
        *_, reviewer = wait_for(
            lambda: [it for it in process.children(recursive=True) if it.nice() == lowest]
        )
        reviewer.suspend()
        try:
            over, _ = server.seat_record(FINISHED)
            assert over.get("/review") == as_json(coach.review(FINISHED))
            over.get("/replay")
            ann = server.create(options={"dice": 2}, start=True)
            wait_for(lambda: ann.get()["legal"])
            ok(ann.post("/hint"))
            play_out([ann])
            assert not waiting.done()
        finally:
            reviewer.kill()
        assert refused(waiting.result()) == (503, "server.worker-failed")


def test_addresses_take_turns_at_a_worker():
    async def order():
        finished = []

        async def call(address):
            payer.set(UNCHARGED._replace(address=address))
            await queue.call(PATIENCE, os.getpid)
            finished.append(address)

        with closing(WorkQueue(1, 0)) as queue:
            await asyncio.gather(*map(call, ["greedy"] * 9 + ["modest"]))
        return finished

    assert asyncio.run(order()).index("modest") == 1


def test_uploads_that_never_finish_cannot_fill_the_memory(server):
    size = 5_000_000
    head = f"POST /api/replay HTTP/1.1\r\nHost: here\r\nContent-Length: {size}\r\n\r\n".encode()
    padded = json.dumps(FINISHED).ljust(size)
    with ExitStack() as stack:
        uploads = [
            stack.enter_context(sockets.create_connection(("127.0.0.1", server.port)))
            for _ in range(limits.UPLOAD_BYTES_IN_MEMORY // size + 1)
        ]
        for upload in uploads:
            with suppress(ConnectionError):  # the server may refuse it
                upload.sendall(head + b" " * (size - 1))
        (answered, *_), _, _ = select(uploads, [], [], PATIENCE)
        assert answered.recv(12) == b"HTTP/1.1 429"
        ok(server.http.post("/api/replay", json=FINISHED))
    wait_for(lambda: server.http.post("/api/replay", content=padded).status_code == 200)


def test_files_that_would_take_much_memory_to_parse_are_refused(server):
    answer = server.http.post("/api/replay", content="[" + "[]," * 500_000 + "0]")
    assert refused(answer) == (413, "server.limit.steps")
    answer = server.http.post(f"/api/games/{WEATHER}/rules/read", content="a." * 4000 + "a = 1")
    assert refused(answer) == (422, "rulesfile.outsized")


def test_renames_keep_one_setup_and_the_table_opens_again_whole(tmp_path):
    with Server(tmp_path) as server:
        ann, bo = server.party(options={"dice": 1})
        for number in range(20):
            ok(ann.request("PUT", "/name", name=f"Ann {number}"))
        record = play_out([ann, bo])
        for name in ("Cy", "Dee"):
            ok(ann.request("PUT", "/name", name=name))
        kept = server.execute("SELECT count(setup) FROM changes")
        assert kept == [(4,)]  # the table's making, the game's start and end, and the latest
        with ann.connect() as before:
            server.kill()
        server.start()
        with ann.connect() as after:
            assert after.first == before.first
        assert ann.get("/record") == record and record["players"][0] == "Ann 19"


def test_a_catch_up_is_one_message_below_a_megabyte_and_several_above(server):
    short, *_ = server.seat_record(positions.long_dice(3000))
    with short.connect() as socket:
        assert socket.first["reset"] and "more" not in socket.first

    record = positions.long_dice(12_000)
    match = Match.from_record(record)
    seat = match.to_move[0]
    bots = {other: "normal" for other in range(4) if other != seat}
    player = server.seat_record(record, bots)[seat]
    with player.connect() as socket:  # which takes at most a megabyte in a message
        states = [socket.first]
        while states[-1].get("more"):
            states.append(socket.receive())
    *early, last = states
    assert [state.get("reset") for state in states] == [True] + [None] * len(early)
    assert {(it["version"], it["finished"], *it["legal"]) for it in early} == {(0, False)}
    assert last["legal"] == player.get()["legal"] != []
    assert socket.events[: len(match.events(seat, 0)) - 10] == as_json(match.events(seat))[:-10]

    link, me = f"{server.url}/t/{player.table}", json.dumps({"token": player.token, "seat": seat})
    command = [sys.executable, "-c", ALREADY_SEATED, link, RELEASED_BOT, me]
    said = subprocess.check_output(command, encoding="utf-8", timeout=PATIENCE)
    assert said == ("I won\n" if player.get()["view"]["winner"] == seat else "I lost\n")

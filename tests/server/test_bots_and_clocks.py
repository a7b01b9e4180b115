import os

import psutil
import pytest

from bluffhouse import Match
from bluffhouse.server.workers.bots import WORKERS
from tests.server import positions
from tests.server.harness import DICE, WEATHER, Server, ok, play_out, refused, run_command, wait_for

BOTS = """
import os, time
from pathlib import Path

class Lowest:
    def __init__(self, seed): pass
    def choose(self, view):
        print("thinking aloud")
        return view.legal[0] if view.seat in view.to_move else None

class Eager(Lowest):
    def choose(self, view): return view.legal[0]

class Hangs(Lowest):
    def choose(self, view):
        Path(__file__).with_name(f"hung-{os.getpid()}").touch()
        time.sleep(3600)

class Raises(Lowest):
    def choose(self, view): raise KeyError("oops")

class Cheats(Lowest):
    def choose(self, view): return "bid 30x5"

class Quits(Lowest):
    def choose(self, view): os._exit(3)
"""


def own_bots(folder, *names):
    (folder / "mine.py").write_text(BOTS, encoding="utf-8")
    return [f"--bot={name}={folder / 'mine.py'}:{name}" for name in names]


def times(server, player):
    query = f"SELECT at FROM changes WHERE table_id = '{player.table}' ORDER BY version"
    return [at for (at,) in server.execute(query)]


@pytest.fixture(scope="module")
def hosting(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    bots = own_bots(folder, "Lowest", "Eager", "Hangs", "Raises", "Cheats", "Quits")
    with Server(folder, *bots, "--bot-seconds", 3) as running:
        yield running


def test_a_hosts_own_bot_is_offered_and_plays(hosting):
    assert "Lowest" in ok(hosting.http.get("/api/games"))["games"][0]["bots"]
    ann, _ = hosting.seat_record(positions.dice("12", "34", then=["0 bid 3x3"]), {1: "Lowest"})
    wait_for(lambda: ann.get()["legal"])
    assert play_out([ann])["steps"][4] == "1 bid 3x4"


def test_a_bot_may_call_calza_on_a_persons_turn(hosting):
    record = positions.dice("12", "34", "55", then=["0 bid 2x5"], calza=True)
    ann, *_ = hosting.seat_record(record, {2: "Eager"})
    assert wait_for(lambda: ann.get()["view"]["scores"][2] == 3)


@pytest.mark.parametrize(
    ("bot", "logged"),
    [("Hangs", "no answer in 3 s"), ("Raises", "oops"), ("Cheats", "30x5"), ("Quits", "status 3")],
)
def test_a_bot_that_fails_is_replaced_for_that_move(hosting, bot, logged):
    ann, _ = hosting.seat_record(positions.dice("1", "2", then=["0 bid 2x*"]), {1: bot})
    assert play_out([ann])["steps"][-1] == "1 challenge"
    assert logged in hosting.log


def test_bots_that_hang_hold_up_no_other_table_and_die_with_the_server(tmp_path):
    record = positions.dice("1", "2", then=["0 bid 1x1"])
    with Server(tmp_path, *own_bots(tmp_path, "Hangs", "Lowest"), "--bot-seconds", 600) as server:
        stuck = [server.seat_record(record, {1: "Hangs"})[0] for _ in range(WORKERS + 2)]
        versions = [ann.get()["version"] for ann in stuck]
        wait_for(lambda: len([*tmp_path.glob("hung-*")]) == WORKERS)
        for level in ("Lowest", "normal"):
            play_out(server.seat_record(record, {1: level})[:1])
        assert [ann.get()["version"] for ann in stuck] == versions
        workers = psutil.Process(server.process.pid).children()
    assert len(workers) == WORKERS + 1

    def alive(worker):
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    wait_for(lambda: not any(map(alive, workers)))


@pytest.mark.parametrize("bot", ["mine", "mine=absent.py:Bot", "normal=absent.py:Bot"])
def test_a_bot_that_cannot_be_seated_stops_the_start(tmp_path, bot):
    done = run_command("serve", "--port", 0, "--database", tmp_path / "t.db", "--bot", bot)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(("game", "options"), [(DICE, {"dice": 1}), (WEATHER, {"rounds": 1})])
def test_the_expert_can_be_seated(server, game, options):
    ann = server.create(game, 3, options=options)
    ok(ann.request("PUT", "/seats/1/bot", level="expert"))
    ok(ann.post("/start"))
    play_out([ann])
    assert "expert" not in server.log


def test_a_game_that_only_bots_are_left_in_can_be_skipped(tmp_path):
    with Server(tmp_path, "--pace", 10) as server:
        record = positions.dice("12345", "12345", "12345", "12345", then=["0 bid 20x5"])
        ann, bo, *_ = server.seat_record(record, {2: "easy", 3: "expert"})
        assert refused(ann.post("/skip")) == (409, "server.not-skippable")
        ok(bo.move("challenge"))
        ok(bo.request("DELETE", "/seats/1"))
        assert ann.get()["skippable"]
        assert ann.spectator().post("/skip").status_code == 401
        ok(ann.post("/skip"))
        assert Match.from_record(ann.get("/record")).winner == ann.get()["view"]["winner"] != 0


def test_a_bot_moves_for_each_player_whose_clock_runs_out(server):
    ann, bo, *_ = server.seat_record(positions.before_weather(), clock=5)
    with ann.connect() as socket:
        assert 0 <= socket.first["clock"] <= 7
        ok(bo.move("weather sun wind cloud"))
        socket.until(lambda message: message["view"]["phase"] != "weather")
    late = [e["args"]["name"] for e in socket.events if e["key"] == "server.notice.timeout"]
    assert late == ["Ann", "小白", "Dee"]
    asked, _, first_timeout, *_ = times(server, ann)
    assert first_timeout - asked > 4.9
    assert not any(seat["bot"] for seat in ann.get()["table"]["seats"])


def test_a_pause_stops_moves_bots_and_the_clock(server):
    ann, bo = server.seat_record(positions.dice("123", "345", then=["0 bid 1x1"]), clock=600)
    ok(ann.post("/pause"))
    assert refused(bo.move("challenge")) == (409, "server.paused")
    version = ok(bo.request("PUT", "/seats/1/bot"))["version"]
    play_out(server.party(people=1, options={"dice": 1}))  # other bots have had their turn
    assert (ann.get()["version"], ann.get()["clock"]) == (version, None)
    ok(ann.post("/resume"))
    assert wait_for(lambda: ann.get()["waiting"] == [0])


SETTABLE_CLOCK = """
import pathlib, time
real, offset = time.time, pathlib.Path(__file__).with_name("offset")
time.time = lambda: real() + float(offset.read_text() or 0)
"""


def test_setting_the_machines_clock_moves_no_deadline(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SETTABLE_CLOCK, encoding="utf-8")
    (offset := tmp_path / "offset").touch()
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    with Server(tmp_path, env={"PYTHONPATH": path}) as server:
        ann, _ = server.seat_record(positions.dice("12", "34"), clock=600)
        ok(ann.request("PATCH", clock=900))
        for seconds in (3600, -3600):
            offset.write_text(str(seconds), encoding="utf-8")
            assert 700 < ann.get()["clock"] <= 900
        server.kill()
        server.start()  # what was stored now lies in the future
        assert 700 < ann.get()["clock"] <= 900
        ok(ann.request("PUT", "/seats/0/bot"))
        wait_for(lambda: ann.get()["waiting"] == [1])


def test_a_restart_gives_the_full_time(tmp_path):
    with Server(tmp_path) as server:
        ann, _ = server.seat_record(positions.dice("1", "2"), clock=600)
        ann.get()
        server.kill()
        server.execute("UPDATE changes SET at = at - 900, due = due - 900")
        server.start()
        now = ann.get()
        assert (now["version"], now["clock"] > 500) == (1, True)

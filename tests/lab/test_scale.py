"""Real processes: several workers, Ctrl-C, deaths, and a Dask cluster."""

import json
import os
import signal
import subprocess
import sys
import tracemalloc
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psutil
from msgspec.structs import replace

from bluffhouse.lab.play import Batch, play
from bluffhouse.lab.workers import Local
from tests.lab.helpers import DICE, WCS, InProcess, cli, job, report, start, wait_for

BOTS = Path(__file__).with_name("bots.py")


def test_any_number_of_workers_and_any_hash_seed_give_the_same_bytes(tmp_path):
    def run(workers):
        files = tmp_path / f"{workers}.csv"
        words = ["simulate", WCS, "--bots", f"normal,easy,{BOTS}:Untidy", "--games", 8, "--json"]
        out, _ = cli(*words, "--workers", workers, "--csv", files, PYTHONHASHSEED=str(workers))
        return out, files.read_bytes()

    alone = run(1)
    assert json.loads(alone[0])["forfeits"] == []
    assert run(3) == alone


def test_ctrl_c_reports_the_games_so_far(tmp_path):
    words = ["simulate", DICE, "--bots", "random", "--games", 10**8, "--workers", 2, "--json"]
    process = start(*words, "--records", tmp_path, "--csv", tmp_path / "games.csv")
    try:
        wait_for(lambda: len(list(tmp_path.glob("*.json"))) > 10)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=120)
    finally:
        process.kill()
    found = json.loads(out)
    assert (process.returncode, found["interrupted"]) == (130, True)
    assert "Traceback" not in err
    assert len((tmp_path / "games.csv").read_bytes().splitlines()) == found["games"] + 1
    assert found["measures"] == report(job(games=found["games"]))["measures"]


def test_a_killed_local_worker_is_replaced():
    others = set(psutil.Process().children())

    class Unlucky(Local):
        def submit(self, planned, numbers):
            if 20 in numbers:
                (worker,) = set(psutil.Process().children()) - others
                worker.kill()
            return super().submit(planned, numbers)

    planned = job(games=60)
    assert report(planned, workers=partial(Unlucky, 1)) == report(planned)


def test_a_failure_late_in_a_run_keeps_the_games_before_it():
    class Failing(InProcess):
        def submit(self, planned, numbers):
            future = super().submit(planned, numbers)
            if numbers[-1] >= 30:
                future = Future()
                future.set_exception(OSError("no route"))
            return future

    found = report(job(games=60), workers=Failing)
    assert 0 < found["games"] <= 30
    assert found["error"]["args"]["cause"] == "OSError: no route"


def test_memory_does_not_grow_with_the_games(tmp_path):
    one = play(job(), 0)

    class Repeating(InProcess):
        def submit(self, planned, numbers):
            future = Future()
            future.set_result(Batch([replace(one, number=number) for number in numbers], 0))
            return future

    def peak(games):
        tracemalloc.start()
        try:
            report(job(games=games), workers=Repeating, csv=tmp_path / "games.csv")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(4000) < 1.3 * peak(1500)


def test_a_cluster_survives_the_death_of_one_of_its_two_workers(tmp_path):
    file, gate = tmp_path / "scheduler.json", {"GATE": str(tmp_path)}
    quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    words = ["simulate", DICE, "--bots", f"{BOTS}:Waits,odds", "--games", 40, "--json"]
    words += ["--move-time", 600, "--option", "dice=2"]
    with ExitStack() as stack:

        def own(process):
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        def dask(role, *flags):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *quiet, *flags]
            command += ["--scheduler-file", file]
            env = os.environ | gate
            return own(subprocess.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.DEVNULL))

        dask("scheduler", "--port", "0")
        workers = [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        wait_for(lambda: file.exists() and file.read_bytes().endswith(b"}"))
        run = own(start(*words, "--cluster", json.loads(file.read_bytes())["address"]))
        # Both are in the middle of a game when one dies.
        wait_for(lambda: all((tmp_path / f"playing-{it.pid}").exists() for it in workers))
        workers[0].kill()
        (tmp_path / "open").touch()
        out, err = run.communicate(timeout=300)
    assert run.returncode == 0, err
    assert json.loads(out)["games"] == 40
    assert out == cli(*words, "--workers", 1, **gate)[0]

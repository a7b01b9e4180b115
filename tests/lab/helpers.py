import json
import os
import subprocess
import sys
import time
from pathlib import Path
from threading import Event

from bluffhouse.lab.planning import Request, plan
from bluffhouse.lab.study import Files, study
from bluffhouse.lab.workers import InProcess

EXAMPLES = Path(__file__).parents[2] / "examples"
DICE, WCS = "liars-dice", "wind-cloud-sun"
ENGLISH = os.environ | {"BLUFFHOUSE_LANG": "en"}


def job(command="simulate", game=DICE, bots=("random",), rules=(), **asked):
    usual = {"players": None, "preset": None, "options": None, "games": 20, "seed": 0, "only": None}
    request = Request(game, **usual | {"max_steps": 10_000, "move_time": 60} | asked)
    return plan(command, request, [str(bot) for bot in bots], [Path(it) for it in rules])


def report(planned, folder=Path(), workers=InProcess, csv=None, records=None):
    return study(planned, workers, Files(csv, records, folder / "forfeits"), Event())


def start(*words, cwd=None, **env):
    return subprocess.Popen(
        [sys.executable, "-m", "bluffhouse", *map(str, words)],
        cwd=cwd,
        env=ENGLISH | env,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def cli(*words, status=0, **where):
    process = start(*words, **where)
    out, err = process.communicate(timeout=300)
    assert process.returncode == status, err
    return out, err


def cli_json(*words, **where):
    return json.loads(cli(*words, "--json", **where)[0])


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found

"""Starting a server and the Node clients that load it."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil

HERE = Path(__file__).parent
TABLES = 50


@contextmanager
def running(*command):
    pipe = subprocess.PIPE
    env = os.environ | {"NODE_ENV": "production"}
    with psutil.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=HERE, env=env) as process:
        try:
            process.first_line = process.stdout.readline()
            if not process.first_line:
                sys.exit(f"{command} did not start")
            yield process
        finally:
            process.terminate()


def megabytes(server):
    return sum(it.memory_info().rss for it in (server, *server.children())) / 1e6


def bluffhouse(database, limits="--no-limits"):
    options = ("--port", "0", "--no-browser", limits, "--database", str(database))
    return running(sys.executable, "-m", "bluffhouse", "serve", *options)


def url_of(server):
    return re.search(r"http://[\d.:]+", server.first_line)[0]


def cpu_seconds(server):
    return sum(server.cpu_times()[:2])


def order(clients, **wanted):
    print(json.dumps(wanted), file=clients.stdin, flush=True)
    return json.loads(clients.stdout.readline())


@contextmanager
def load(starting, kind, tables=TABLES):
    """Start a server and its clients, and give a function that plays moves and measures them."""
    with starting as server:
        url = url_of(server)
        with running("node", "load.js", kind, url, str(tables)) as clients:

            def play(moves, rate=None, scatter=False):
                before = cpu_seconds(server)
                result = order(clients, moves=moves, rate=rate, scatter=scatter)
                cpu = cpu_seconds(server) - before
                return result | {
                    "per_cpu": moves / cpu,
                    "per_second": moves / result["seconds"],
                    "megabytes": megabytes(server),
                }

            play.server, play.url = server, url
            yield play

"""Each command of `bluffhouse`, and the library's first calls."""

import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import inputs
from stopwatch import Row, Stopwatch
from typer.main import get_command

from bluffhouse.cli.main import build_app
from tests.server.harness import Server, environment

# A .json is one of inputs.GAMES, and a .db holds that many games. CLUB and TABLE are in the .db.
COMMANDS = [
    "--help",
    "serve --database 0.db",
    "serve --database 200.db",
    "play liars-dice --players 2 --option dice=2 --seed 1",
    "play dahua --players 8 --bots expert --seed 1",
    "play wind-cloud-sun --bots expert --seed 1",
    "rules liars-dice",
    "rules wind-cloud-sun --template",
    "replay short.json",
    "replay long.json",
    "review short.json",
    "review long.json",
    "review market.json",
    "odds 3x5 --dice 6",
    "odds 16x5 --dice 40 --game dahua --mine 12555",
    "simulate liars-dice --players 2 --games 10",
    "simulate wind-cloud-sun --games 200 --html report.html",
    "simulate wind-cloud-sun --games 5000",
    "compare liars-dice default calza=on --games 10",
    "compare wind-cloud-sun default rounds=6 --games 100",
    "arena liars-dice easy normal --players 2 --games 10",
    "arena liars-dice expert normal --games 100",
    "arena wind-cloud-sun expert normal --games 20",
    "sweep liars-dice --players 2 --vary dice=1,2 --games 20",
    "sweep wind-cloud-sun --players 3 --vary ties=later,earlier --vary rounds=4,5 --games 100",
    "sweep wind-cloud-sun --players 3 --vary ties=later,earlier --vary 'coins=[],[2,1]'",
    "report short.json",
    "report --database 200.db --html report.html",
    "solve 1v1",
    "solve 2v2",
    "solve 3v2",
    "exploit liars-dice odds --option dice=1",
    "exploit liars-dice expert --option dice=3 --queries 20000",
    "tables list --database 1.db",
    "tables list --database 200.db",
    "tables new-key CLUB --database 200.db",
    "tables delete TABLE --database 200.db",
    "backup copy --force --database 1.db",
    "backup copy --force --database 200.db",
    "restore 1.db --database restored",
    "restore 200.db --database restored",
]
BATCH = "from bluffhouse.solver.batch import Batch; b = Batch({}); b.step(b.random_actions())"
LIBRARY = {
    "library: an expert's first move": "import bluffhouse as b; m = b.Match('liars-dice');"
    " b.make_bot('liars-dice', 'expert').choose(m.view(m.to_move[0]))",
    "library: the first Batch step, 16 games": BATCH.format("16"),
    "library: the first Batch step, 65,536 games of 6": BATCH.format("65536, players=6"),
}
ALWAYS_THE_FIRST_MOVE = "1\n" * 2000  # for `play`


def untimed() -> list[str]:
    names = []
    for name, command in get_command(build_app()).commands.items():
        names += [f"{name} {part}" for part in getattr(command, "commands", ())] or [name]
    return [f"`{name}`" for name in names if not any(it.startswith(f"{name} ") for it in COMMANDS)]


def _with_inputs(line: str, store: Path, home: Path) -> list[str]:
    """Put fresh copies of the files that a command names in `home`, and return its arguments."""
    words = shlex.split(line)
    for word in words:
        source = store / word
        write = {".json": inputs.write_record, ".db": inputs.write_database}.get(source.suffix)
        if write and word != "0.db":
            if not source.exists():
                write(source)
            shutil.copy(source, home)
    if {"CLUB", "TABLE"} & set(words):
        club, table = source.with_suffix(".codes").read_text(encoding="utf-8").split()
        words = [{"CLUB": club, "TABLE": table}.get(word, word) for word in words]
    return words


def _time(name: str, store: Path, home: Path) -> Stopwatch:
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "NUMBA_CACHE_DIR"), str(home))
    watch = Stopwatch()
    if name in LIBRARY:
        arguments = ["-c", LIBRARY[name]]
    else:
        arguments = ["-m", "bluffhouse", *_with_inputs(name, store, home)]
    if "serve" in arguments:  # until it prints its address
        server = Server(home, database=home / arguments[-1], env=homes)
        with watch:
            server.start()
        server.stop()
        return watch
    with watch:
        ran = subprocess.run(
            [sys.executable, *arguments],
            input=ALWAYS_THE_FIRST_MOVE,
            capture_output=True,
            encoding="utf-8",
            cwd=home,
            env=environment(**homes),
        )
    if ran.returncode:
        sys.exit(f"{name} failed:\n{ran.stderr}")
    return watch


def measure(wanted: str, folder: Path) -> Iterator[Row]:
    for number, name in enumerate([*COMMANDS, *LIBRARY]):
        label = name if name in LIBRARY else f"bluffhouse {name}"
        if wanted in label:
            home = folder / f"command-{number}"
            home.mkdir()
            yield label, _time(name, folder, home), _time(name, folder, home)

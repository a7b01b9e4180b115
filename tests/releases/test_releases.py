"""Whatever a release's manual showed keeps working. Nothing else is pinned here.

`manual/` and `examples/` hold its documented programs, `commands.json` its documented commands (on
few games) with their documented fields, and `observed.json` what `snapshot.py` saw of it.
"""

import json
import runpy
import shlex
from pathlib import Path

import pytest
from bluffhouse.cli.main import build_app
from typer.testing import CliRunner

from tests.releases import snapshot

HERE = Path(__file__).parent


def stored(name):
    return [
        (file.parent, json.loads(file.read_text(encoding="utf-8")))
        for file in sorted(HERE.glob(f"*/{name}"))
    ]


def only_old_fields(new, old):
    """`new` without the fields that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: only_old_fields(new[key], old[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(only_old_fields, new, old))
    return new


def missing_fields(new, fields):
    if isinstance(fields, list):
        yield from missing_fields(new[0], fields[0])
    elif fields:
        for key, within in fields.items():
            yield from missing_fields(new[key], within) if key in new else [key]


@pytest.mark.parametrize("program", sorted(HERE.glob("*/manual/*.py")), ids=lambda it: it.stem)
def test_the_manuals_programs_run(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = runpy.run_path(str(program))
    if program.stem == "interop":
        assert names["state"].is_terminal() and not names["table"].agents
    else:
        assert names["wins"] > 0 if program.stem == "solver" else names["match"].finished


@pytest.mark.parametrize(
    ("folder", "command", "fields"),
    [
        pytest.param(folder, command, fields, id=command[:40])
        for folder, commands in stored("commands.json")
        for command, fields in commands.items()
    ],
)
def test_the_manuals_commands_print_their_fields(folder, command, fields, monkeypatch):
    monkeypatch.chdir(folder)
    result = CliRunner().invoke(build_app(), [*shlex.split(command), "--json"])
    assert result.exit_code == 0, result.output
    printed = json.loads(result.stdout)
    assert list(missing_fields(printed, fields)) == []
    assert not any(bot["forfeits"] for bot in printed.get("bots", []))


@pytest.mark.parametrize(
    "seen",
    [game for _, games in stored("observed.json") for game in games],
    ids=lambda seen: f"{seen['record']['game']}-{len(seen['record']['players'])}",
)
def test_views_events_refusals_and_encodings_are_as_they_were(seen):
    now = list(snapshot.positions(seen["record"]))
    assert only_old_fields(now, seen["positions"]) == seen["positions"]
    assert list(snapshot.spiel_digests(seen["string"], seen["actions"])) == seen["digests"]

"""Advice for each way of installing. `tests/installed` follows it with the real installers."""

import json
import os
import sys
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

from bluffhouse.core import extras, installation
from bluffhouse.core.shell import command_line

FROM_GIT = {"url": "file:///repo", "vcs_info": {"vcs": "git", "requested_revision": "v2"}}
FRESH = "bluffhouse[lab,solver] @ git+file:///repo@v2"
PYTHON = str(Path("env/python"))
HERE = "." + os.sep


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes an environment that has the `lab` extra, with the marks that an installer leaves."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BLUFFHOUSE_LAUNCHER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "env"))
    monkeypatch.setattr(sys, "executable", str(tmp_path / PYTHON))
    monkeypatch.setattr(extras, "MODULES", {"solver": "no_such_module", "lab": "json"})
    monkeypatch.setattr(installation, "distribution", lambda _: PathDistribution(tmp_path))
    (tmp_path / "env").mkdir()

    def install(installer, *marks, source=FROM_GIT):
        Path("INSTALLER").write_text(installer, encoding="utf-8")
        Path("direct_url.json").write_text(json.dumps(source), encoding="utf-8")
        for mark in marks:
            Path(mark).touch()

    return install


def advice():
    with pytest.raises(extras.MissingExtra) as missing:
        extras.require("solver")
    return str(missing.value)


@pytest.mark.parametrize(
    ("marks", "command"),
    [
        (["pip"], [HERE + PYTHON, "-m", "pip", "install", "bluffhouse[solver]"]),
        (["uv", "env/uv-receipt.toml"], ["uv", "tool", "install", FRESH]),
        (["uv", "env/pipx_metadata.json"], ["pipx", "install", "--force", FRESH]),
    ],
)
def test_an_extra_is_installed_as_bluffhouse_was(install, marks, command):
    install(*marks)
    assert advice().endswith(f"run: {command_line(command)}")


def test_an_environment_that_uv_made_has_no_pip(install):
    install("uv", "env/CACHEDIR.TAG")
    command = ["uv", "pip", "install", "--python", sys.executable, "bluffhouse[solver]"]
    assert advice().endswith(f"run: {command_line(command)}")


@pytest.mark.parametrize(
    ("marks", "runner"),
    [(["uv"], ["uvx", "--from"]), (["pip", "env/pipx_metadata.json"], ["pipx", "run", "--spec"])],
)
def test_a_temporary_environment_is_asked_for_again(install, marks, runner):
    install(*marks, "CACHEDIR.TAG")
    assert advice().endswith(f"with: {command_line([*runner, FRESH, 'bluffhouse'])}")
    install(*marks, source={"url": "file:///a.whl", "archive_info": {}})
    assert installation.program() == [*runner, "bluffhouse @ file:///a.whl", "bluffhouse"]


def test_the_download_sends_you_to_the_source(install, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert "the download does not include" in advice()
    assert advice().endswith(installation.CHECKOUT_LAUNCHER)
    assert installation.program() == [HERE + PYTHON]


def test_the_program_is_named_as_the_shell_would_find_it(install, monkeypatch, tmp_path):
    def started_as(path):
        monkeypatch.setattr(sys, "argv", [str(path)])
        return installation.program()

    install("pip")
    on_path = tmp_path / "bin" / ("bluffhouse.exe" if os.name == "nt" else "bluffhouse")
    on_path.parent.mkdir()
    on_path.touch(mode=0o755)
    assert started_as(on_path) == ["bluffhouse"]
    assert started_as(tmp_path / "env/bluffhouse") == [HERE + str(Path("env/bluffhouse"))]
    assert started_as(tmp_path.parent / "bluffhouse") == [str(tmp_path.parent / "bluffhouse")]
    assert started_as("src/bluffhouse/__main__.py") == [HERE + PYTHON, "-m", "bluffhouse"]
    monkeypatch.setenv("BLUFFHOUSE_LAUNCHER", "./run")
    assert started_as(on_path) == ["./run"]

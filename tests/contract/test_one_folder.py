"""A game is one folder and one line of the registry. These tests edit a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bluffhouse
from bluffhouse.core.registry import GAMES, folder_name

HERE = Path(__file__).parent
EVERYTHING_ELSE_WORKS = """
from bluffhouse import Match, make_bot
from bluffhouse.cli.main import build_app
from bluffhouse.core.registry import GAMES, load_spec
import bluffhouse.server.api.app, bluffhouse.lab.study, bluffhouse.interop.pettingzoo

build_app()
for game in GAMES:
    spec, match, bot = load_spec(game), Match(game, seed=1), make_bot(game, seed=1)
    spec.coach(), spec.terminal(), spec.measures(), spec.adapter()
    spec.encoding(match.players, match.options)
    while not match.finished:
        match.play(match.to_move[0], bot.choose(match.view(match.to_move[0])))
    print(game)
"""


@pytest.fixture
def package(tmp_path):
    source, caches = Path(bluffhouse.__file__).parent, shutil.ignore_patterns("__pycache__")
    return shutil.copytree(source, tmp_path / "bluffhouse", ignore=caches)


def edit_registry(package, old, new):
    registry = package / "core" / "registry.py"
    text = registry.read_text(encoding="utf-8")
    assert old in text
    registry.write_text(text.replace(old, new), encoding="utf-8")


def python(package, *arguments):
    result = subprocess.run(
        [sys.executable, *arguments],
        cwd=HERE.parents[1],
        env=os.environ | {"PYTHONPATH": str(package.parent)},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_a_new_folder_and_its_line_make_a_game_that_passes_the_contract(package):
    shutil.copytree(HERE / "coin_toss", package / "games" / "coin_toss")
    edit_registry(package, "GAMES = [\n", 'GAMES = [\n    "coin-toss",\n')
    contract = sorted(HERE.glob("test_every_*.py"))
    passed = python(
        package, "-m", "pytest", "-qp", "no:cacheprovider", "-k", "coin-toss", *contract
    )
    assert " passed" in passed
    report = python(package, "-m", "bluffhouse", "simulate", "coin-toss", "--games", "20")
    assert "Coin Toss" in report


@pytest.mark.parametrize("game", GAMES)
def test_the_rest_works_without_a_game(package, game):
    shutil.rmtree(package / "games" / folder_name(game))
    edit_registry(package, f'    "{game}",\n', "")
    left = python(package, "-c", EVERYTHING_ELSE_WORKS).split()
    assert left == [other for other in GAMES if other != game]


def test_only_the_registry_and_the_public_faces_name_a_game():
    package = Path(bluffhouse.__file__).parent
    names = [spelling for game in GAMES for spelling in (game, folder_name(game))]
    naming = {
        file.relative_to(package).as_posix()
        for file in package.rglob("*")
        if file.suffix in (".py", ".js", ".ts", ".css", ".html", ".json")
        and file.relative_to(package).parts[0] not in ("games", "solver")
        and any(name in file.read_text(encoding="utf-8") for name in names)
    }
    assert naming == {"core/registry.py"}

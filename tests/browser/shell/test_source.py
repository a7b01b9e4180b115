"""Checks on the shell's files that need no browser."""

import re
from pathlib import Path

import bluffhouse
from bluffhouse.core.registry import GAMES
from bluffhouse.locales import areas

WEB = Path(bluffhouse.__file__).parent / "web"
GAME_FOLDERS = WEB.parent / "games"
SHELL = "".join(
    file.read_text(encoding="utf-8")
    for folder in ("app", "kit", "css")
    for file in (WEB / folder).rglob("*.*")
)


def test_the_shell_names_no_game():
    assert not [game for game in GAMES if game in SHELL]


def test_the_shell_has_the_messages_that_it_uses_and_no_others():
    keys = set(areas("en")["locales/en/web.json"])
    named = set(re.findall(r'"(web\.[\w.-]+)"', SHELL))
    families = ("web.boot.", *re.findall(r"`(web\.[\w.-]+)\$", SHELL))
    assert named <= keys
    assert not {key for key in keys - named if not key.startswith(families)}


def test_a_game_imports_only_the_kit_from_the_shell():
    for file in GAME_FOLDERS.glob("*/web/**/*.js"):
        for path in re.findall(r'^(?:import|}).* "(\.[^"]+)";', file.read_text("utf-8"), re.M):
            module = (file.parent / path).resolve()
            assert module == WEB / "kit" / "index.js" or GAME_FOLDERS in module.parents, file

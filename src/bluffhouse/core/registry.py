"""The games by name. Their code is imported only when somebody asks for it."""

from functools import cache
from importlib import import_module

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.game import AnyGame
from bluffhouse.core.spec import GameSpec

GAMES = [
    "liars-dice",
    "dudo",
    "dahua",
    "wind-cloud-sun",
]


def folder_name(game: str) -> str:
    """A game's folder under `games/`."""
    return game.replace("-", "_")


def load_spec(game: str) -> GameSpec:
    if not isinstance(game, str) or game not in GAMES:
        raise BluffhouseError("core.unknown-game", game=excerpt(game), games=list(GAMES))
    spec: GameSpec = import_module(f"bluffhouse.games.{folder_name(game)}.spec").SPEC
    return spec


@cache
def load_game(name: str) -> AnyGame:
    return load_spec(name).engine()

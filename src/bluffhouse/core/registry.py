"""The games by name. Their code is imported only when somebody asks for it."""

from functools import cache
from importlib import import_module
from types import ModuleType

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.game import AnyGame

GAMES = {
    "liars-dice": "liars_dice",
    "wind-cloud-sun": "wind_cloud_sun",
}


def load_part(layer: str, game: str, module: str = "") -> ModuleType:
    """A game's package in a layer (`games`, `bots`, `coach`…), or a module in that package."""
    if not isinstance(game, str) or game not in GAMES:
        raise BluffhouseError("core.unknown-game", game=excerpt(game), games=list(GAMES))
    return import_module(f"bluffhouse.{layer}.{GAMES[game]}.{module}".rstrip("."))


@cache
def load_game(name: str) -> AnyGame:
    game: AnyGame = load_part("games", name).GAME
    return game
